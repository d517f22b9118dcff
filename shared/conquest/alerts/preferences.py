"""Updates a player's alert preferences and push subscriptions."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from conquest.alerts import endpoint_allowlist, vapid_keys
from conquest.core import clock
from conquest.core.errors import InvalidRequestError
from conquest.store import alerts
from conquest.store.models.account import Account
from conquest.store.models.alerts import ALERT_KINDS, AlertPreferences, Contact, QuietHours, Subscription
from conquest.store.rate_limits import RateLimit
from conquest.store.retry import retry_on_conflict

MAX_DEVICE_COUNT = 10
CHANGE_LIMIT = RateLimit("changes to alerts in an hour", 120, clock.HOUR)


def set_preferences(player: str, preferences: AlertPreferences) -> Contact:
    if preferences.quiet:
        _validate_quiet_hours(preferences.quiet)
    CHANGE_LIMIT.consume_quota(player)
    normalized = preferences.copy_with(kinds=[kind for kind in ALERT_KINDS if kind in preferences.kinds])
    return _update_contact(player, lambda contact: contact.copy_with(preferences=normalized))


def add_device(account: Account, subscription: Subscription) -> Contact:
    """Replaces the browser's previous subscription. Above MAX_DEVICE_COUNT, the oldest subscription is removed."""
    if endpoint_allowlist.find_service_origin(subscription.endpoint) is None:
        raise InvalidRequestError(
            "unknown_push_service", "Alerts go only through the push services of Apple, Google, Microsoft and Mozilla."
        )
    if not vapid_keys.can_encrypt_to(subscription.p256dh, subscription.auth):
        raise InvalidRequestError("bad_push_keys", "These are not the keys of a push subscription.")
    CHANGE_LIMIT.consume_quota(account.id)

    def add_subscription(contact: Contact) -> Contact:
        others = _exclude_subscriptions(
            list_active_subscriptions(contact, account), subscription.endpoint, subscription.credential
        )
        return contact.copy_with(subscriptions=[*others, subscription][-MAX_DEVICE_COUNT:])

    return _update_contact(account.id, add_subscription)


def remove_devices(player: str, *, endpoint: str | None = None, credential: str | None = None) -> Contact:
    def remove_subscriptions(contact: Contact) -> Contact:
        return contact.copy_with(subscriptions=_exclude_subscriptions(contact.subscriptions, endpoint, credential))

    return _update_contact(player, remove_subscriptions)


def disable_email(player: str) -> None:
    _update_contact(player, lambda contact: contact.copy_with(preferences=contact.preferences.copy_with(mail=False)))


def list_active_subscriptions(contact: Contact, account: Account) -> list[Subscription]:
    credentials = {credential.id for credential in account.credentials}
    return [subscription for subscription in contact.subscriptions if subscription.credential in credentials]


def export_preferences(player: str) -> dict[str, object]:
    contact = alerts.load_contact(player)
    return {"wishes": contact.preferences, "push_endpoints": [device.endpoint for device in contact.subscriptions]}


@retry_on_conflict
def _update_contact(player: str, change: Callable[[Contact], Contact]) -> Contact:
    contact = alerts.load_contact(player)
    changed = change(contact)
    return contact if changed == contact else alerts.save_contact(player, changed)


def _exclude_subscriptions(
    subscriptions: list[Subscription], endpoint: str | None, credential: str | None
) -> list[Subscription]:
    return [
        subscription
        for subscription in subscriptions
        if subscription.endpoint != endpoint and subscription.credential != credential
    ]


def _validate_quiet_hours(quiet_hours: QuietHours) -> None:
    if quiet_hours.zone not in _get_time_zones():
        raise InvalidRequestError("unknown_zone", "quiet.zone: name a time zone such as Europe/Lisbon.")
    if quiet_hours.since.tzinfo or quiet_hours.until.tzinfo:
        raise InvalidRequestError("malformed", "quiet: give times such as 22:00, with no offset.")
    if quiet_hours.since == quiet_hours.until:
        raise InvalidRequestError("no_quiet_hours", "Quiet hours must start and end at different times.")


@cache
def _get_time_zones() -> set[str]:
    return available_timezones()
