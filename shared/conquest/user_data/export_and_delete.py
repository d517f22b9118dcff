"""Exports a player's data, and deletes an account."""

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from conquest.players.accounts import update_account
from conquest.store import wars
from conquest.store.models.account import Account
from conquest.user_data import jobs, war_seats
from conquest.user_data.registry import USER_DATA_HANDLERS, WarExporter

SECRET_FIELDS = {"credentials": {"__all__": {"digest"}}, "codes": {"__all__": {"digest"}}}


def export_user_data(account: Account) -> dict[str, JsonValue]:
    player, user_data = account.id, {}
    player_wars = wars.load_wars(war_seats.list_war_ids(player))
    for name, handler in USER_DATA_HANDLERS.items():
        exporter = handler.export
        exported = exporter.export(player, player_wars) if isinstance(exporter, WarExporter) else exporter(player)
        user_data[name] = to_jsonable_python(exported)
    return {"account": account.model_dump(mode="json", exclude=SECRET_FIELDS), **user_data}


def delete_account(player: str) -> None:
    """Deactivates the account immediately, then starts the job that deletes its data."""
    update_account(player, lambda account: account.copy_with(status="leaving"))
    jobs.start_job(player)
