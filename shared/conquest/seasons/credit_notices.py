"""Builds the notices about season credit and rating, from the same predicates in `credits` that award them."""

from conquest.core import clock
from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.engine.narration.text import format_text, spell_number, to_plain_text
from conquest.seasons import credits as credit_rules
from conquest.store import seasons
from conquest.store.models.seat import Seat
from conquest.store.models.war import War
from conquest.store.models.war_settings import Blitz, Epic
from conquest.wars import deadlines, lifecycle

WARNING_MARGIN_TURNS = 3
"""A seat is warned once this many more turns played by a bot would forfeit its credit."""
NO_CREDIT = "no season credit or rating"
FORFEIT = "no season credit and are rated as if you came last"
NEWCOMER_FORFEIT = "You get no season credit. Your rating does not change."


class CreditNotices(Model):
    """Sentences for one seat. A field is empty when there is nothing to say."""

    current: str = ""
    """A warning while the table waits or the war is live, and the explanation of the credit once it is finished."""
    on_resign: str = ""
    on_handover: str = ""
    on_call_off: str = ""


def get_credit_notices(war: War, seat: SeatIndex, member: str | None = None) -> CreditNotices:
    """The notices are for `member`, or by default for the seat's captain."""
    player = member or war.seats[seat].player or ""
    if war.status == "finished":
        return CreditNotices(current=_explain_credit(war, seat, player))
    if war.status != "live":
        return CreditNotices(current=_get_exclusion_notice(war) or _get_waiting_notice(war))
    if seat not in war.living_seats:
        return CreditNotices()
    warnings = _list_abandonment_warnings(war)
    if exclusion := _get_exclusion_notice(war):
        return CreditNotices(current=" ".join(warnings), on_resign=exclusion, on_handover=exclusion)
    return CreditNotices(
        current=" ".join([*warnings, *_list_credit_warnings(war, seat)]),
        on_resign=_describe_resignation(war) if _is_rated(war.seats[seat], player) else NEWCOMER_FORFEIT,
        on_handover=_describe_bot_share(war.seats[seat]),
        on_call_off="Nobody gets season credit or a rating from it, including you.",
    )


def _is_rated(seat: Seat, player: str) -> bool:
    return seat.player == player and not seat.former_occupants


def _get_exclusion_notice(war: War) -> str:
    """Returns why `war` can no longer become eligible for credit, or an empty string."""
    empty_seat_count = war.settings.seats - len(war.seats) if war.status == "waiting" else 0
    turn_count = war.progress.resolved_turn_count if war.status == "finished" else lifecycle.get_turn_limit(war)
    human_count = len(credit_rules.list_human_seats(war)) + empty_seat_count
    exclusion = describe_exclusion(war.settings.practice, human_count, turn_count)
    if not (exclusion or empty_seat_count or credit_rules.has_opposing_humans(war)):
        return f"A war in which all the people are in one team gives {NO_CREDIT}."
    return exclusion


def describe_exclusion(is_practice: bool, human_count: int, turn_count: int) -> str:
    """Returns why such a war gives no credit, or an empty string."""
    if is_practice:
        return f"A practice table gives {NO_CREDIT}."
    if human_count < credit_rules.MIN_HUMAN_COUNT:
        return f"A war with fewer than {spell_number(credit_rules.MIN_HUMAN_COUNT)} people gives {NO_CREDIT}."
    if turn_count < credit_rules.MIN_TURN_COUNT:
        return f"A war of fewer than {spell_number(credit_rules.MIN_TURN_COUNT)} turns gives {NO_CREDIT}."
    return ""


def _get_waiting_notice(war: War) -> str:
    if len(credit_rules.list_human_seats(war)) < credit_rules.MIN_HUMAN_COUNT:
        return f"Until another person takes a seat, this war gives {NO_CREDIT}."
    if not credit_rules.has_opposing_humans(war):
        return f"Until a person joins another team, this war gives {NO_CREDIT}."
    return _get_daily_limit_warning(war)


def _get_daily_limit_warning(war: War) -> str:
    if not _is_daily_limit_reached(war, clock.now()):
        return ""
    limit = spell_number(credit_rules.MAX_WARS_PER_DAY)
    return f"These players have been credited for {limit} wars today. If this one ends today, it gives {NO_CREDIT}."


def _is_daily_limit_reached(war: War, timestamp: Timestamp) -> bool:
    players = (seat.player for seat in war.seats if seat.player)
    return (
        seasons.load_group_war_count(players, clock.to_local_date(timestamp)).war_count >= credit_rules.MAX_WARS_PER_DAY
    )


