"""Alerts about a ready check, a vote, a pause, and a seat that was given to a stand-in or a newcomer."""

from conquest.alerts.triggers import Alert, describe_war
from conquest.core import clock
from conquest.core.durations import format_time_left
from conquest.core.scalar_types import SeatIndex
from conquest.games.registry import get_game
from conquest.publish import paths
from conquest.publish.proposals import describe_proposal
from conquest.store.models import electorate
from conquest.store.models.alerts import AlertKind, AlertMarker
from conquest.store.models.war import War


def list_subjects(war: War, player: str) -> list[list[Alert]]:
    """Returns the alerts on each subject, for `player` as the current or a former occupant of a seat."""
    seat = war.find_seat(player)
    if seat is None:
        return [_build_takeover_alerts(war, player)]
    if war.status == "waiting":
        return [_build_ready_alerts(war, seat)]
    if war.status != "live" or seat not in war.living_seats:
        return []
    return [_build_absence_alerts(war, seat), _build_vote_alerts(war, seat), _build_pause_alerts(war, seat)]


def _build_ready_alerts(war: War, seat: SeatIndex) -> list[Alert]:
    if war.ready_check is None or war.seats[seat].player not in war.ready_check.players:
        return []
    deadline = war.ready_check.deadline
    text = (
        f"Your {get_game(war.settings.game).title} table is full. Confirm within "
        f"{format_time_left(deadline - clock.now())}, or you give up your seat, with no penalty."
    )
    return [_build_alert(war, "only_you", "ready", str(deadline), "Are you ready to play?", text, deadline)]


def _build_vote_alerts(war: War, seat: SeatIndex) -> list[Alert]:
    unanswered = [p for p in electorate.list_open_proposals(war, clock.now()) if seat in p.unanswered_seats]
    return [
        _build_alert(war, "only_you", "vote", str(p.id), "Your vote is needed", describe_proposal(war, p), p.expires_at)
        for p in unanswered[-1:]
    ]


def _build_pause_alerts(war: War, seat: SeatIndex) -> list[Alert]:
    pause, label = war.pause, describe_war(war, seat)
    if pause.resumes_at is not None:
        text = (
            f"The clock of {label} is stopped. It restarts within {format_time_left(pause.resumes_at - clock.now())}."
        )
        return [_build_alert(war, "rolled", "pause", f"{pause.count}.on", "The war is paused", text, pause.resumes_at)]
    if not pause.count:
        return []
    text, expires_at = f"The clock of {label} is running again.", pause.changed_at + clock.DAY
    return [_build_alert(war, "rolled", "pause", f"{pause.count}.off", "The war has resumed", text, expires_at)]


def _build_absence_alerts(war: War, seat_index: SeatIndex) -> list[Alert]:
    seat, now = war.seats[seat_index], clock.now()
    if not electorate.is_absent(war, seat_index, now):
        return []
    label = describe_war(war, seat_index)
    if seat.takeover_invitation:
        stage, title = "offered", "Your seat is on offer"
        text = f"A newcomer may take your seat in {label} at any moment. Take it back to keep it."
    elif seat.away:
        stage, title = "stand_in", "A stand-in has your seat"
        text = f"The table has given your seat in {label} to a bot. You can take it back."
    else:
        stage, title = "absent", "You could lose your seat"
        text = f"Unless you play in {label}, the table can give your seat to a bot or a newcomer."
    # `turns_reported` distinguishes one absence from the next.
    return [_build_alert(war, "only_you", "seat", f"{stage}.{seat.turns_reported}", title, text, now + clock.DAY)]


def _build_takeover_alerts(war: War, player: str) -> list[Alert]:
    text = f"After your missed turns, a newcomer took your seat at a {get_game(war.settings.game).title} table."
    return [
        _build_alert(war, "only_you", "seat", "taken", "Your seat was taken over", text, former.replaced_at + clock.DAY)
        for former in war.former_occupants
        if player in former.players and not former.has_left
    ]


def _build_alert(
    war: War, kind: AlertKind, marker: AlertMarker, key: str, title: str, text: str, expires_at: int
) -> Alert:
    return Alert(
        kind=kind,
        marker_override=marker,
        deduplication_key=f"{war.epoch}.{key}",
        title=title,
        text=text,
        path=paths.get_war_page_path(war.id),
        thread=f"{war.id}-{marker}",
        valid_period=range(clock.now(), expires_at),
    )
