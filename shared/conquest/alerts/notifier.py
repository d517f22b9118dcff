"""For each player in a war: finds the alerts that are due, records them as sent, then sends them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from conquest.alerts import delivery, interruptions, rate_limits, triggers, waiting_tables
from conquest.alerts.club_invitations import build_invitation_alerts
from conquest.alerts.delivery import DeliveryError, Recipient
from conquest.alerts.mentions import build_mention_alerts
from conquest.alerts.private_messages import build_message_alerts
from conquest.alerts.queue import schedule_notification
from conquest.alerts.quiet_hours import find_quiet_period
from conquest.alerts.read_mentions import advance_cursor
from conquest.alerts.triggers import Alert
from conquest.core import clock
from conquest.core.queues import MAX_DELAY_SECONDS
from conquest.core.scalar_types import Timestamp
from conquest.store import alerts, chat, wars, websocket_connections
from conquest.store.base import ConditionFailedError
from conquest.store.models.alerts import SentAlerts
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import deadlines

AlertBuilder = Callable[[SentAlerts], list[Alert]]
"""Returns the alerts on one subject, in priority order, given those already sent to the player."""


def send_due_alerts(war_id: str) -> None:
    """Idempotent. Raises DeliveryError if a retry may succeed."""
    war, room = wars.load_war(war_id), chat.load_room(war_id)
    invitations = build_invitation_alerts(war)
    recently_replaced = (former for former in war.former_occupants if clock.now() < former.replaced_at + clock.DAY)
    players = [*invitations, *war.players, *(player for former in recently_replaced for player in former.players)]
    recipients = list(filter(None, map(delivery.find_recipient, players)))
    viewing_players = websocket_connections.get_viewing_players(war_id) if recipients else set()
    alertable = {
        recipient.player for recipient in recipients if "mention" in recipient.preferences.kinds
    } - viewing_players
    for player in room.mentions.keys() - alertable:
        # Otherwise, turning alerts on later would send these mentions.
        advance_cursor(player, war_id, room.mentions[player])
    has_private_messages = war.settings.private_messages or any(seat.is_shared for seat in war.seats)
    wake_times: list[Timestamp] = []
    failure = None
    for recipient in recipients:
        builders: list[AlertBuilder] = []
        invitation = invitations.get(recipient.player)
        for subject in filter(None, [[invitation]] if invitation else _build_alerts_by_subject(war, recipient)):
            enabled_alerts = [alert for alert in subject if alert.kind in recipient.preferences.kinds]
            wake_times += [Timestamp(alert.valid_period.start) for alert in enabled_alerts if _needs_timer(war, alert)]
            builders.append(partial(_get_fixed_alerts, enabled_alerts))
        if recipient.player in alertable and recipient.player in room.mentions:
            builders.append(partial(build_mention_alerts, room, recipient.player))
        if has_private_messages and "mention" in recipient.preferences.kinds:
            builders.append(partial(build_message_alerts, war, recipient.player))
        for build_alerts in builders:
            try:
                wake_times += _claim_and_send_alert(
                    war_id, recipient, build_alerts, is_viewing=recipient.player in viewing_players
                )
            except DeliveryError as error:
                failure = error
    if wake_times:
        schedule_notification(war_id, min(wake_times))
    if failure:
        raise failure


def _build_alerts_by_subject(war: War, recipient: Recipient) -> Iterator[list[Alert]]:
    yield from interruptions.list_subjects(war, recipient.player)
    seat = war.find_seat(recipient.player)
    if seat is not None and war.status in ("live", "finished"):
        yield triggers.build_war_alerts(war, seat, recipient.preferences.quiet, clock.now(), recipient.player)
    if war.status == "waiting":
        yield waiting_tables.build_idle_warning(war)
    if war.rematch.is_open and seat is not None:
        yield waiting_tables.build_rematch_alert(war, recipient.player)


def _get_fixed_alerts(subject: list[Alert], _sent_alerts: SentAlerts) -> list[Alert]:
    return subject


def _needs_timer(war: War, alert: Alert) -> bool:
    """The sweep triggers a reminder at its default time, but is too infrequent for turns that last minutes."""
    delay_seconds = alert.valid_period.start - clock.now()
    return delay_seconds > 0 and (
        delay_seconds <= MAX_DELAY_SECONDS or alert.valid_period.start != deadlines.get_reminder_time(war)
    )


@retry_on_conflict
def _claim_and_send_alert(
    war_id: str, recipient: Recipient, build_alerts: AlertBuilder, is_viewing: bool
) -> list[Timestamp]:
    """Sends the first unsent alert that is allowed now, and marks all as sent. Returns the times to check again."""
    now = clock.now()
    sent_alerts = alerts.load_sent_alerts(recipient.player, war_id)
    unsent_alerts = [
        alert
        for alert in build_alerts(sent_alerts)
        if now in alert.valid_period and sent_alerts.sent_keys.get(alert.marker) != alert.deduplication_key
    ]
    if not unsent_alerts:
        return []
    claim = sent_alerts.copy_with(
        sent_keys=sent_alerts.sent_keys | {alert.marker: alert.deduplication_key for alert in unsent_alerts}
    )
    if is_viewing:
        alerts.save_sent_alerts(recipient.player, war_id, claim)
        return []
    ready_at = {alert: _get_earliest_send_time(alert, recipient, sent_alerts, now) for alert in unsent_alerts}
    alert = next((alert for alert in unsent_alerts if ready_at[alert] == now), None)
    if alert is None:
        return [timestamp for alert, timestamp in ready_at.items() if timestamp in alert.valid_period]

    include_email = recipient.address is not None and rate_limits.get_next_allowed_time(sent_alerts, "mail") <= now
    claim = rate_limits.consume_token(claim, rate_limits.BUCKET_BY_ALERT_KIND[alert.kind], now)
    claim = alerts.save_sent_alerts(
        recipient.player, war_id, rate_limits.consume_token(claim, "mail", now) if include_email else claim
    )
    try:
        delivery.send_alert(recipient, alert, include_email)
    except DeliveryError:
        _release_claim(recipient.player, war_id, sent_alerts.copy_with(version=claim.version))
        raise
    return [now] if alert.has_more else []


def _get_earliest_send_time(alert: Alert, recipient: Recipient, sent_alerts: SentAlerts, now: Timestamp) -> Timestamp:
    allowed_at = max(now, rate_limits.get_next_allowed_time(sent_alerts, rate_limits.BUCKET_BY_ALERT_KIND[alert.kind]))
    if not recipient.subscriptions:
        allowed_at = max(allowed_at, rate_limits.get_next_allowed_time(sent_alerts, "mail"))
    quiet_period = find_quiet_period(recipient.preferences.quiet, allowed_at)
    return Timestamp(quiet_period.stop if quiet_period else allowed_at)


def _release_claim(player: str, war_id: str, unclaimed: SentAlerts) -> None:
    """Does nothing if the stored version has changed, because a later alert has then been claimed."""
    with suppress(ConditionFailedError):
        alerts.save_sent_alerts(player, war_id, unclaimed)
