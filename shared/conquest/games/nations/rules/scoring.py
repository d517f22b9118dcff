"""End conditions, scores and ranks."""

from collections import Counter
from typing import NamedTuple

from conquest.games.nations.definitions.costs import ceil_divide
from conquest.games.nations.definitions.scenarios import WAVES
from conquest.games.nations.definitions.state_models import Status
from conquest.games.nations.rules import invasion
from conquest.games.nations.state import GameState, Outcome

HIT_POINTS_PER_POINT = 5
STATUS_ORDER: dict[Status, int] = {"free": 0, "occupied": 1, "eliminated": 2}


class Score(NamedTuple):
    territories: int
    from_subjects: int
    from_ships: int
    points: int
    """For allies, the alliance's average."""


def get_outcome(state: GameState) -> Outcome | None:
    """Called at the end of each round. None if the game continues."""
    if not state.scenario.has_space:
        if find_majority_team(state):
            return "majority"
        return "last_round" if state.round >= state.max_round else None
    if state.count_earth_lands(state.aliens) >= get_winning_size(state) or not state.list_free_nations():
        return "defeat"
    if state.invasion is None or state.invasion.waves < len(WAVES):
        return None
    if not state.list_alien_ships() and len(state.get_lands(state.aliens)) <= state.invasion.land_at_dawn:
        return "victory"
    return "truce" if state.round >= invasion.get_last_round(state) else None


def get_winning_size(state: GameState) -> int:
    return len(state.map.earth) // 2 + 1


def find_majority_team(state: GameState) -> list[int]:
    """The nation or alliance that holds more than half the Earth."""
    teams = [state.get_team(nation) for nation in state.list_free_nations()]
    return next((team for team in teams if state.count_earth_lands(*team) >= get_winning_size(state)), [])


def end_game(state: GameState, outcome: Outcome) -> None:
    state.outcome = outcome
    ranks = compute_ranks(state)
    winner = None if outcome == "defeat" else min(ranks, key=ranks.__getitem__)
    state.log_event("ended", winner, detail=outcome)


def compute_scores(state: GameState) -> dict[int, Score]:
    land_counts = Counter(state.holders.values())
    subject_points: Counter[int | None] = Counter()
    for nation in state.order:
        subject_points[state.nations[nation].master] += land_counts[nation] // 2
    ship_points = {nation: state.nations[nation].ship_damage // HIT_POINTS_PER_POINT for nation in state.order}

    def compute_team_average(team: list[int]) -> int:
        total = sum(land_counts[member] + subject_points[member] + ship_points[member] for member in team)
        return ceil_divide(total, len(team))

    return {
        nation: Score(
            territories=land_counts[nation],
            from_subjects=subject_points[nation],
            from_ships=ship_points[nation],
            points=compute_team_average(state.get_team(nation)),
        )
        for nation in state.order
    }


def compute_ranks(state: GameState) -> dict[int, int]:
    """For every nation that has not coalesced into another. If the aliens have won, ranks start at 2."""
    scores, winners = compute_scores(state), find_majority_team(state) if state.outcome == "majority" else []
    capitals = Counter(state.holders.get(land) for land in state.capitals)

    def get_sort_key(nation: int) -> tuple[int, ...]:
        nation_state = state.nations[nation]
        if nation in winners:
            return (-1,)
        if nation_state.status == "free":
            return STATUS_ORDER["free"], -scores[nation].points, -capitals[nation]
        return STATUS_ORDER[nation_state.status], -nation_state.fell_in

    sort_keys = {nation: get_sort_key(nation) for nation in state.order if state.nations[nation].status in STATUS_ORDER}
    sorted_keys = sorted(sort_keys.values())
    first = 2 if state.outcome == "defeat" else 1
    return {nation: first + sorted_keys.index(sort_key) for nation, sort_key in sort_keys.items()}


def find_tiebreak_losers(state: GameState) -> set[int]:
    """The free nations that rank below another with as many points."""
    scores, ranks = compute_scores(state), compute_ranks(state)
    contenders = set(state.list_free_nations()).difference(
        find_majority_team(state) if state.outcome == "majority" else []
    )
    best: dict[int, int] = {}
    for nation in sorted(contenders, key=ranks.__getitem__):
        best.setdefault(scores[nation].points, ranks[nation])
    return {nation for nation in contenders if ranks[nation] > best[scores[nation].points]}
