"""Provisional recovery codes. One signs in like any other, but is not assumed to be saved until it is confirmed."""

from conquest.core.errors import RequestError
from conquest.players import one_time_codes
from conquest.players.accounts import update_account
from conquest.store.models.account import Account


def has_confirmed_code(account: Account) -> bool:
    return "recovery" in account.codes and not account.codes["recovery"].provisional


def issue_provisional_code(player: str) -> str:
    """Replaces an earlier provisional code. Raises RequestError if the account has a confirmed one."""
    displayed, stored = one_time_codes.generate_code("recovery")

    def add_code(account: Account) -> Account:
        if has_confirmed_code(account):
            raise RequestError("has_recovery_code", "You already have a recovery code. Reload the page.")
        return one_time_codes.set_code(account, "recovery", stored.copy_with(provisional=True))

    update_account(player, add_code)
    return displayed


def confirm_code(player: str, raw_code: str, client_address: str) -> None:
    """Raises RequestError unless `raw_code` is the account's current recovery code."""
    digest = one_time_codes.hash_attempted_code(raw_code, client_address)

    def confirm_if_current(account: Account) -> Account:
        if "recovery" not in account.codes or account.codes["recovery"].digest != digest:
            raise RequestError("code_replaced", "This recovery code has been replaced. Cancel, and sign out again.")
        return mark_confirmed(account)

    update_account(player, confirm_if_current)


def mark_confirmed(account: Account) -> Account:
    return one_time_codes.set_code(account, "recovery", account.codes["recovery"].copy_with(provisional=False))
