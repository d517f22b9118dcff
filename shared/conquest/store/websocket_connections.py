"""Stores WebSocket connections and their subscriptions. A topic is a war id or the lobby."""

from collections.abc import Collection
from typing import NamedTuple

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from conquest.core import clock
from conquest.store.base import Item
from conquest.store.stored_names import ITEM_ATTRIBUTES

SUBSCRIPTION_KEY_PREFIX = "WATCH#"
CONNECTION_TTL_SECONDS = 2 * clock.HOUR
VISIBILITY_TTL_SECONDS = 300
"""How long a heartbeat marks a tab as visible. A tab sends one every 270 seconds."""


class ConnectionItem(Item):
    player = UnicodeAttribute(null=True)
    credential_id = UnicodeAttribute(null=True)
    topic = UnicodeAttribute(null=True)


class SubscriptionItem(Item):
    player = UnicodeAttribute(null=True)
    credential_id = UnicodeAttribute(null=True)
    visible_until = NumberAttribute(attr_name=ITEM_ATTRIBUTES["visible_until"])


class Subscriber(NamedTuple):
    connection_id: str
    player: str
    credential_id: str | None
    """The credential with which the connection was opened. None if an earlier release stored the connection."""


def save_connection(connection_id: str, player: str | None, credential_id: str | None) -> None:
    ConnectionItem(
        f"SOCKET#{connection_id}",
        "OPEN",
        player=player,
        credential_id=credential_id,
        expires_at=clock.now() + CONNECTION_TTL_SECONDS,
    ).save()


def subscribe_to_topic(connection_id: str, topic: str, visible: bool) -> str | None:
    """Replaces the connection's subscription. Returns its player id, or None if it is anonymous or unknown."""
    connection = ConnectionItem.find(f"SOCKET#{connection_id}", "OPEN")
    if connection is None:
        return None
    if connection.topic != topic:
        if connection.topic:
            unsubscribe_from_topic(connection_id, connection.topic)
        connection.topic = topic
        connection.save()
    visible_until = clock.now() + VISIBILITY_TTL_SECONDS if visible else 0
    SubscriptionItem(
        SUBSCRIPTION_KEY_PREFIX + topic,
        connection_id,
        player=connection.player,
        credential_id=connection.credential_id,
        visible_until=visible_until,
        expires_at=connection.expires_at,
    ).save()
    return connection.player


def unsubscribe_from_topic(connection_id: str, topic: str) -> None:
    SubscriptionItem(SUBSCRIPTION_KEY_PREFIX + topic, connection_id).delete()


def delete_connection(connection_id: str) -> None:
    connection = ConnectionItem.find(f"SOCKET#{connection_id}", "OPEN")
    if connection is None:
        return
    if connection.topic:
        unsubscribe_from_topic(connection_id, connection.topic)
    connection.delete()


def list_connection_ids(topic: str, players: Collection[str | None] | None = None) -> list[str]:
    """Returns the connections subscribed to `topic`, restricted to those of `players` if that is given."""
    return [
        subscription.sk
        for subscription in _list_subscriptions(topic)
        if players is None or (subscription.player and subscription.player in players)
    ]


def list_subscribers(topic: str, players: Collection[str]) -> list[Subscriber]:
    return [
        Subscriber(subscription.sk, subscription.player, subscription.credential_id)
        for subscription in _list_subscriptions(topic)
        if subscription.player and subscription.player in players
    ]


def get_viewing_players(topic: str) -> set[str]:
    now = clock.now()
    return {
        subscription.player
        for subscription in _list_subscriptions(topic)
        if subscription.player and subscription.visible_until > now
    }


def _list_subscriptions(topic: str) -> list[SubscriptionItem]:
    unexpired = SubscriptionItem.expires_at > clock.now()
    return list(
        SubscriptionItem.query(SUBSCRIPTION_KEY_PREFIX + topic, filter_condition=unexpired, consistent_read=True)
    )
