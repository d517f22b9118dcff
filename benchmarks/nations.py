"""Nations played by the computer: `python -m benchmarks.nations [GAMES] [SCENARIO] [PROCESSES]`."""

import sys
import time
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from typing import get_args

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.games.nations.definitions.map_data import CrossingKind
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.state_models import Tie
from conquest.games.nations.events import Kind
from conquest.games.nations.game import GAME
from conquest.games.nations.invariants import INVARIANTS
from conquest.games.nations.orders import Weapon
from conquest.games.nations.rules.income import list_main_income
from conquest.games.nations.rules.sections import find_sections

PLAYER_ONLY_EVENTS = {"picked", "resigned", "timed_out", "would_end", "would_go_on", "declined", "lapsed"}
BONUSES = (
    "A shore",
    "port",
    "foothold",
    "capital fort",
    "Your whole border",
    "border of the",
    "All of",
    "A ship",
)
TRACKED_FEATURES = {
    *(kind for kind in get_args(Kind) if kind not in PLAYER_ONLY_EVENTS),
    *(f"aliens {kind}" for kind in ("took", "occupied", "nuked", "repaired", "commandeered", "took_station")),
    *(f"{kind} from aliens" for kind in ("took", "stormed", "commandeered")),
    *(f"lunar {kind}" for kind in ("took", "seized", "fortified", "silo", "nuked")),
    *(f"{kind} capital" for kind in ("fortified", "nuked")),
    *(f"subjected {tie}" for tie in get_args(Tie)),
    *(f"nuked {weapon}" for weapon in get_args(Weapon) if weapon != "u_mainiach"),
    *(f"{kind} crossing" for kind in get_args(CrossingKind)),
    *BONUSES,
    *("fort for a friend", "rejoined", "cut off", "cut-off colony", "second wave"),
}


@dataclass
class GameStatistics:
    outcome: str = ""
    winner: str = ""
    invasion_round: int = 0
    features: set = field(default_factory=set)
    seconds_by_round: Counter = field(default_factory=Counter)
    longest_step_seconds: float = 0
    largest_step_json: bytes = b""


def play_computer_game(scenario, seed):
    statistics, dice = GameStatistics(), SeededDice(f"nations {seed}".encode())
    world = GAME.create_initial_state(NationsOptions(scenario=scenario), SetupInput(0, dice))
    while not world.outcome:
        started_at = time.process_time()
        step = GAME.resolve_turn(world, {}, DayInputs(), dice)
        seconds = time.process_time() - started_at
        INVARIANTS(world, step)
        statistics.features |= {feature for event in step.events for feature in list_event_features(event, world)}
        statistics.features |= set(list_map_features(step.state))
        statistics.seconds_by_round[world.round] += seconds
        statistics.longest_step_seconds = max(statistics.longest_step_seconds, seconds)
        stored = GAME.state_codec.adapter.dump_json(step.state) + GAME.events_codec.adapter.dump_json(step.events)
        statistics.largest_step_json = max(statistics.largest_step_json, stored, key=len)
        world = step.state
    winner = step.events[-1].nation
    statistics.outcome, statistics.winner = world.outcome, world.get_name(world.aliens if winner is None else winner)
    statistics.invasion_round = world.invasion.began_in if world.invasion else 0
    return statistics


def list_event_features(event, before):
    kind = event.kind
    features = {
        kind: True,
        f"{kind} {event.detail}": event.nation != before.aliens or event.detail == "free",
        f"aliens {kind}": event.nation == before.aliens,
        f"{kind} from aliens": event.other == before.aliens,
        f"lunar {kind}": event.place in before.map.moon,
        f"{kind} capital": event.place in before.capitals,
        "fort for a friend": kind == "fortified" and event.other is not None,
        "rejoined": kind == "allied" and event.other in before.nations[event.nation].old_allies,
        "second wave": kind == "wave" and before.invasion,
    }
    return [feature for feature, is_present in features.items() if is_present]


def list_map_features(world):
    built = {link[:2] for link in world.built_links}
    yield from (f"{crossing.kind} crossing" for crossing in world.map_data.crossings if crossing[:2] in built)
    for nation in world.list_free_nations():
        main, *cut_off = find_sections(world, nation)
        yield from ("cut-off colony" if section & world.map.moon else "cut off" for section in cut_off)
        yield from (
            bonus for entry in list_main_income(world, nation, main) for bonus in BONUSES if bonus in entry.label
        )


def report_games(games):
    def format_range(numbers):
        return f"{min(numbers):.0f} to {max(numbers):.0f}, median {median(numbers):.0f}"

    winners, largest = Counter(game.winner for game in games), max((game.largest_step_json for game in games), key=len)
    rarest = sorted((sum(kind in game.features for game in games), kind) for kind in TRACKED_FEATURES)[:16]
    print(f"\n{len(games)} games: {dict(Counter(game.outcome for game in games).most_common())}")
    print(f"{len(winners)} different winners: {dict(winners.most_common(6))}")
    print("rounds:", format_range([len(game.seconds_by_round) for game in games]))
    print("aliens arrive in round:", format_range([game.invasion_round for game in games]))
    print(
        "ms of CPU a round:",
        format_range([1000 * seconds for game in games for seconds in game.seconds_by_round.values()]),
    )
    print(f"longest step: {1000 * max(game.longest_step_seconds for game in games):.0f} ms")
    print(f"largest step: {len(largest):,} bytes of JSON, {len(zlib.compress(largest)):,} compressed")
    print("games with the rarest events:", ", ".join(f"{kind} {count}" for count, kind in rarest), flush=True)


def main(count=2, scenario="world", processes=1):
    games = []
    with ProcessPoolExecutor(processes) as pool:
        for game in pool.map(partial(play_computer_game, scenario), range(count)):
            games.append(game)
            if len(games) % 10 == 0 or len(games) == count:
                report_games(games)


if __name__ == "__main__":
    main(*(int(argument) if argument.isdigit() else argument for argument in sys.argv[1:]))
