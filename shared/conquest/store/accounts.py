"""Stores accounts, and the lookup items that are derived from an account and written in the same transaction."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from pynamodb.attributes import NumberAttribute, UnicodeAttribute
from pynamodb.transactions import TransactWrite

from conquest.core import clock
from conquest.core.scalar_types import Timestamp
from conquest.store.base import (
    CompressedJsonAttribute,
    ConditionFailedError,
    Item,
    ScanCursor,
    translate_write_errors,
    write_transaction,
)
from conquest.store.models.account import Account
from conquest.store.scans import IdPage, scan_id_page

ACCOUNT_SORT_KEY = "ACCOUNT"
OWNER_SORT_KEY = "OWNER"
PLAYER_KEY_PREFIX = "PLAYER#"


class AccountItem(Item):
    account = CompressedJsonAttribute(Account)
    version = NumberAttribute()


class ClaimItem(Item):
    """Maps a unique name, code or email address to its player."""

    player = UnicodeAttribute()


def find_account(player: str) -> Account | None:
    item = AccountItem.find(PLAYER_KEY_PREFIX + player, ACCOUNT_SORT_KEY)
    return item.account if item else None


def find_accounts(players: Iterable[str]) -> dict[str, Account]:
    items = AccountItem.batch_get(
        {(PLAYER_KEY_PREFIX + player, ACCOUNT_SORT_KEY) for player in players}, consistent_read=True
    )
    return {item.account.id: item.account for item in items}


def scan_player_ids(cursor: ScanCursor | None) -> IdPage:
    return scan_id_page(PLAYER_KEY_PREFIX, Item.sk == ACCOUNT_SORT_KEY, cursor)


def find_by_name_key(name_key: str) -> Account | None:
    return _find_owner(_build_name_key(name_key))


def find_by_code(digest: str) -> Account | None:
    return _find_owner(_build_code_key(digest))


def find_by_address(address: str) -> Account | None:
    return _find_owner(_build_address_key(address))


def list_leaders(game: str, season: str, limit: int) -> list[str]:
    """Returns the ids of up to `limit` players with the most credits. Eventually consistent."""
    items = Item.listing.query(_build_season_key(game, season), scan_index_forward=False, limit=limit)
    return [item.pk.removeprefix(PLAYER_KEY_PREFIX) for item in items]


def get_next_version(version: int) -> int:
    """At least the current time, so that after a restore a new version still exceeds that of the published page."""
    return max(version + 1, clock.now())


def save_account(before: Account | None, after: Account) -> Account:
    """Raises ConditionFailedError if the stored account is not `before`, or another player owns a claim of `after`."""
    with write_transaction() as writes:
        return add_to_transaction(writes, before, after)


def add_to_transaction(writes: TransactWrite, before: Account | None, after: Account) -> Account:
    after = after.copy_with(version=get_next_version(before.version if before else 0))
    unchanged = AccountItem.version == before.version if before else AccountItem.pk.does_not_exist()
    writes.save(
        AccountItem(PLAYER_KEY_PREFIX + after.id, ACCOUNT_SORT_KEY, account=after, version=after.version),
        condition=unchanged,
    )
    old_claims, new_claims = _get_claims(before) if before else {}, _get_claims(after)
    for key in new_claims.keys() - old_claims.keys():
        claim = ClaimItem(key, OWNER_SORT_KEY, player=after.id, expires_at=new_claims[key])
        writes.save(claim, condition=ClaimItem.pk.does_not_exist())
    for key in old_claims.keys() - new_claims.keys():
        writes.delete(ClaimItem(key, OWNER_SORT_KEY))
    for entry in after.entries:
        if before is None or entry not in before.entries:
            key, order = _build_season_key(entry.game, entry.season), f"{entry.credits:09}#{max(0, entry.rating):05}"
            writes.save(Item(PLAYER_KEY_PREFIX + after.id, key, list_key=key, list_order=order))
    return after


def delete_account(account: Account) -> None:
    """The account item is deleted last, because a retry after a partial failure needs it."""
    for entry in account.entries:
        Item(PLAYER_KEY_PREFIX + account.id, _build_season_key(entry.game, entry.season)).delete()
    for key in _get_claims(account):
        with suppress(ConditionFailedError), translate_write_errors():
            ClaimItem(key, OWNER_SORT_KEY).delete(ClaimItem.player == account.id)
    Item(PLAYER_KEY_PREFIX + account.id, ACCOUNT_SORT_KEY).delete()


def _get_claims(account: Account) -> dict[str, Timestamp | None]:
    """Returns the key and the expiry time of each of the account's ClaimItems."""
    claims = {_build_code_key(code.digest): code.expires_at for code in account.codes.values()}
    claims |= dict.fromkeys(map(_build_name_key, account.name_keys))
    if account.mailbox:
        claims[_build_address_key(account.mailbox.address)] = None
    return claims


def _find_owner(key: str) -> Account | None:
    claim = ClaimItem.find(key, OWNER_SORT_KEY)
    return find_account(claim.player) if claim else None


def _build_name_key(name_key: str) -> str:
    return f"NAME#{hashlib.sha256(name_key.encode()).hexdigest()}"


def _build_address_key(address: str) -> str:
    return f"ADDRESS#{hashlib.sha256(address.lower().encode()).hexdigest()}"


def _build_code_key(digest: str) -> str:
    return f"CODE#{digest}"


def _build_season_key(game: str, season: str) -> str:
    return f"SEASON#{game}#{season}"
