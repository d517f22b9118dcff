"""A table's webhook belongs to the host who set it, and is removed when they lose their seat at a waiting table."""

from conquest.store import webhooks
from conquest.store.models.war import War
from conquest.store.models.webhooks import Webhook, WebhookOwner
from conquest.store.retry import retry_on_conflict


def find_table_webhook_by(war_id: str, author: str) -> Webhook | None:
    webhook = webhooks.find_webhook(WebhookOwner("war", war_id))
    return webhook if webhook and webhook.author == author else None


@retry_on_conflict
def remove_table_webhook_by(war_id: str, author: str) -> None:
    if webhook := find_table_webhook_by(war_id, author):
        webhooks.save_webhook(WebhookOwner("war", war_id), webhook.clear_url(None))


def remove_departing_host_webhook(before: War, after: War) -> None:
    """Call before saving `after`: once the host's seat is gone, no retry or account deletion can find the webhook."""
    if before.host and not after.has_played(before.host):
        remove_table_webhook_by(before.id, before.host)
