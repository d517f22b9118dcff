"""Renames a player, and starts the job that propagates the new name."""

from conquest.core import clock
from conquest.players import name_validation
from conquest.players.accounts import apply_name, load_account, update_account
from conquest.store.models.account import Account
from conquest.store.rate_limits import RateLimit
from conquest.user_data import jobs

RENAME_LIMIT = RateLimit("changes of name in a day", 5, clock.DAY)


def rename_player(player: str, raw_name: str) -> Account:
    """A request for the current name is not charged to RENAME_LIMIT."""
    name = name_validation.validate_name(raw_name)
    before = load_account(player)
    if apply_name(before, name).name != before.name:
        RENAME_LIMIT.consume_quota(player)
    account = update_account(player, lambda account: apply_name(account, name))
    jobs.start_job(player)
    return account
