"""Derives a seat's alerts from the current state of a war. Alerts are never stored, so none is stale."""

from collections.abc import Iterator
from dataclasses import dataclass

from conquest.alerts.draft_reminders import describe_timeout
from conquest.alerts.quiet_hours import find_quiet_period
from conquest.core.clock import DAY, MINUTE
from conquest.core.durations import format_time_left
from conquest.core.scalar_types import SeatIndex, Timestamp, TurnNumber
from conquest.engine.narration.text import format_ordinal, format_text, join_with_and, to_plain_text
from conquest.engine.standings import group_by_team
from conquest.games.registry import get_narrator
from conquest.publish import paths
from conquest.publish.results import get_public_result
from conquest.store.models.alerts import AlertKind, AlertMarker, QuietHours
from conquest.store.models.war import War
from conquest.wars import deadlines
from conquest.wars.relay_moves import get_claim_time

QUIET_HOURS_LEAD_SECONDS = 30 * MINUTE
# A push payload holds 3,993 bytes, and a character can take four.
MAX_PUSH_TEXT_LENGTH = 600


@dataclass(frozen=True)
class Alert:
    kind: AlertKind
    deduplication_key: str
    """Distinguishes this alert from the previous one with the same `marker`."""
    title: str
    text: str
    path: str
    thread: str
    """A later alert replaces one of the same thread, in the push service and on the screen."""
    valid_period: range
    """The epoch seconds during which the alert may be sent."""
    push_text: str | None = None
    """Replaces `text` in a push, which has a size limit."""
    has_more: bool = False
    """True if another alert is pending behind this one."""
    marker_override: AlertMarker | None = None

    @property
    def marker(self) -> AlertMarker:
        """The key under which `deduplication_key` is stored once the alert is sent."""
        return self.marker_override or self.kind


def build_war_alerts(
    war: War, seat: SeatIndex, quiet_hours: QuietHours | None, now: Timestamp, member: str | None = None
) -> list[Alert]:
    """Returns the alerts of `member`, or of the seat's captain, in priority order. Each supersedes those after it."""
    if war.seats[seat].resigned_on is not None:
        return []
    if result := get_public_result(war):
        ended_at, text = war.outcome.ended_at or now, f"{result.summary} {_describe_seat_result(war, seat)}"
        return [_build_alert(war, "rolled", "over", "The war is over", text, range(ended_at, ended_at + DAY))]
    if seat not in war.living_seats:
        text = f"You are out of {describe_war(war, seat)}. You can still watch, and talk."
        return [_build_alert(war, "rolled", "out", "You have been eliminated", text, range(now, now + DAY))]
    if war.is_paused or seat in war.submissions or seat in war.clock.bot_controlled_seats:
        return []
    return list(_build_turn_alerts(war, seat, member or war.seats[seat].player or "", quiet_hours, now))


def _build_turn_alerts(
    war: War, seat: SeatIndex, player: str, quiet_hours: QuietHours | None, now: Timestamp
) -> Iterator[Alert]:
    cutoff = deadlines.get_order_cutoff(war) or Timestamp(now + DAY)
    turn, war_label, open_period = str(war.progress.turn), describe_war(war, seat), range(war.clock.started_at, cutoff)
    time_left = format_time_left(cutoff - now)
    turn_name = _format_turn_name(war, war.progress.turn).lower()
    due_text = f"Your orders for {turn_name} of {war_label} are due within {time_left}."
    relay = war.seats[seat].relay if war.seats[seat].is_shared else None
    if relay and relay.mover != player:
        mover_name = relay.get_mover().name
        due_text = f"{mover_name} has your seat’s move in {turn_name} of {war_label}. It is due within {time_left}."
    if seat in war.awaited_seats and (remind_at := _get_reminder_time(war, cutoff, quiet_hours)):
        # The draft is read only once the reminder can be sent.
        text = f"{due_text} {describe_timeout(war, seat)}" if remind_at <= now else due_text
        yield _build_alert(war, "reminder", f"{turn}.{cutoff}", "Time is running out", text, range(remind_at, cutoff))
    if relay and seat in war.awaited_seats:
        key = f"{turn}.{war.clock.started_at}.{relay.mover}.{relay.passed_at}"
        if relay.mover == player:
            yield _build_alert(war, "only_you", key, "You have the move", due_text, open_period)
        elif (claim_time := get_claim_time(war, seat)) is not None:
            yield _build_alert(war, "only_you", key, "You can take the move", due_text, range(claim_time, cutoff))
    elif war.awaited_seats == [seat] and seat not in war.vacation_delay.seconds_by_seat:
        yield _build_alert(
            war, "only_you", f"{turn}.{war.clock.started_at}", "The table is waiting only on you", due_text, open_period
        )
    if war.progress.resolved_turn_count:
        text = (
            f"You stand {_describe_rank(war, seat)}. {due_text}"
            if seat in war.awaited_seats
            else f"You stand {_describe_rank(war, seat)}."
        )
        yield _build_alert(
            war,
            "rolled",
            turn,
            f"{_format_turn_name(war, TurnNumber(war.progress.resolved_turn_count))} has rolled",
            text,
            open_period,
        )
    else:
        yield _build_alert(
            war,
            "rolled",
            turn,
            "The war has begun",
            due_text if seat in war.awaited_seats else f"See {war_label}.",
            open_period,
        )


def _get_reminder_time(war: War, cutoff: Timestamp, quiet_hours: QuietHours | None) -> Timestamp | None:
    """Moves the reminder before the quiet period if both it and `cutoff` would fall within that period."""
    default_time = deadlines.get_reminder_time(war)
    quiet_period = find_quiet_period(quiet_hours, default_time) if default_time else None
    return (
        Timestamp(quiet_period.start - QUIET_HOURS_LEAD_SECONDS)
        if quiet_period and cutoff <= quiet_period.stop
        else default_time
    )


def _build_alert(war: War, kind: AlertKind, key: str, title: str, text: str, valid_period: range) -> Alert:
    return Alert(kind, f"{war.epoch}.{key}", title, text, paths.get_war_page_path(war.id), war.id, valid_period)


def _format_turn_name(war: War, turn: TurnNumber) -> str:
    return get_narrator(war.settings.game).format_turn_name(turn)


def describe_war(war: War, seat: SeatIndex) -> str:
    others = [other.name for seat_index, other in war.enumerate_seats() if seat_index != seat]
    return f"the war with {to_plain_text(join_with_and(others))}" if others else "your war"


def _describe_rank(war: War, seat: SeatIndex) -> str:
    standing = next(row for row in war.standings if row.seat == seat)
    is_tied = sum(row.rank == standing.rank for row in group_by_team(war.standings) or war.standings) > 1
    return to_plain_text(
        format_text(
            "{rank} with {points:#point}",
            rank="joint " * is_tied + format_ordinal(standing.rank),
            points=standing.ranked_points,
        )
    )


def _describe_seat_result(war: War, seat: SeatIndex) -> str:
    if war.outcome.reason == "called_off":
        return f"This was {describe_war(war, seat)}."
    subject = "Your team" if group_by_team(war.standings) else "You"
    return f"{subject} finished {_describe_rank(war, seat)} in {describe_war(war, seat)}."
