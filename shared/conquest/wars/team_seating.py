"""Moves seats between the teams of a waiting table, and sorts them by team when the war starts."""

from collections import Counter

from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.standings import format_team_name
from conquest.publish.teams import assign_teams, list_team_members
from conquest.publish.visibility import get_teams
from conquest.store.models.seat import Seat
from conquest.store.models.war import War


def has_vacancy(war: War, team: int) -> bool:
    teams = list_team_members(war)
    return team < len(teams) and len(teams[team]) < war.settings.seats // len(teams)


def add_to_team(war: War, seat: Seat) -> War:
    """Appends `seat`. Raises RequestError if `seat.team` is set and has no vacancy."""
    if seat.team is not None:
        _require_team(war, seat.team)
        if not has_vacancy(war, seat.team):
            raise _create_team_full_error(seat.team)
        war = _store_teams(war)
    return war.copy_with(seats=[*war.seats, seat])


def move_to_team(war: War, seat: SeatIndex, team: int) -> War:
    """If `team` is full, `seat` swaps with one of its bots."""
    _require_team(war, team)
    members, seats = list_team_members(war)[team], list(_store_teams(war).seats)
    if seat not in members and not has_vacancy(war, team):
        bots = [member for member in members if seats[member].bot]
        if not bots:
            raise _create_team_full_error(team)
        seats[bots[-1]] = seats[bots[-1]].copy_with(team=seats[seat].team)
    seats[seat] = seats[seat].copy_with(team=team)
    return war.copy_with(seats=seats)


def sort_seats_by_team(war: War) -> War:
    """`war` must have no empty seat. Raises RequestError if the chosen teams cannot be of equal size."""
    teams, seats = get_teams(war.settings), war.seats
    if not teams:
        return war
    counts = Counter(seat.team for seat in seats if seat.team is not None)
    if len(counts) > len(teams) or max(counts.values(), default=0) > len(teams[0]):
        raise RequestError(
            "uneven_teams", f"To start now, make {len(teams)} teams of {len(teams[0])}. Move someone, or seat a bot."
        )
    if max(counts, default=0) >= len(teams):  # An early start has removed the empty teams.
        seats = [seat if seat.team is None else seat.copy_with(team=sorted(counts).index(seat.team)) for seat in seats]
    assigned = zip(seats, assign_teams(seats, len(teams), len(teams[0])), strict=True)
    return war.copy_with(seats=[seat for seat, _ in sorted(assigned, key=lambda pair: pair[1])])


def _store_teams(war: War) -> War:
    """Stores every seat's current team, so that one seat's choice moves no other."""
    teams = {seat: team for team, members in enumerate(list_team_members(war)) for seat in members}
    return war.copy_with(seats=[seat.copy_with(team=teams[seat_index]) for seat_index, seat in war.enumerate_seats()])


def _require_team(war: War, team: int) -> None:
    team_count = len(get_teams(war.settings))
    if not team_count:
        raise RequestError("no_teams", "This table has no teams.")
    if not 0 <= team < team_count:
        raise RequestError("no_such_team", f"The teams are numbered 0 to {team_count - 1}, not {team}.")


def _create_team_full_error(team: int) -> RequestError:
    return RequestError("team_full", f"{format_team_name(team)} is full. Someone there must move first.")
