"""Stores alert preferences, push subscriptions and the records of sent alerts."""

from collections.abc import Iterable

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from conquest.core import clock
from conquest.core.scalar_types import Timestamp
from conquest.store.base import CompressedJsonAttribute, Item, translate_write_errors
from conquest.store.models.alerts import Contact, SentAlerts
from conquest.store.partitions import delete_partition
from conquest.store.steps import build_war_key
from conquest.store.stored_names import ITEM_ATTRIBUTES

CONTACT_SORT_KEY = "CONTACT"
QUEUED_SORT_KEY = "ALERTS#QUEUED"
WAKE_TIME_SORT_KEY = "ALERTS#WAKING"
# Longer than any turn can stay open.
MARKER_TTL_SECONDS = 100 * clock.DAY


class VersionedItem(Item):
    version = NumberAttribute()


class ContactItem(VersionedItem):
    contact = CompressedJsonAttribute(Contact)


class SentAlertsItem(VersionedItem):
    sent_alerts = CompressedJsonAttribute(SentAlerts, attr_name=ITEM_ATTRIBUTES["sent_alerts"])


class QueuedItem(Item):
    deduplication_key = UnicodeAttribute(attr_name=ITEM_ATTRIBUTES["deduplication_key"])


class WakeTimeItem(Item):
    at = NumberAttribute()


def load_contact(player: str) -> Contact:
    item = ContactItem.find(_build_key(player), CONTACT_SORT_KEY)
    return item.contact if item else Contact()


def load_contacts(players: Iterable[str]) -> list[Contact]:
    """Omits the players who have never stored one."""
    keys = {(_build_key(player), CONTACT_SORT_KEY) for player in players}
    return [item.contact for item in ContactItem.batch_get(keys, consistent_read=True)]


def save_contact(player: str, contact: Contact) -> Contact:
    """Raises ConditionFailedError if the stored version is not `contact.version`."""
    saved = contact.copy_with(version=contact.version + 1)
    _save_next_version(ContactItem(_build_key(player), CONTACT_SORT_KEY, contact=saved, version=saved.version))
    return saved


def load_sent_alerts(player: str, war_id: str) -> SentAlerts:
    item = SentAlertsItem.find(_build_key(player), build_war_key(war_id))
    return item.sent_alerts if item else SentAlerts()


def save_sent_alerts(player: str, war_id: str, sent_alerts: SentAlerts) -> SentAlerts:
    """Raises ConditionFailedError if the stored version is not `sent_alerts.version`."""
    saved = sent_alerts.copy_with(version=sent_alerts.version + 1)
    _save_next_version(
        SentAlertsItem(
            _build_key(player),
            build_war_key(war_id),
            sent_alerts=saved,
            version=saved.version,
            expires_at=_get_expiry_time(),
        )
    )
    return saved


def delete_player_data(player: str) -> None:
    delete_partition(_build_key(player))


def get_last_queued_key(war_id: str) -> str | None:
    item = QueuedItem.find(build_war_key(war_id), QUEUED_SORT_KEY)
    return item.deduplication_key if item else None


def save_queued_key(war_id: str, deduplication_key: str) -> None:
    QueuedItem(
        build_war_key(war_id), QUEUED_SORT_KEY, deduplication_key=deduplication_key, expires_at=_get_expiry_time()
    ).save()


def get_wake_time(war_id: str) -> Timestamp:
    item = WakeTimeItem.find(build_war_key(war_id), WAKE_TIME_SORT_KEY)
    return Timestamp(int(item.at) if item else 0)


def save_wake_time(war_id: str, wake_time: Timestamp) -> None:
    WakeTimeItem(build_war_key(war_id), WAKE_TIME_SORT_KEY, at=wake_time, expires_at=wake_time + clock.DAY).save()


def _save_next_version(item: VersionedItem) -> None:
    with translate_write_errors():
        item.save(VersionedItem.version == item.version - 1 if item.version > 1 else Item.pk.does_not_exist())


def _build_key(player: str) -> str:
    return f"ALERTS#{player}"


def _get_expiry_time() -> Timestamp:
    return Timestamp(clock.now() + MARKER_TTL_SECONDS)
