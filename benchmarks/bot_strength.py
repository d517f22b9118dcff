"""Win rates in 15-turn duels between Conquest's bots and scripted opponents, alternating three kinds of board.

python -m benchmarks.bot_strength [--news FILE]... [PLAYER,PLAYER,WARS]...
"""

import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import NamedTemporaryFile

from typer.testing import CliRunner

from conquest.games.conquest.definitions.options import ConquestOptions
from conquest.games.conquest.game import GAME
from conquest.games.conquest.scenarios.transcript import dump_scenario
from conquest_infra.commands import advise
from conquest_infra.simulation.series import Series
from conquest_infra.simulation.weeks import load_weeks
from tests.games.conquest.bots.bot_matches import create_grid_state, create_small_board_state, get_winners, play_war

TURNS, SEED = 15, 1_000_000
PAIRINGS = ["hard,normal,12", "normal,easy,120", "hard,raider,12"]


def choose_orders_via_cli(state, seat, level, day, seed, last_turn):
    with NamedTemporaryFile("w") as file:
        json.dump(dump_scenario(state, {}, day, seed) | {"last_turn": last_turn}, file)
        file.flush()
        result = CliRunner().invoke(advise.app, [file.name, f"--seat={seat}", f"--level={level}", f"--seed={seed[0]}"])
    return GAME.orders_codec.adapter.validate_json(result.stdout)


def play_duel(players, board_index, war_index, series):
    """Returns (kind of board, the war's steps)."""
    if board_index % 3 == 0:
        initial_state, get_day = series.set_up_game(board_index)
        return "news", play_war(initial_state, players, war_index, TURNS, get_day)
    if board_index % 3 == 1:
        return "rings and grids", play_war(create_grid_state(SEED + board_index), players, war_index, TURNS)
    return "small", play_war(
        create_small_board_state(board_index // 3), players, war_index, TURNS, advise=choose_orders_via_cli
    )


def report_duels(first, second, war_count, series):
    """Plays each initial state twice, with the seats swapped."""
    win_counts, game_counts = Counter(), Counter()
    for war_index in range(war_count):
        board_index, seat = divmod(war_index, 2)
        kind, steps = play_duel([second, first] if seat else [first, second], board_index, SEED + war_index, series)
        game_counts[kind] += 1
        win_counts[kind] += get_winners(steps) == [seat]
    by_kind = ", ".join(f"{kind} {win_counts[kind]} of {game_counts[kind]}" for kind in game_counts)
    print(f"{first} beats {second} in {win_counts.total()} of {war_count}: {by_kind}", flush=True)


def main():
    parser = ArgumentParser()
    parser.add_argument("pairings", nargs="*", default=PAIRINGS)
    parser.add_argument("--news", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    series = Series(GAME, ConquestOptions(), ["normal"] * 2, TURNS, SEED, load_weeks(arguments.news))
    for first, second, war_count in (pairing.split(",") for pairing in arguments.pairings):
        report_duels(first, second, int(war_count), series)


if __name__ == "__main__":
    main()
