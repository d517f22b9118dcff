"""A player can block another from the tables at which they sit, and from inviting or messaging them."""

from collections.abc import Iterable

from conquest.core import clock
from conquest.core.errors import NotFoundError, RequestError
from conquest.store import accounts, chat_users
from conquest.store.rate_limits import RateLimit

BLOCK_LIMIT = RateLimit("blocks in a day", 50, clock.DAY)


def block_player(player: str, other: str) -> None:
    """Idempotent. `other` keeps any seat that they already have."""
    if other == player:
        raise RequestError("own_name", "You cannot block yourself.")
    if accounts.find_account(other) is None:
        raise NotFoundError("no_such_player", "There is no such player.")
    if not chat_users.has_blocked(player, other):
        BLOCK_LIMIT.consume_quota(player)
        chat_users.save_block(player, other)


def load_blocked_names(player: str) -> dict[str, str]:
    """Returns the current name of each player whom `player` has blocked, by id. Deleted accounts are omitted."""
    blocked_accounts = accounts.find_accounts(chat_users.list_blocked_players(player))
    return {other: account.name for other, account in sorted(blocked_accounts.items()) if account.status != "leaving"}


def is_blocked_by_any(player: str, others: Iterable[str | None]) -> bool:
    return any(chat_users.has_blocked(other, player) for other in others if other)


def is_either_blocked(player: str, other: str) -> bool:
    """If true, neither player may be sent an invitation from the other."""
    return chat_users.has_blocked(player, other) or chat_users.has_blocked(other, player)


def require_not_blocked(player: str, seated_players: Iterable[str | None]) -> None:
    """The error does not say which of `seated_players` has blocked `player`."""
    if is_blocked_by_any(player, seated_players):
        raise RequestError("blocked", "You cannot take a seat at this table.")
