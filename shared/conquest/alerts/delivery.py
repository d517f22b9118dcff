"""Sends one alert to each of a player's push subscriptions and to their email address."""

from dataclasses import dataclass

from aws_lambda_powertools import Logger

from conquest.alerts import preferences, push, unsubscribe
from conquest.alerts.triggers import Alert
from conquest.core import aws, clock
from conquest.players import email_sender
from conquest.publish.renderer import render_template
from conquest.store import accounts, alerts
from conquest.store.models.alerts import AlertPreferences, Subscription

logger = Logger(child=True)


class DeliveryError(Exception):
    """No channel delivered the alert, and a retry may succeed."""


@dataclass(frozen=True)
class Recipient:
    player: str
    preferences: AlertPreferences
    subscriptions: list[Subscription]
    address: str | None


def find_recipient(player: str) -> Recipient | None:
    """Returns None if `player` is not active or has no delivery channel."""
    contact = alerts.load_contact(player)
    account = accounts.find_account(player) if contact.has_channel else None
    if account is None or account.status != "active":
        return None
    subscriptions = preferences.list_active_subscriptions(contact, account)
    address = email_sender.get_deliverable_address(account) if contact.preferences.mail else None
    return Recipient(player, contact.preferences, subscriptions, address) if subscriptions or address else None


def send_alert(recipient: Recipient, alert: Alert, include_email: bool) -> None:
    """Raises DeliveryError only if no channel succeeded, because a retry would duplicate the alert on that channel."""
    outcomes = [_send_push(recipient.player, subscription, alert) for subscription in recipient.subscriptions]
    if include_email and recipient.address:
        outcomes.append(_send_email(recipient.player, recipient.address, alert))
    if "later" in outcomes and "sent" not in outcomes:
        raise DeliveryError


def _send_push(player: str, subscription: Subscription, alert: Alert) -> push.DeliveryOutcome:
    message = {"title": alert.title, "text": alert.push_text or alert.text, "path": alert.path, "thread": alert.thread}
    outcome = push.send_push(subscription, message, alert.thread, ttl_seconds=alert.valid_period.stop - clock.now())
    if outcome == "gone":
        preferences.remove_devices(player, endpoint=subscription.endpoint)
    return outcome


def _send_email(player: str, address: str, alert: Alert) -> push.DeliveryOutcome:
    unsubscribe_url = unsubscribe.build_url(player)
    text = render_template(
        "alerts/mail.txt", alert=alert, origin=aws.get_site_origin(), unsubscribe_url=unsubscribe_url
    )
    try:
        email_sender.send_email(address, f"Conquest: {alert.title}", text, unsubscribe_url)
    except email_sender.EmailRejectedError:
        logger.warning("SES did not accept an alert", exc_info=True)
        return "later"
    except email_sender.EmailUnconfirmedError:
        # The email may have been sent, and SES does not deduplicate retries.
        logger.warning("SES did not answer for an alert", exc_info=True)
    return "sent"
