"""Stored alert preferences, push subscriptions and records of sent alerts."""

from datetime import time
from typing import Literal, get_args

from conquest.core.model import Model
from conquest.core.scalar_types import Timestamp
from conquest.store import stored_names

AlertKind = Literal["reminder", "only_you", "rolled", "mention"]
ALERT_KINDS: tuple[AlertKind, ...] = get_args(AlertKind)
AlertMarker = AlertKind | Literal["invitation", "private_message", "rematch", "ready", "vote", "pause", "seat"]
BucketName = Literal["turns", "reminders", "mentions", "mail"]


class QuietHours(Model):
    """Local times in `zone`. The period spans midnight if `until` is earlier than `since`."""

    since: time
    until: time
    zone: str


class AlertPreferences(Model):
    kinds: list[AlertKind] = list(ALERT_KINDS)
    mail: bool = False
    quiet: QuietHours | None = None


class Subscription(Model):
    endpoint: str
    p256dh: str
    auth: str
    credential: str
    """The id of the session that registered it. Revoking that session disables the subscription."""


class Contact(Model):
    model_config = stored_names.build_config(stored_names.CONTACT)

    version: int = 0
    preferences: AlertPreferences = AlertPreferences()
    subscriptions: list[Subscription] = []

    @property
    def has_channel(self) -> bool:
        return bool(self.subscriptions) or self.preferences.mail


class SentAlerts(Model):
    """The alerts sent to one player in one war. It is written before sending, to prevent duplicates."""

    model_config = stored_names.build_config(stored_names.SENT_ALERTS)

    version: int = 0
    sent_keys: dict[AlertMarker, str] = {}
    rate_limit_reset_at: dict[BucketName, Timestamp] = {}
    """The epoch seconds at which each token bucket is full again."""
