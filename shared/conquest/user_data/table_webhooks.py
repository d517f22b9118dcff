"""Exports and removes the webhooks that a player set on tables. Their URLs are secrets, and are not exported."""

from collections.abc import Sequence

from conquest.store.models.war import War
from conquest.user_data.war_seats import list_war_ids
from conquest.wars.table_webhooks import find_table_webhook_by, remove_table_webhook_by


def export_table_webhooks(player: str, wars: Sequence[War]) -> list[dict[str, object]]:
    return [
        {"war": war.id, "service": webhook.service, "created_at": webhook.created_at}
        for war in wars
        if (webhook := find_table_webhook_by(war.id, player))
    ]


def remove_table_webhooks(player: str) -> None:
    for war_id in list_war_ids(player):
        remove_table_webhook_by(war_id, player)
