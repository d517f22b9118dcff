"""Prints the win rates between a game's bot levels. `python -m benchmarks.ladder GAME --games 200 --seed 2027`

Each row plays the same games as `conquest simulate GAME --bots BOTS` with the same `--games` and `--seed`.
The best-ranked seat also decides a game of Nations that the computer wins.
"""

import argparse
import time
from collections import Counter

from conquest.games.registry import GAME_NAMES
from conquest_infra.commands.simulate import build_series
from conquest_infra.simulation.series import load_players

DUELS = ["hard,normal", "normal,easy", "newcomer,easy"]
CROWDED_TABLE = ["hard", "normal", "easy"] * 2


def list_lineups(game_name):
    """Returns the duels whose players the game has, then the crowded table."""
    players = load_players(game_name)
    return [*(duel for duel in DUELS if set(duel.split(",")) <= players.keys()), ",".join(CROWDED_TABLE)]


def count_best_ranked_levels(results):
    """Counts the games in which each level had the best-ranked seat. A rank that two levels share counts as "tied"."""
    level_sets = ({result.levels[seat] for seat in result.best_ranked_seats} for result in results)
    return Counter(levels.pop() if len(levels) == 1 else "tied" for levels in level_sets)


def format_counts(counts):
    return ", ".join(f"{name} {count}" for name, count in counts)


def measure_lineup(game_name, lineup, game_count, seed, options):
    """Returns one Markdown table row."""
    series = build_series(game_name, None, seed, lineup, None, options, [])
    started_at = time.process_time()
    results = [series.run_game(game_index) for game_index in range(game_count)]
    cpu_seconds = (time.process_time() - started_at) / game_count
    summary = series.build_summary(game_count, results)
    wins = format_counts(summary["wins_by_bot"].items())
    best_ranks = format_counts(count_best_ranked_levels(results).most_common())
    cells = [f"`{lineup}`", game_count, wins, best_ranks, summary["mean_turns"], f"{cpu_seconds:.2f} s"]
    return f"| {' | '.join(map(str, cells))} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAME_NAMES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--bots", action="append", help="A lineup to play instead of the ladder. Repeatable.")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()
    print("| Bots | Games | Wins | Best-ranked seat | Mean turns | CPU a game |\n" + "| --- " * 6 + "|")
    for lineup in arguments.bots or list_lineups(arguments.game):
        print(measure_lineup(arguments.game, lineup, arguments.games, arguments.seed, arguments.option), flush=True)


if __name__ == "__main__":
    main()
