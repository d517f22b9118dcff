"""The account job, which propagates a rename, a vacation or a deletion to all of a player's data."""

from conquest.core import queues
from conquest.core.errors import RequestError
from conquest.core.isolation import Isolator
from conquest.players.accounts import republish_player_pages
from conquest.store import accounts
from conquest.store.models.account import Account
from conquest.user_data import war_seats
from conquest.user_data.registry import USER_DATA_HANDLERS
from conquest.wars.vacations import propagate_vacation

MAX_INLINE_WAR_COUNT = 10
"""Each war takes about a dozen storage calls, so hundreds of wars would exceed the request timeout."""
INLINE_JOB_RETRY_SECONDS = 60


class AccountJobError(RuntimeError):
    """A part of the job failed. That part's own exception has been logged."""


def start_job(player: str) -> None:
    """Runs a small job inline. It is also enqueued with a delay, so that an interrupted run is completed."""
    is_small = len(war_seats.list_war_ids(player)) <= MAX_INLINE_WAR_COUNT
    queues.enqueue_account_job(player, delay_seconds=INLINE_JOB_RETRY_SECONDS if is_small else 0)
    if is_small:
        _run_isolated(player)


def run_job(player: str) -> None:
    """Raises AccountJobError if any part failed, so that the queue delivers the message again."""
    if failed_parts := _run_isolated(player):
        raise AccountJobError(f"The account job for player {player} failed in: {', '.join(failed_parts)}")


def _run_isolated(player: str) -> list[str]:
    """Idempotent. Repeats if the account changed during the run. Returns the names of the failed parts."""
    propagated, isolator = None, Isolator(player)
    while (account := accounts.find_account(player)) and (account.name, account.status, account.vacation) != propagated:
        propagated = account.name, account.status, account.vacation
        with isolator.isolate("profile"):
            republish_player_pages(account)
        if account.status == "leaving":
            _delete_user_data(account, isolator)
        else:
            _propagate_name(account, isolator)
            with isolator.isolate("vacation"):
                propagate_vacation(account)
    return isolator.failed_parts


def _propagate_name(account: Account, isolator: Isolator) -> None:
    for name, handler in USER_DATA_HANDLERS.items():
        if handler.rename:
            with isolator.isolate(name):
                handler.rename(account.id, account.name)


def _delete_user_data(account: Account, isolator: Isolator) -> None:
    """The account is erased last, and only if every other part succeeded, because a retry needs it."""
    skipped_parts: list[str] = []
    for name, handler in USER_DATA_HANDLERS.items():
        if handler.erase_after in (*isolator.failed_parts, *skipped_parts):
            skipped_parts.append(name)
        elif handler.erase:
            with isolator.isolate(name, propagate=(RequestError,)):
                handler.erase(account.id)
    if not isolator.failed_parts:
        accounts.delete_account(account)
