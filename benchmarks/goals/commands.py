"""The CPU time and peak memory of each command, on a usual input and on one ten times the size."""

import json
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from benchmarks.goals.command_inputs import build_game_scenarios, build_ring_scenario, build_stories, write_json_lines
from benchmarks.goals.report import GoalResult, MarkdownTable
from benchmarks.goals.smoke import read_cpu_seconds
from conquest.core.clock import get_week_start
from conquest.games.registry import GAME_NAMES, get_definition, get_game
from tests.support.local_server import CLI_PATH, run_local_server

SCALES = (1, 10)
MAX_HELP_MS = 150
# The sizes at scale 1.
RESOLVED_COUNT, ADVISED_COUNT, PROVINCE_COUNT, STORY_COUNT, TURN_COUNT = 20, 2, 30, 500, 3
# Linux carries a process's peak memory over to the program that it starts, so the parent must be a small process.
LAUNCHER = """
import os, sys
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
_, status, usage = os.wait4(pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Usage(NamedTuple):
    cpu_ms: float
    peak_mb: float

    def __str__(self):
        return f"{self.cpu_ms:,.0f} ms, {self.peak_mb:.0f} MB"


def measure_command(*arguments):
    command = [sys.executable, "-S", "-c", LAUNCHER, CLI_PATH, *map(str, arguments)]
    process = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert process.returncode == 0, f"{arguments}: {process.stderr[-2000:]}"
    cpu_seconds, peak_kb = map(float, process.stdout.split())
    return Usage(cpu_seconds * 1e3, peak_kb / 1e3)


def measure_site_command(site, *arguments):
    """Adds the server's CPU time, until the work that the command queued is done."""
    site.advance(0)
    initial_cpu_seconds = read_cpu_seconds(site.process.pid)
    cpu_ms, peak_mb = measure_command(*arguments)
    site.advance(0)
    return Usage(cpu_ms + (read_cpu_seconds(site.process.pid) - initial_cpu_seconds) * 1e3, peak_mb)


def measure_game_commands(name, directory):
    """Yields (label, a usage for each scale), like the other `measure_…_commands`."""
    scenarios, game = build_game_scenarios(name, RESOLVED_COUNT), get_game(name)
    position_format = get_definition(name).load_position_format()
    states = [position_format.parse_position(scenario).state for scenario in scenarios]
    own_turns = [
        scenario
        for scenario, state in zip(scenarios, states, strict=True)
        if 0 in (game.get_active_seats(state) or game.get_awaited_seats(state))
    ]
    for command, options, inputs in (("resolve", [], scenarios), ("advise", ["--seat", 0], own_turns[-ADVISED_COUNT:])):
        files = [write_json_lines(directory / f"{scale}.jsonl", inputs * scale) for scale in SCALES]
        usages = [measure_command(command, file, "--game", name, *options) for file in files]
        yield f"`{command} --game {name}`, {len(inputs)} positions", usages
    simulate = ["simulate", name, "--bots", "easy", "--turns", TURN_COUNT, "--games"]
    yield f"`simulate {name}`, a game of {TURN_COUNT} turns", [measure_command(*simulate, scale) for scale in SCALES]


def measure_board_commands(directory):
    scenarios = [build_ring_scenario(PROVINCE_COUNT * scale) for scale in SCALES]
    files = [write_json_lines(directory / f"{index}.json", [scenario]) for index, scenario in enumerate(scenarios)]
    for command, options in (("resolve", []), ("advise", ["--seat", 0])):
        usages = [measure_command(command, file, *options) for file in files]
        yield f"`{command}`, one turn on {PROVINCE_COUNT} provinces", usages


def measure_news_commands(directory):
    files = [write_json_lines(directory / f"{scale}.jsonl", build_stories(STORY_COUNT * scale)) for scale in SCALES]
    saturday = get_week_start(datetime.fromisoformat(build_stories(1)[0]["published"]).date()) + timedelta(days=7)
    for command, options in (("read", []), ("board", ["--date", saturday]), ("weather", ["--date", saturday])):
        usages = [measure_command("news", command, file, *options) for file in files]
        yield f"`news {command}`, {STORY_COUNT} stories", usages


def play_wars(site, war_count, turn_count):
    """Returns the URL of the first war's record."""
    command = [CLI_PATH, "smoke", site.url, "--wars", str(war_count), "--turns", str(turn_count)]
    return json.loads(subprocess.check_output(command))["records"][0]


def measure_site(site, scale, directory):
    """Adds wars of TURN_COUNT turns until the site has `scale`, of which the last is `scale` times as long."""
    if scale > 2:
        play_wars(site, scale - 2, TURN_COUNT)
    record_url = play_wars(site, 1, TURN_COUNT * scale)
    war_url, record = record_url.removesuffix("record.json"), directory / "record.json"
    record.write_bytes(httpx.get(record_url, trust_env=False).raise_for_status().content)
    assert len(json.loads(record.read_bytes())["turns"]) == TURN_COUNT * scale
    admin, backup = ["admin", "--port", site.port, "--data", site.data], directory / f"backup-{scale}"
    return {
        f"`verify`, {TURN_COUNT} turns": measure_command("verify", record),
        f"`analyze`, {TURN_COUNT} turns": measure_command("analyze", record),
        f"`admin inspect`, {TURN_COUNT} turns": measure_site_command(site, *admin, "inspect", war_url),
        f"`admin rerun`, {TURN_COUNT} turns": measure_site_command(site, *admin, "rerun", war_url),
        "`admin reports`, one war": measure_site_command(site, *admin, "reports"),
        "`admin republish`, one war": measure_site_command(site, *admin, "republish"),
        "`admin backup`, one war": measure_command(*admin, "backup", backup),
        "`admin restore`, one war": measure_command("admin", "restore", backup, "--data", directory / f"data-{scale}"),
        "`doctor`, one war": measure_site_command(site, "doctor", site.url),
    }


def measure_site_commands(directory):
    with run_local_server() as site:
        usages_by_scale = [measure_site(site, scale, directory) for scale in SCALES]
    for label in usages_by_scale[0]:
        yield label, [usages[label] for usages in usages_by_scale]


def measure_goals():
    with TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        rows = [row for name in GAME_NAMES for row in measure_game_commands(name, directory)]
        rows += [*measure_board_commands(directory), *measure_news_commands(directory)]
        rows += measure_site_commands(directory)
    help_usage = min(measure_command("--help") for _ in range(5))
    lines = [("`--help`", str(help_usage), ""), ("`openapi`", str(measure_command("openapi")), "")]
    lines += [(label, *map(str, usages)) for label, usages in rows]
    yield MarkdownTable("commands", ("`conquest …`", "Usual input", "Ten times the size"), lines)
    help_ms = help_usage.cpu_ms
    yield GoalResult("`conquest --help`", f"{help_ms:.0f} ms of CPU", "", f"{MAX_HELP_MS} ms", help_ms <= MAX_HELP_MS)
    growth, label = max((max(b / a for a, b in zip(*usages, strict=True)), label) for label, usages in rows)
    yield GoalResult(
        f"Largest growth in time or memory of {len(rows)} commands, on ten times the input",
        f"{growth:.1f} times, {label}",
        "",
        "10 times",
        growth <= SCALES[1],
    )
