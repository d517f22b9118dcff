"""CPU time per order through `conquest resolve -`, including the ledger, and the time to build a seat's choices.

python -m benchmarks.resolve [FILE]    (default: turns of random five-general wars)
"""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import get_child_cpu_seconds, measure_cpu_ms
from conquest.engine.dice import SeededDice
from conquest.games.conquest.game import GAME
from conquest.games.conquest.rules.resolver import resolve_turn
from conquest.games.conquest.scenarios.scenario_format import SCENARIO_FORMAT
from tests.games.conquest.random_wars import play_random_war

COMMAND = Path(sys.executable).with_name("conquest")
REPEATS = 25


def measure_command_seconds(lines, command=COMMAND):
    seconds_before = get_child_cpu_seconds()
    subprocess.run([command, "resolve", "-"], input="\n".join(lines), text=True, check=True, stdout=subprocess.DEVNULL)
    return get_child_cpu_seconds() - seconds_before


def play_random_turns(seat_count=5, war_count=4):
    return [turn for seed in range(war_count) for turn in play_random_war(seed, seats=seat_count, turns=15)]


def build_scenario_lines(turns):
    return [
        json.dumps(
            SCENARIO_FORMAT.build_transcript(
                played.before, played.orders, played.day, played.seed, played.step
            ).scenario
        )
        for played in turns
    ]


def count_orders(lines):
    return sum(len(orders) for line in lines for orders in json.loads(line)["orders"].values())


def main():
    turns = play_random_turns()
    lines = Path(sys.argv[1]).read_text().splitlines() if len(sys.argv) > 1 else build_scenario_lines(turns)
    orders = count_orders(lines) * REPEATS
    startup_seconds, total_seconds = measure_command_seconds(lines[:1]), measure_command_seconds(lines * REPEATS)
    print(f"conquest resolve: starts in {startup_seconds * 1e3:.0f} ms")
    per_order_us, without_startup_us = total_seconds / orders * 1e6, (total_seconds - startup_seconds) / orders * 1e6
    print(f"  {orders:,} orders: {per_order_us:.1f} µs each, or {without_startup_us:.1f} without the start")

    in_memory_ms = measure_cpu_ms(
        lambda: [resolve_turn(played.before, played.orders, played.day, SeededDice(played.seed)) for played in turns]
    )
    print(f"a five-general turn in memory: {in_memory_ms / len(turns):.2f} ms")
    choices_ms = sorted(
        measure_cpu_ms(
            lambda played=played, seat=seat: GAME.get_choices(
                played.before, seat, played.orders[seat][:-1], played.day
            ).model_dump_json()
        )
        for played in turns
        for seat in played.orders
    )
    print(f"the order form: median {choices_ms[len(choices_ms) // 2]:.1f} ms, slowest {choices_ms[-1]:.1f} ms")

    turn = turns[-1]
    large_army_state, seat = turn.before.copy(), turn.before.get_living_seats()[0]
    for index, province in enumerate(large_army_state.provinces.values()):
        province.units["soldier"] = 100 + 7 * index
    large_army_ms = measure_cpu_ms(GAME.get_choices, large_army_state, seat, [], turn.day)
    print(f"  with garrisons of 100 to 300: {large_army_ms:.1f} ms")


if __name__ == "__main__":
    main()
