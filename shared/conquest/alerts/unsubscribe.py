"""Unsubscribe links for alert emails. Each has a signed token that needs no session and authorizes nothing else."""

import hmac

from conquest.core import aws
from conquest.core.signing import sign_message

PATH = "/api/alerts/unsubscribe"
SIGNATURE_LENGTH = 32


def build_url(player: str) -> str:
    return f"{aws.get_site_origin()}{PATH}?token={_sign_token(player)}"


def verify_token(token: str) -> str | None:
    player = token.partition(".")[0]
    return player if hmac.compare_digest(token.encode(), _sign_token(player).encode()) else None


def _sign_token(player: str) -> str:
    return f"{player}.{sign_message('unsubscribe', player)[:SIGNATURE_LENGTH]}"
