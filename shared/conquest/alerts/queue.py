"""Enqueues wars for the notifier. A message holds only the war id: the notifier computes which alerts are due."""

from conquest.core import clock
from conquest.core.queues import MAX_DELAY_SECONDS, send_message
from conquest.core.scalar_types import Timestamp
from conquest.core.settings import get_settings
from conquest.store import alerts, webhooks
from conquest.store.models import electorate
from conquest.store.models.war import War
from conquest.store.models.webhooks import WebhookOwner
from conquest.wars import deadlines

# A delayed message can arrive slightly early. Its own wake time must not then count as a future one.
CLOCK_SKEW_SECONDS = 5


def queue_alerts(war: War) -> None:
    """Idempotent. Costs one read unless `war` has changed in a way that may need an alert."""
    reminder = deadlines.get_idle_warning_time(war) or deadlines.get_reminder_time(war)
    due_reminder = reminder if deadlines.is_reached(reminder, clock.now()) else None
    if war.status not in ("live", "finished") and not due_reminder and not war.ready_check:
        return
    sole_awaited = (
        (war.awaited_seats, war.clock.started_at)
        if len(war.awaited_seats) == 1 and war.awaited_seats[0] not in war.clock.bot_controlled_seats
        else None
    )
    rematch = war.rematch.next_war_id if war.rematch.is_open else None
    deduplication_key = str(
        (war.epoch, war.progress.turn, war.status, war.living_human_seats, sole_awaited, due_reminder, rematch)
    )
    if any(interruptions := _list_interruptions(war)):
        deduplication_key += str(interruptions)
    if movers := [(seat.relay.mover, seat.relay.passed_at, seat.players) for seat in war.seats if seat.relay]:
        deduplication_key += str((movers, war.clock.started_at))
    if alerts.get_last_queued_key(war.id) != deduplication_key:
        if war.status != "live" or _has_delivery_channel(war):
            enqueue_notification(war.id)
        alerts.save_queued_key(war.id, deduplication_key)


def _has_delivery_channel(war: War) -> bool:
    """These reads cost less than a notifier invocation that finds nobody to alert."""
    contacts = alerts.load_contacts([*war.players, *war.former_players])
    return any(contact.has_channel for contact in contacts) or any(map(webhooks.find_webhook, list_webhook_owners(war)))


def list_webhook_owners(war: War) -> list[WebhookOwner]:
    club_id = war.affiliation.club_id
    return [WebhookOwner("war", war.id), *([WebhookOwner("club", club_id)] if club_id else [])]


def _list_interruptions(war: War) -> list[object]:
    """Returns the values on which the alerts in `alerts.interruptions` depend."""
    return [
        war.ready_check and war.ready_check.deadline,
        war.proposal_count,
        war.pause.changed_at,
        war.is_paused,
        len(war.former_occupants),
        [
            (number, seat.away, seat.takeover_invitation is not None)
            for number, seat in war.enumerate_seats()
            if electorate.is_absent(war, number, clock.now())
        ],
    ]


def enqueue_notification(war_id: str, delay_seconds: int = 0) -> None:
    send_message(get_settings().alert_queue_url, war_id, delay_seconds)


def schedule_notification(war_id: str, timestamp: Timestamp) -> None:
    """SQS delays a message by at most 15 minutes, so a longer delay is a chain of messages, one chain for each war."""
    now = clock.now()
    wake_time = min(timestamp, now + MAX_DELAY_SECONDS)
    if not now + CLOCK_SKEW_SECONDS < alerts.get_wake_time(war_id) <= wake_time:
        enqueue_notification(war_id, max(1, wake_time - now))
        alerts.save_wake_time(war_id, Timestamp(wake_time))
