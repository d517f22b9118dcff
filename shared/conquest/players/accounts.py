"""Finds and updates accounts."""

from collections.abc import Callable

from conquest.core.errors import NotFoundError, RequestError
from conquest.players import name_validation
from conquest.publish.profiles import publish_profile
from conquest.publish.seasons import publish_standings
from conquest.store import accounts
from conquest.store.models.account import Account
from conquest.store.retry import retry_on_conflict


class NameTakenError(RequestError):
    def __init__(self) -> None:
        super().__init__("name_taken", "That name, or one that looks like it, is taken. Try another.")


def find_by_name(name: str) -> Account | None:
    """Returns the account whose name equals `name` or is confusable with it."""
    return next(filter(None, map(accounts.find_by_name_key, name_validation.compute_name_keys(name))), None)


def load_account(player: str) -> Account:
    account = accounts.find_account(player)
    if account is None:
        raise NotFoundError("no_such_player", "There is no such player.")
    return account


@retry_on_conflict
def update_account(player: str, change: Callable[[Account], Account]) -> Account:
    """Applies `change` to the current account. `change` may be called more than once, and may raise RequestError."""
    account = load_account(player)
    changed = change(account)
    return account if changed == account else accounts.save_account(account, changed)


def republish_player_pages(account: Account) -> None:
    """Republishes the player's profile and the season standings that list them."""
    publish_profile(account)
    for entry in account.entries:
        publish_standings(entry.game, entry.season, [account.id])


def apply_name(account: Account, name: str) -> Account:
    name_keys = name_validation.compute_name_keys(name)
    if any(owner and owner.id != account.id for owner in map(accounts.find_by_name_key, name_keys)):
        raise NameTakenError
    return account.copy_with(name=name, name_keys=name_keys)
