"""Codes that a player types. An account stores one for each purpose, so a new code invalidates the previous one."""

import secrets
import textwrap
import unicodedata

from conquest.core import clock
from conquest.core.errors import InvalidRequestError, RequestError
from conquest.players.accounts import update_account
from conquest.players.sessions import compute_digest
from conquest.store.models.account import Account, CodePurpose, OneTimeCode
from conquest.store.rate_limits import RateLimit

# Crockford's base 32, which has no letter that can be mistaken for another.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CONFUSABLE_TRANSLATION = str.maketrans("OIL", "011")
SHORT_CODE_LENGTH, LONG_CODE_LENGTH, GROUP_LENGTH = 8, 20, 4
LIFETIME_SECONDS: dict[CodePurpose, int] = {
    "device": 10 * clock.MINUTE,
    "mail": 30 * clock.MINUTE,
    "confirmation": 30 * clock.MINUTE,
}

ATTEMPT_LIMIT = RateLimit("codes tried from this address", 60, 10 * clock.MINUTE)


def issue_code(player: str, purpose: CodePurpose) -> str:
    display_code, stored = generate_code(purpose)
    update_account(player, lambda account: set_code(account, purpose, stored))
    return display_code


def generate_code(purpose: CodePurpose) -> tuple[str, OneTimeCode]:
    """Returns the code to display and the digest to store. Only a code that expires is short."""
    lifetime = LIFETIME_SECONDS.get(purpose)
    expires_at = clock.now() + lifetime if lifetime else None
    code = "".join(secrets.choice(ALPHABET) for _ in range(SHORT_CODE_LENGTH if lifetime else LONG_CODE_LENGTH))
    return "-".join(textwrap.wrap(code, GROUP_LENGTH)), OneTimeCode(digest=compute_digest(code), expires_at=expires_at)


def hash_attempted_code(raw_text: str, client_address: str) -> str:
    """Returns the digest of `raw_text`, ignoring case, spaces and dashes. Charges ATTEMPT_LIMIT to `client_address`."""
    code = (
        "".join(filter(str.isalnum, unicodedata.normalize("NFKC", raw_text))).upper().translate(CONFUSABLE_TRANSLATION)
    )
    if len(code) not in (SHORT_CODE_LENGTH, LONG_CODE_LENGTH):
        raise InvalidRequestError(
            "code_length",
            f"A code has {SHORT_CODE_LENGTH} letters and digits, and a recovery code {LONG_CODE_LENGTH}. "
            f"This has {len(code)}.",
        )
    ATTEMPT_LIMIT.consume_quota(client_address)
    return compute_digest(code)


def require_valid_code(account: Account, digest: str, *purposes: CodePurpose) -> CodePurpose:
    """Returns the first of `purposes` whose unexpired code matches `digest`. Raises RequestError if there is none."""
    for purpose in purposes:
        code = account.codes.get(purpose)
        if code and code.digest == digest and (code.expires_at is None or clock.now() < code.expires_at):
            return purpose
    raise build_wrong_code_error()


def build_wrong_code_error() -> RequestError:
    return RequestError("wrong_code", "That code is wrong, used or out of date. Check it, or ask for a new one.")


def set_code(account: Account, purpose: CodePurpose, code: OneTimeCode) -> Account:
    return account.copy_with(codes={**account.codes, purpose: code})


def remove_codes(account: Account, *purposes: CodePurpose) -> Account:
    return account.copy_with(
        codes={purpose: code for purpose, code in account.codes.items() if purpose not in purposes}
    )
