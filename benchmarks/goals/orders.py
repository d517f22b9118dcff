"""CPU time per order through `conquest resolve -`, compared with the `diplomacy` package and with release 0.1.0."""

import json
import os
import subprocess
import sys
from functools import partial

from pydantic_core import from_json

from benchmarks.goals.release import RELEASE_COMMAND
from benchmarks.goals.report import GoalResult, MarkdownTable
from benchmarks.resolve import (
    COMMAND,
    build_scenario_lines,
    count_orders,
    measure_command_seconds,
    play_random_turns,
)
from benchmarks.timing import measure_cpu_ms
from conquest.games.conquest.scenarios.models import Scenario
from conquest.games.conquest.scenarios.resolution import resolve_scenario
from conquest.games.conquest.scenarios.transcript import dump_result_json
from tests.support.reference import REFERENCE, ROOT

PEER = REFERENCE / "peers/diplomacy_turns.py"
TURNS = REFERENCE / "peers/conquest_turns.jsonl"
REPEATS = 50
RUNS = 3
MIN_SPEEDUP = 10


def measure_peer_microseconds():
    environment = os.environ | {"PYTHONPATH": str(ROOT / "build/peers/diplomacy")}
    process = subprocess.run([sys.executable, PEER, "1.5"], env=environment, capture_output=True, check=True)
    return json.loads(process.stdout)["round_trip_us_per_order"]


def measure_order_costs(lines):
    """Returns (µs an order after start-up, ms for one turn) of this checkout, then of the release. Runs alternate."""
    commands = (COMMAND, RELEASE_COMMAND)
    runs = [
        [measure_command_seconds(input_lines, command) for command in commands for input_lines in (lines[:1], lines)]
        for _ in range(RUNS)
    ]
    seconds, order_count = list(map(min, zip(*runs, strict=True))), count_orders(lines)
    return [
        ((total - startup) / order_count * 1e6, startup * 1e3)
        for startup, total in zip(seconds[::2], seconds[1::2], strict=True)
    ]


def measure_stages(lines):
    """Times each stage of the command in this process. A stage's input is the output of the one before."""
    stages = {
        "Parsing JSON": from_json,
        "Validating the scenario": Scenario.model_validate,
        "Validating and playing the orders": resolve_scenario,
        "Scoring and writing the result": dump_result_json,
    }

    def run_stage(stage, values):
        for value in values:
            stage(value)

    rows, values = [], lines
    for name, stage in stages.items():
        elapsed_ms = min(measure_cpu_ms(partial(run_stage, stage, values)) for _ in range(20))
        rows.append((name, f"{elapsed_ms / count_orders(lines) * 1e3:.1f}"))
        values = list(map(stage, values))
    return MarkdownTable("order_stages", ("Stage", "µs an order"), rows)


def measure_goals():
    lines = TURNS.read_text().splitlines() if TURNS.exists() else build_scenario_lines(play_random_turns())
    (order_us, turn_ms), (release_order_us, release_turn_ms) = measure_order_costs(lines * REPEATS)
    peer_us = min(measure_peer_microseconds() for _ in range(RUNS)) if PEER.exists() else None
    peer = f"; `diplomacy` 1.1.2, JSON round trip: {peer_us:.0f} µs" if peer_us else ""
    yield GoalResult(
        "CPU an order through `conquest resolve -`",
        f"{order_us:.1f} µs" + (f", {peer_us / order_us:.1f} times as fast" if peer_us else ""),
        f"Release 0.1.0: {release_order_us:.1f} µs{peer}",
        f"{MIN_SPEEDUP} times as fast as `diplomacy`",
        peer_us and MIN_SPEEDUP * order_us <= peer_us,
    )
    yield measure_stages(lines)
    rows = [("One turn, with start-up", f"{turn_ms:.0f} ms", f"{release_turn_ms:.0f} ms")]
    for seat_count, repeats in ((2, 50), (5, 20)):
        random_lines = build_scenario_lines(play_random_turns(seat_count, war_count=3))
        costs = [f"{cost_us:.0f} µs" for cost_us, _ in measure_order_costs(random_lines * repeats)]
        rows.append((f"An order in random wars of {seat_count} generals", *costs))
    yield MarkdownTable("order_inputs", ("`conquest resolve -`", "CPU", "Release 0.1.0"), rows)
