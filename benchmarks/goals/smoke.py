"""Server CPU for a five-seat turn. Each release's `conquest smoke` plays against its own `conquest play`."""

import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.goals.release import RELEASE_COMMAND
from benchmarks.goals.report import GoalResult
from tests.support.local_server import CLI_PATH, run_local_server

ROUND_COUNT = 3
MAX_CPU_RATIO = 1 / 3


def read_cpu_seconds(pid):
    """The user and system time of process `pid` and of its descendants, running or exited. Linux only."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    child_pids = [child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(map(read_cpu_seconds, child_pids))


def measure_turn_cpu_ms(server):
    """Includes each turn's share of the sign-ups, the war's setup and ending, and the deletion of the players."""
    server.advance(0)
    initial_cpu_seconds = read_cpu_seconds(server.process.pid)
    smoke = subprocess.run([*server.command, "smoke", server.url, "--seats", "5"], capture_output=True, check=True)
    server.advance(0)
    turn_count = json.loads(smoke.stdout.splitlines()[-1])["turns"]
    return (read_cpu_seconds(server.process.pid) - initial_cpu_seconds) * 1000 / turn_count


def measure_goals():
    with ExitStack() as exit_stack:
        commands = [CLI_PATH], [RELEASE_COMMAND]
        servers = [exit_stack.enter_context(run_local_server(command=command)) for command in commands]
        # The first round loads code and fills caches. The releases alternate, so that both meet the same load.
        _, *rounds = [[measure_turn_cpu_ms(server) for server in servers] for _ in range(1 + ROUND_COUNT)]
    current_ms, release_ms = map(median, zip(*rounds, strict=True))
    yield GoalResult(
        "Server CPU for a five-seat turn under `conquest smoke`",
        f"{current_ms:.0f} ms, {current_ms / release_ms:.0%} of the baseline",
        f"Release 0.1.0: {release_ms:.0f} ms",
        "A third",
        current_ms <= MAX_CPU_RATIO * release_ms,
    )
