"""Combines a player's pending chat messages, public or private, into one alert."""

from collections.abc import Sequence
from dataclasses import dataclass

from conquest.alerts.triggers import MAX_PUSH_TEXT_LENGTH, Alert
from conquest.core.sanitization import truncate_text
from conquest.engine.narration.text import join_with_and, to_plain_text
from conquest.publish import paths
from conquest.store import chat_users
from conquest.store.models.alerts import AlertMarker

MAX_MESSAGES_PER_ALERT = 10


@dataclass(frozen=True)
class PendingMessage:
    number: int
    author_name: str
    text: str
    sent_at: int


def build_batch_alerts(
    war_id: str,
    pending: Sequence[PendingMessage],
    *,
    title_suffix: str,
    thread: str,
    marker_override: AlertMarker | None = None,
) -> list[Alert]:
    """Returns one alert for the first MAX_MESSAGES_PER_ALERT of `pending`, or none if `pending` is empty."""
    batch = pending[:MAX_MESSAGES_PER_ALERT]
    if not batch:
        return []
    author_names = to_plain_text(join_with_and(dict.fromkeys(message.author_name for message in batch)))
    texts = [f"{message.author_name}: {message.text}" if len(batch) > 1 else message.text for message in batch]
    alert = Alert(
        kind="mention",
        marker_override=marker_override,
        deduplication_key=str(batch[-1].number),
        title=f"{author_names} {title_suffix}",
        text="\n".join(texts),
        push_text="\n".join(truncate_text(text, MAX_PUSH_TEXT_LENGTH // len(texts)) for text in texts),
        path=f"{paths.get_war_page_path(war_id)}#talk",
        thread=thread,
        valid_period=range(batch[0].sent_at, batch[-1].sent_at + chat_users.MENTION_TTL_SECONDS),
        has_more=len(pending) > len(batch),
    )
    return [alert]
