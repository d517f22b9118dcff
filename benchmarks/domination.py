"""Domination: what a bot's turn, an order and the odds cost in CPU time. `benchmarks.ladder` has the win rates."""

import os
import time
from collections import Counter
from statistics import median

from benchmarks.timing import measure_cpu_ms
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.domination.game import GAME
from tests.games.domination.bot_matches import play_domination_match
from tests.games.domination.builders import build_attack, build_state

GAME_COUNT = int(os.environ.get("GAMES", "20"))
LINEUPS = [["hard", "hard"], ["easy", "normal", "hard"] * 2]


def report_turn_times(levels):
    turns = Counter()
    for number in range(GAME_COUNT):
        started_at = time.process_time()
        for played in play_domination_match(levels, number):
            turns[number, played.before.round, played.before.mover] += 1000 * (time.process_time() - started_at)
            started_at = time.process_time()
    times = turns.values()
    print(f"a bot's turn in {','.join(levels)}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def measure_attack(army_size):
    state = build_state(TX=(0, army_size + 1), OK=(1, army_size))
    saved, orders = GAME.state_codec.dump(state), GAME.orders_codec.load([build_attack("TX", "OK")])
    odds_ms = measure_cpu_ms(
        lambda: GAME.get_choices(GAME.state_codec.load(saved), 0, orders, DayInputs()).model_dump()
    )
    attack_ms = measure_cpu_ms(
        lambda: GAME.events_codec.dump(GAME.apply_action(state, 0, orders, SeededDice(b"dice")).events)
    )
    return f"{army_size} against {army_size}: odds {odds_ms:.1f} ms, the attack {attack_ms:.1f} ms"


def main():
    measure_attack(3)
    for army_size in (20, 200, 1000):
        print(measure_attack(army_size))
    for levels in LINEUPS:
        report_turn_times(levels)


if __name__ == "__main__":
    main()
