"""Signing in with a code, and signing out."""

from conquest.players import one_time_codes, recovery_codes
from conquest.players.accounts import update_account
from conquest.players.sessions import create_credential
from conquest.store import accounts
from conquest.store.models.account import Account, Credential

MAX_DEVICE_COUNT = 20


def sign_in_with_code(raw_code: str, client_address: str) -> tuple[Account, str]:
    """Returns the account and the new device's token. Every code except the recovery code is single-use."""
    digest = one_time_codes.hash_attempted_code(raw_code, client_address)
    owner = accounts.find_by_code(digest)
    if owner is None:
        raise one_time_codes.build_wrong_code_error()
    credential, token = create_credential(owner.id, "device")

    def redeem_code(account: Account) -> Account:
        if credential in account.credentials:
            return account
        purpose = one_time_codes.require_valid_code(account, digest, "device", "mail", "recovery")
        account = (
            recovery_codes.mark_confirmed(account)
            if purpose == "recovery"
            else one_time_codes.remove_codes(account, purpose)
        )
        return _add_device(account, credential)

    return update_account(owner.id, redeem_code), token


def revoke_credential(player: str, credential_id: str) -> Account:
    return update_account(
        player,
        lambda account: account.copy_with(
            credentials=[credential for credential in account.credentials if credential.id != credential_id]
        ),
    )


def sign_out_everywhere(player: str) -> None:
    """Revokes every session, API token and short code. The recovery code and the email address stay valid."""
    update_account(
        player,
        lambda account: one_time_codes.remove_codes(account, *one_time_codes.LIFETIME_SECONDS).copy_with(
            credentials=[]
        ),
    )


def _add_device(account: Account, credential: Credential) -> Account:
    """Above MAX_DEVICE_COUNT, the oldest device is signed out."""
    devices = [*account.list_credentials("device"), credential]
    return account.copy_with(credentials=[*devices[-MAX_DEVICE_COUNT:], *account.list_credentials("api")])
