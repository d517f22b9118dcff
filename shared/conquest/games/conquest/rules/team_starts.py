"""Divides fair start positions among teams, so that allies start near each other."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from conquest.engine.dice import Dice, shuffle_items
from conquest.engine.graph import compute_distances
from conquest.engine.news_inputs import Board, UnsuitableBoardError
from conquest.games.conquest.definitions.geography import get_geography
from conquest.games.conquest.rules.start_positions import Start, draw_starts

MAX_ALLY_DISTANCE = 3
"""A team is connected if its capitals are linked by steps of at most this many borders."""
MAX_DRAW_COUNT = 3

Team = tuple[Start, ...]


def draw_team_starts(board: Board, seat_count: int, team_count: int, dice: Dice) -> list[Start]:
    """Returns the starts in seat order. Raises UnsuitableBoardError unless every team can be connected."""
    geography = get_geography(tuple(board.borders), tuple(board.sea_lanes))
    province_count = len(board.provinces)

    def measure_distance(start: Start, other: Start) -> int:
        return geography.find_within(start.capital, province_count).get(other.capital, province_count)

    def is_connected(team: Team) -> bool:
        def list_near_allies(start: Start) -> list[Start]:
            return [other for other in team if measure_distance(start, other) <= MAX_ALLY_DISTANCE]

        return len(compute_distances(team[:1], list_near_allies)) == len(team)

    def sum_distances(teams: list[Team]) -> int:
        return sum(measure_distance(*pair) for team in teams for pair in combinations(team, 2))

    for _ in range(MAX_DRAW_COUNT):
        partitions = _iter_partitions(draw_starts(board, seat_count, dice), seat_count // team_count)
        teams = min(partitions, key=sum_distances)
        if all(map(is_connected, teams)):
            return [start for team in shuffle_items(teams, dice, "starts:team") for start in team]
    raise UnsuitableBoardError(
        f"These {province_count} provinces have no starts that keep {team_count} teams together."
    )


def _iter_partitions(starts: Sequence[Start], team_size: int) -> Iterator[list[Team]]:
    if not starts:
        yield []
        return
    first, *rest = starts
    for allies in combinations(rest, team_size - 1):
        for other_teams in _iter_partitions([start for start in rest if start not in allies], team_size):
            yield [(first, *allies), *other_teams]
