"""Realms: how strong the bots are, and what a phase costs. `python -m benchmarks.realms [GAMES]`"""

import sys
from statistics import median

from benchmarks.timing import measure_cpu_ms
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.realms.bots.advisor import ADVISOR
from conquest.games.realms.game import GAME
from tests.games.realms.bot_matches import count_wins, play_realms_match

DUELS = [("easy", "settler"), ("normal", "settler"), ("hard", "settler"), ("normal", "easy"), ("hard", "normal")]
CALLS = {
    "choices": lambda state, seat, orders: GAME.get_choices(state, seat, orders, DayInputs()).model_dump(mode="json"),
    "act": lambda state, seat, orders: GAME.apply_action(state, seat, orders, SeededDice(b"")),
    "resolve": lambda state, seat, orders: GAME.resolve_turn(state, {}, DayInputs(), SeededDice(b"")),
    "hard bot": lambda state, seat, orders: ADVISOR.choose_orders(state, seat, "hard", DayInputs(), b"", None),
}


def measure_call_ms(call, played):
    [(seat, orders)] = played.orders.items()
    return measure_cpu_ms(call, played.before, seat, orders)


def main(game_count=40):
    for realm_count in (2, 8):
        actions = [step for step in play_realms_match(["normal"] * realm_count, 0) if len(step.orders) == 1]
        sampled_actions = actions[:: realm_count // 2 + 1]
        for name, call in CALLS.items():
            times = [measure_call_ms(call, played) for played in sampled_actions]
            print(f"{realm_count} Realms, {name}: median {median(times):.1f} ms of CPU, worst {max(times):.1f}")
    for level, rival in DUELS:
        print(f"{level} beats {rival} in {count_wins(level, rival, game_count)} of {game_count} duels", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
