"""Sets, reads and removes a webhook. The caller checks authorization. Nothing here returns the URL."""

from conquest.alerts.webhooks import outbox, url_allowlist
from conquest.core import clock
from conquest.core.errors import InvalidRequestError
from conquest.core.model import Model
from conquest.store import webhooks
from conquest.store.models.club import MemberNumber
from conquest.store.models.webhooks import DisabledReason, Post, Webhook, WebhookOwner, WebhookService
from conquest.store.rate_limits import RateLimit
from conquest.store.retry import retry_on_conflict

NEW_WEBHOOK_LIMIT = RateLimit("new webhooks in an hour", 10, clock.HOUR)
GREETING = "Conquest will post turns, dispatches and results here."
DISABLED_EXPLANATIONS: dict[DisabledReason, str] = {
    "gone": "it was deleted, or no longer accepts posts",
    "rejected": "it kept rejecting posts",
    "unreachable": "it could not be reached for hours",
    "admin_left": "the admin who set it is no longer in the club",
}


class WebhookStatus(Model):
    service: WebhookService | None = None
    """None unless a webhook is active."""
    notice: str | None = None
    """Why the last webhook was switched off, until it is replaced or removed."""


def load_status(owner: WebhookOwner) -> WebhookStatus:
    webhook = webhooks.find_webhook(owner)
    if webhook is None:
        return WebhookStatus()
    return WebhookStatus(service=webhook.service if webhook.url else None, notice=format_notice(webhook))


def format_notice(webhook: Webhook) -> str | None:
    if webhook.disabled_reason is None:
        return None
    return f"The {webhook.service.title()} webhook was switched off: {DISABLED_EXPLANATIONS[webhook.disabled_reason]}."


@retry_on_conflict
def set_webhook(
    owner: WebhookOwner, player: str, raw_url: str, page_path: str, member_number: MemberNumber | None = None
) -> None:
    """Idempotent. A new webhook is sent a greeting that links to `page_path`, which shows whether it works."""
    url = raw_url.strip()
    service = url_allowlist.find_service(url)
    if service is None:
        raise InvalidRequestError(
            "bad_webhook",
            "A webhook address starts with https://discord.com/api/webhooks/ or https://hooks.slack.com/services/. "
            "Copy the whole address from the channel’s settings.",
        )
    before = webhooks.find_webhook(owner)
    if before is None or before.url != url:
        NEW_WEBHOOK_LIMIT.consume_quota(player)
        greeting = Post(at=clock.now(), text=GREETING, path=page_path)
        version = before.version if before else 0
        webhook = Webhook(
            version=version,
            service=service,
            url=url,
            created_at=clock.now(),
            created_by=member_number,
            author=player if owner.kind == "war" else None,
            pending=[greeting],
        )
        webhooks.save_webhook(owner, webhook)
    outbox.enqueue_delivery(owner)


@retry_on_conflict
def remove_webhook(owner: WebhookOwner) -> None:
    """Keeps the item without its URL, so that its version never repeats for a request in flight."""
    if webhook := webhooks.find_webhook(owner):
        webhooks.save_webhook(owner, webhook.clear_url(None))