def _list_abandonment_warnings(war: War) -> list[str]:
    if not (isinstance(war.settings.pace, Blitz) and war.clock.silent_turn_count):
        return []
    template = (
        "Nobody has reported for {silent:turn}. After {remaining:more turn} like that, the war is abandoned "
        "and gives {no_credit}."
    )
    remaining = lifecycle.get_silent_turn_limit(war) - war.clock.silent_turn_count
    return [
        to_plain_text(
            format_text(template, silent=war.clock.silent_turn_count, remaining=remaining, no_credit=NO_CREDIT)
        )
    ]


def _list_credit_warnings(war: War, seat_index: SeatIndex) -> list[str]:
    seat = war.seats[seat_index]
    is_near_forfeit = credit_rules.has_forfeited(seat.copy_with(turns_by_bot=seat.turns_by_bot + WARNING_MARGIN_TURNS))
    has_long_wait = isinstance(war.settings.pace, Epic) and clock.now() - war.wait_started_at >= clock.DAY
    warnings = [
        _describe_takeover_terms() if credit_rules.has_joined_too_late(seat) else "",
        _describe_bot_share(seat) if credit_rules.has_forfeited(seat) or (seat.away and is_near_forfeit) else "",
        f"If the war ends after this turn has waited {deadlines.STALLING_SECONDS // clock.HOUR} hours on you, "
        "you rank last for season credit and rating."
        if has_long_wait and seat_index in war.awaited_seats
        else "",
        f"Nobody has reported yet. Unless somebody does, this war gives {NO_CREDIT}."
        if seat.turns_missed and not credit_rules.has_human_submission(war)
        else "",
        _get_daily_limit_warning(war),
    ]
    return [warning for warning in warnings if warning]


def _describe_takeover_terms() -> str:
    minimum = spell_number(credit_rules.MIN_TURN_COUNT)
    return f"You took this seat over, so you are not rated, and earn season credit only by playing {minimum} turns."


def _describe_bot_share(seat: Seat) -> str:
    forfeit = "no season credit" if seat.former_occupants else FORFEIT
    return (
        f"If a bot plays more than half of your turns, you get {forfeit}. So far it has played {_format_share(seat)}."
    )


def _format_share(seat: Seat) -> str:
    return f"{seat.turns_by_bot} of {seat.turns_by_bot + seat.turns_reported + seat.turns_missed}"


def _describe_resignation(war: War) -> str:
    if war.progress.resolved_turn_count >= credit_rules.MIN_TURN_COUNT:
        return f"You get {FORFEIT}."
    minimum = spell_number(credit_rules.MIN_TURN_COUNT)
    return f"You get {FORFEIT}. If the war ends before {minimum} turns are played, it gives nobody credit or a rating."


def _explain_credit(war: War, seat_index: SeatIndex, player: str) -> str:
    seat = war.seats[seat_index]
    if not credit_rules.was_scored(war):
        return f"A war that is {'called off' if war.outcome.reason == 'called_off' else 'abandoned'} gives {NO_CREDIT}."
    if exclusion := _get_exclusion_notice(war):
        return exclusion
    if not credit_rules.has_human_submission(war):
        return f"A war in which nobody reported gives {NO_CREDIT}."
    status = _get_credit_status(war)
    if status == "not_counted":
        limit = spell_number(credit_rules.MAX_WARS_PER_DAY)
        return f"These players had already been credited for {limit} wars that day, so this one gives {NO_CREDIT}."
    if seat.was_taken_over and not credit_rules.calculate_credits(war, seat_index):
        return f"You took this seat over and did not play enough of it, so you get {NO_CREDIT}."
    if credit_rules.has_forfeited(seat) and not _is_rated(seat, player):
        return f"Your seat resigned or was mostly played by a bot. {NEWCOMER_FORFEIT}"
    if seat.resigned_on is not None:
        return f"You resigned, so you get {FORFEIT}."
    if credit_rules.has_forfeited(seat):
        return f"A bot played {_format_share(seat)} turns for you, so you get {FORFEIT}."
    return "" if status == "unknown" else _describe_earnings(war, seat_index, player)


def _describe_earnings(war: War, seat_index: SeatIndex, player: str) -> str:
    seat = war.seats[seat_index]
    earned = credit_rules.calculate_player_credits(war, seat_index, player)
    share = f"{credit_rules.get_member_turn_count(seat, player)} of your seat’s {seat.turns_reported} turns"
    if not credit_rules.has_played_enough(seat, player):
        return f"You played {share}. Season credit needs {credit_rules.get_required_turn_count(seat)}."
    text = to_plain_text(format_text("You earn {count:#season credit}.", count=earned))
    return f"You played {share}. {text}" if seat.relay else text


def _get_credit_status(war: War) -> seasons.CreditStatus:
    """Reads the group's count first: if `war` is credited between the two reads, the stored result is used."""
    is_over_limit = _is_daily_limit_reached(war, war.outcome.dated_at or Timestamp(0))
    status = seasons.load_credit_status(war.id)
    return "not_counted" if status == "pending" and is_over_limit else status
