"""Calculates each player's season credits and rank for a finished war."""

import math

from conquest.core.scalar_types import SeatIndex
from conquest.publish.teams import list_team_members
from conquest.publish.visibility import get_teammates
from conquest.store.models.account import WarOutcome
from conquest.store.models.seat import Seat
from conquest.store.models.war import War

FINISH_CREDITS = 1
CREDITS_PER_HUMAN_BELOW = 2
WIN_CREDITS = 3
MIN_HUMAN_COUNT = 2
MIN_TURN_COUNT = 5
MAX_WARS_PER_DAY = 3


def list_human_seats(war: War) -> list[SeatIndex]:
    """Includes deleted accounts, so that a deletion does not reduce the other players' credits."""
    return [seat_index for seat_index, seat in war.enumerate_seats() if seat.bot is None]


def has_opposing_humans(war: War) -> bool:
    """False if all people are in one team, where they could win credit from bots alone."""
    humans = set(list_human_seats(war))
    return len(humans) >= MIN_HUMAN_COUNT and not any(humans <= set(team) for team in list_team_members(war))


def was_scored(war: War) -> bool:
    return war.outcome.reason not in ("called_off", "abandoned")


def has_human_submission(war: War) -> bool:
    """True if at least one person, as opposed to a bot or a timeout, completed a turn."""
    return any(war.seats[seat].turns_reported for seat in list_human_seats(war)) or any(
        former.turns_reported for former in war.former_occupants
    )


def is_eligible(war: War) -> bool:
    is_large_enough = has_opposing_humans(war) and war.progress.resolved_turn_count >= MIN_TURN_COUNT
    return was_scored(war) and is_large_enough and has_human_submission(war)


def has_forfeited(seat: Seat) -> bool:
    return seat.resigned_on is not None or seat.turns_by_bot > seat.turns_reported + seat.turns_missed


def has_joined_too_late(seat: Seat) -> bool:
    """A newcomer earns the seat's credit only after playing as many turns as make a war count."""
    return seat.was_taken_over and seat.turns_reported < MIN_TURN_COUNT


def restore_first_occupants(war: War) -> War:
    """Returns `war` as it is rated: a seat that was taken over belongs to its first occupant, who forfeited."""
    return war.copy_with(
        seats=[seat.former_occupants[0].to_resigned_seat() if seat.former_occupants else seat for seat in war.seats]
    )


def get_ranks(war: War) -> dict[SeatIndex, int]:
    return {standing.seat: standing.rank for standing in war.standings}


def get_credit_winners(war: War) -> set[SeatIndex]:
    ranks = _get_credit_ranks(war)
    return {
        seat for seat, rank in ranks.items() if rank == min(ranks.values()) and seat not in war.outcome.stalling_seats
    }


def calculate_credits(war: War, seat: SeatIndex) -> int:
    if has_forfeited(war.seats[seat]) or has_joined_too_late(war.seats[seat]):
        return 0
    ranks = _get_credit_ranks(war)
    rivals = set(list_human_seats(war)) - set(get_teammates(war, seat))
    below_count = sum(ranks[other] > ranks[seat] for other in rivals)
    return FINISH_CREDITS + CREDITS_PER_HUMAN_BELOW * below_count + WIN_CREDITS * (seat in get_credit_winners(war))


def get_member_turn_count(seat: Seat, player: str) -> int:
    """Returns how many of the seat's reported turns `player` played."""
    member = seat.relay and seat.relay.find_member(player)
    return member.turns_reported if member else seat.turns_reported


def get_required_turn_count(seat: Seat) -> int:
    """A member earns credit by playing an equal part of the seat's turns, or as many turns as make a war count."""
    return max(1, min(MIN_TURN_COUNT, seat.turns_reported // max(1, len(seat.players))))


def has_played_enough(seat: Seat, player: str) -> bool:
    turn_count = get_member_turn_count(seat, player)
    has_played_alone = player == seat.player and turn_count == seat.turns_reported
    return has_played_alone or turn_count >= get_required_turn_count(seat)


def calculate_player_credits(war: War, seat_index: SeatIndex, player: str) -> int:
    """Returns the part of the seat's credits that is proportional to the turns that `player` played, rounded up."""
    seat, seat_credits = war.seats[seat_index], calculate_credits(war, seat_index)
    if not has_played_enough(seat, player):
        return 0
    if not seat.turns_reported:
        return seat_credits
    return math.ceil(seat_credits * get_member_turn_count(seat, player) / seat.turns_reported)


def get_outcome(war: War, seat: SeatIndex) -> WarOutcome:
    if war.seats[seat].resigned_on is not None:
        return "resigned"
    if war.outcome.reason == "called_off":
        return "unfinished"
    return "won" if get_ranks(war)[seat] == 1 else "lost"


def get_rating_ranks(war: War) -> dict[SeatIndex, int]:
    """Ranks only the human seats. A seat that forfeited is ranked last, so that quitting cannot protect a rating."""
    ranks = _get_credit_ranks(war)
    return {
        seat: _get_last_rank(war) if has_forfeited(war.seats[seat]) else ranks[seat] for seat in list_human_seats(war)
    }


def _get_credit_ranks(war: War) -> dict[SeatIndex, int]:
    return get_ranks(war) | dict.fromkeys(war.outcome.stalling_seats, _get_last_rank(war))


def _get_last_rank(war: War) -> int:
    return len(war.seats) + 1
