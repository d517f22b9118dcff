"""Lists all data stored about a player outside the account. A feature that stores more adds a handler here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conquest.alerts import preferences
from conquest.daily.service import RECORDS
from conquest.store import alerts, chat_users, daily_bonuses, predictions, presets
from conquest.store.models.war import War
from conquest.user_data import chat as chat_data
from conquest.user_data import drafts, war_exports, war_seats
from conquest.user_data.clubs import delete_club_data, export_clubs, rename_in_clubs
from conquest.user_data.private_messages import export_messages
from conquest.user_data.table_webhooks import export_table_webhooks, remove_table_webhooks


@dataclass(frozen=True)
class WarExporter:
    """An exporter that also takes the player's wars, which are loaded once for the whole export."""

    export: Callable[[str, Sequence[War]], object]


@dataclass(frozen=True)
class UserDataHandler:
    export: Callable[[str], object] | WarExporter
    """Takes a player id, and returns a value that pydantic can serialize as JSON."""
    erase: Callable[[str], None] | None = None
    """Takes a player id. Must be idempotent. None if another handler erases the same items."""
    rename: Callable[[str, str], None] | None = None
    """Takes a player id and the new name. Must be idempotent. None if the data has no copy of the name."""
    erase_after: str | None = None
    """The handler whose erasure must succeed first."""


# Erased and renamed in this order.
USER_DATA_HANDLERS = {
    "drafts": UserDataHandler(WarExporter(drafts.export_drafts), drafts.delete_drafts),
    "table_webhooks": UserDataHandler(WarExporter(export_table_webhooks), remove_table_webhooks, erase_after="drafts"),
    "wars": UserDataHandler(
        WarExporter(war_exports.export_seats),
        war_seats.remove_from_wars,
        war_seats.rename_in_wars,
        erase_after="table_webhooks",
    ),
    "former_seats": UserDataHandler(WarExporter(war_exports.export_former_seats)),
    "shared_seats": UserDataHandler(WarExporter(war_exports.export_shared_seats)),
    "predictions": UserDataHandler(predictions.list_player_predictions, predictions.delete_player_data),
    "votes": UserDataHandler(WarExporter(war_exports.export_votes)),
    "clubs": UserDataHandler(export_clubs, delete_club_data, rename_in_clubs),
    "table_talk": UserDataHandler(
        chat_data.export_chat, chat_data.delete_chat_data, chat_data.rename_in_rooms, erase_after="wars"
    ),
    "private_messages": UserDataHandler(export_messages),
    "blocked": UserDataHandler(chat_users.list_blocked_players),
    "mentions": UserDataHandler(chat_data.export_mentions),
    "alerts": UserDataHandler(preferences.export_preferences, alerts.delete_player_data),
    "presets": UserDataHandler(presets.list_presets, presets.delete_player_data),
    "daily_games": UserDataHandler(RECORDS.list_records, RECORDS.delete_player_data),
    "bonuses_earned": UserDataHandler(
        lambda player: daily_bonuses.load_latest_wins([player]).get(player, {}), daily_bonuses.delete_player_data
    ),
    "bonus_history": UserDataHandler(lambda player: daily_bonuses.load_win_times([player]).get(player, {})),
}
