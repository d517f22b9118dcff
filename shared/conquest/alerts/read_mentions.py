"""The cursor that separates a player's read or alerted mentions in one war from those still pending."""

from conquest.store import alerts, chat_users
from conquest.store.models.alerts import SentAlerts
from conquest.store.retry import retry_on_conflict


def get_cursor(sent_alerts: SentAlerts) -> int:
    """Returns the number of the last message that needs no alert, or -1. An earlier release stored `EPOCH.NUMBER`."""
    return int(sent_alerts.sent_keys.get("mention", "-1").rpartition(".")[2])


@retry_on_conflict
def advance_cursor(player: str, war_id: str, message_number: int) -> None:
    sent_alerts = alerts.load_sent_alerts(player, war_id)
    if message_number > get_cursor(sent_alerts):
        alerts.save_sent_alerts(
            player, war_id, sent_alerts.copy_with(sent_keys={**sent_alerts.sent_keys, "mention": str(message_number)})
        )


def mark_all_read(player: str, war_id: str) -> None:
    if message_numbers := chat_users.list_mentions(player, war_id):
        advance_cursor(player, war_id, message_numbers[-1])
