"""Publishes a room's unpublished changes, and enqueues mention alerts."""

from conquest.alerts.queue import enqueue_notification
from conquest.publish.chat import publish_chat
from conquest.store import chat
from conquest.store.models.chat import Room


def publish_backlog(room: Room) -> None:
    """Idempotent. The backlog is cleared last, so that work interrupted by a crash is retried."""
    if room.backlog is None:
        return
    publish_chat(room)
    if room.backlog.mentions:
        enqueue_notification(room.war)
    chat.clear_backlog(room)
