"""Victory points, and the ranking that they give."""

from dataclasses import dataclass

from conquest.engine.protocol import Standing
from conquest.engine.standings import SeatScore, rank_standings
from conquest.games.conquest.state import GameState

TIEBREAKS = {1: "provinces", 2: "money and energy"}


@dataclass(slots=True)
class Score:
    provinces: int
    province_points: int
    capitals: int
    """Rivals' capitals, also those of generals who have left the war."""
    capital_points: int
    hoard: int
    """Money and energy together."""
    hoard_divisor: int
    hoard_points: int
    points: int


def compute_score(state: GameState, seat: int) -> Score:
    general, constants = state.generals[seat], state.constants
    province_count = [province.owner for province in state.provinces.values()].count(seat)
    capital_ids = {other.capital for other in state.generals}
    capital_ids.difference_update([state.generals[member].capital for member in state.get_team_seats(seat)])
    capitals = [state.provinces[id_].owner for id_ in capital_ids if id_ in state.provinces].count(seat)
    hoard = general.money + general.energy
    divisor = state.get_terms(max(state.turn - 1, 1)).hoard_divisor
    province_points = constants.points_a_province * province_count
    capital_points = constants.points_a_capital * capitals
    hoard_points = hoard // divisor if province_count else 0
    points = province_points + capital_points + hoard_points
    return Score(province_count, province_points, capitals, capital_points, hoard, divisor, hoard_points, points)


def compute_standings(state: GameState) -> list[Standing]:
    """Ranks living seats by points, provinces, then hoard. Eliminated seats follow, most recently eliminated first."""
    scores = [compute_score(state, seat) for seat in range(len(state.generals))]
    elimination_order = {seat: index for index, fall in enumerate(state.fallen) for seat in fall.seats}
    seat_scores = [
        SeatScore((score.points, score.provinces, score.hoard), True, score.points, score.provinces)
        if score.provinces
        else SeatScore((0, 0, elimination_order.get(seat, -1)), False, 0, 0)
        for seat, score in enumerate(scores)
    ]
    if state.team_count:
        return _rank_teams(state, seat_scores)
    return rank_standings(seat_scores, TIEBREAKS)


def _rank_teams(state: GameState, seat_scores: list[SeatScore]) -> list[Standing]:
    """A team's sort key is the sum over its living seats. An eliminated team has that of its last seat to fall."""
    team_scores, team_points = [], []
    for seat, score in enumerate(seat_scores):
        members = [seat_scores[member] for member in state.get_team_seats(seat)]
        living_keys = [member.sort_key for member in members if member.alive]
        sort_key = tuple(map(sum, zip(*living_keys, strict=True))) or max(member.sort_key for member in members)
        team_scores.append(score._replace(sort_key=sort_key, alive=bool(living_keys)))
        team_points.append(sum(member.points for member in members))
    rows, team_size = rank_standings(team_scores, TIEBREAKS), len(seat_scores) // state.team_count
    return [
        row.copy_with(
            rank=1 + (row.rank - 1) // team_size,
            alive=seat_scores[row.seat].alive,
            team=state.get_team(row.seat),
            team_points=team_points[row.seat],
        )
        for row in rows
    ]
