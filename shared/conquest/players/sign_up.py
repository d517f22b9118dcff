"""Creates an account. With an idempotency key its id and first token are derived, so a retry gets the same ones."""

from conquest.core import clock, entropy
from conquest.core.signing import sign_message
from conquest.players import name_validation, sessions
from conquest.players.accounts import NameTakenError, apply_name
from conquest.store import accounts
from conquest.store.models.account import Account
from conquest.store.rate_limits import RateLimit
from conquest.store.retry import retry_on_conflict

NEW_ACCOUNT_LIMIT = RateLimit("new accounts from this address", 60, clock.HOUR)
RETRY_WINDOW_SECONDS = 10 * clock.MINUTE
"""Short, because during it the name and the key are enough to sign in."""


def create_account(raw_name: str, client_address: str, idempotency_key: str | None = None) -> tuple[Account, str]:
    """Returns the account and the session token of its first device."""
    name = name_validation.validate_name(raw_name)
    if idempotency_key:
        token = _derive_token(name, idempotency_key)
    else:
        token = sessions.generate_token(entropy.draw_hex(sessions.ID_BYTES, "player_id", name))
    account = Account(
        id=sessions.get_player_id(token),
        name=name,
        name_keys=[],
        joined_at=clock.now(),
        credentials=[sessions.build_credential(token, "device")],
    )
    return _insert_account(account, token, client_address), token


def find_earlier_result(raw_name: str, idempotency_key: str) -> tuple[Account, str] | None:
    """Returns what `create_account` returned for these arguments, within RETRY_WINDOW_SECONDS of that call."""
    token = _derive_token(name_validation.validate_name(raw_name), idempotency_key)
    account = _find_new_account(token)
    return (account, token) if account else None


def _derive_token(name: str, idempotency_key: str) -> str:
    """Signed, so that a weak key does not make the token guessable."""
    signature = sign_message("sign_up", f"{idempotency_key}:{name}")
    id_length = 2 * sessions.ID_BYTES
    return f"{signature[:id_length]}.{signature[id_length:][: 2 * sessions.SECRET_BYTES]}"


def _find_new_account(token: str) -> Account | None:
    session = sessions.find_session(token)
    if session is None or session.player is None:
        return None
    return session.account if clock.now() < session.account.joined_at + RETRY_WINDOW_SECONDS else None


@retry_on_conflict
def _insert_account(account: Account, token: str, client_address: str) -> Account:
    # If the response to a write is lost, the SDK retries the write, which then fails its own condition.
    if accounts.find_account(account.id):
        if stored := _find_new_account(token):
            return stored
        raise NameTakenError
    named = apply_name(account, account.name)
    NEW_ACCOUNT_LIMIT.consume_quota(client_address)
    return accounts.save_account(None, named)
