"""Personal API tokens, which let a program play as their owner."""

from conquest.core.errors import RequestError
from conquest.players.accounts import update_account
from conquest.players.sessions import create_credential
from conquest.store.models.account import Account, Credential

MAX_TOKEN_COUNT = 10


def create_token(player: str, label: str) -> tuple[Credential, str]:
    credential, token = create_credential(player, "api", label)

    def add_credential(account: Account) -> Account:
        if credential in account.credentials:
            return account
        if len(account.list_credentials("api")) >= MAX_TOKEN_COUNT:
            raise RequestError("too_many_tokens", f"You can have {MAX_TOKEN_COUNT} tokens. Revoke one first.")
        return account.copy_with(credentials=[*account.credentials, credential])

    update_account(player, add_credential)
    return credential, token
