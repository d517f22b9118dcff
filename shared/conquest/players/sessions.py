"""Authenticates tokens. A token has the form `PLAYER.SECRET`, so one read of the account verifies it."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from typing import Self

from conquest.core import clock, entropy
from conquest.core.model import Model
from conquest.store import accounts
from conquest.store.models.account import Account, Credential, CredentialKind

ID_BYTES = 8
SECRET_BYTES = 24
TOKEN_PATTERN = re.compile(rf"([0-9a-f]{{{2 * ID_BYTES}}})\.[0-9a-f]{{{2 * SECRET_BYTES}}}")


class Player(Model):
    id: str
    name: str

    @classmethod
    def from_account(cls, account: Account) -> Self:
        return cls(id=account.id, name=account.name)


@dataclass(frozen=True)
class Session:
    account: Account
    credential: Credential

    @property
    def player(self) -> Player | None:
        """None for a player who is banned, or whose account is being deleted."""
        return Player.from_account(self.account) if self.account.status == "active" else None


def find_session(token: str) -> Session | None:
    match = TOKEN_PATTERN.fullmatch(token)
    account = accounts.find_account(match[1]) if match else None
    if account is None:
        return None
    digest = compute_digest(token)
    matching = (credential for credential in account.credentials if secrets.compare_digest(credential.digest, digest))
    return next((Session(account, credential) for credential in matching), None)


def create_credential(player: str, kind: CredentialKind, label: str = "") -> tuple[Credential, str]:
    """Returns the credential to store and the token to give to the client."""
    token = generate_token(player)
    return build_credential(token, kind, label), token


def generate_token(player: str) -> str:
    return f"{player}.{entropy.draw_hex(SECRET_BYTES, 'token', player)}"


def get_player_id(token: str) -> str:
    return token.partition(".")[0]


def build_credential(token: str, kind: CredentialKind, label: str = "") -> Credential:
    return Credential(
        id=entropy.draw_hex(ID_BYTES, "credential_id", get_player_id(token)),
        kind=kind,
        digest=compute_digest(token),
        created_at=clock.now(),
        label=label,
    )


def compute_digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
