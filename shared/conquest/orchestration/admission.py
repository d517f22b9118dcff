"""Admits new accounts. An invite-only site requires a table's, a club's or the operator's invitation link."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from conquest.core import aws, clock, entropy
from conquest.core.errors import RequestError
from conquest.core.invitations import is_valid_invitation
from conquest.core.model import Model
from conquest.core.settings import get_settings
from conquest.players import sign_up
from conquest.players.sessions import compute_digest
from conquest.store import clubs, operator_invitations, wars
from conquest.store.models.account import Account
from conquest.wars.club_guards import is_members_only

TOKEN_BYTES = 16
TOKEN_PATTERN = re.compile(r"#\w+=([\w-]+)", re.ASCII)
WAR_PATTERN = re.compile(r"/wars/([0-9a-f]{20})/")
CLUB_PATTERN = re.compile(r"/clubs/club/\?(?:[^#]*&)?id=(\w{1,64})", re.ASCII)


class OperatorInvitation(Model):
    link: str
    uses: int
    expires_at: int


def create_operator_invitation(use_count: int, valid_days: int) -> OperatorInvitation:
    token = entropy.draw_hex(TOKEN_BYTES, "operator_invitation")
    expires_at = clock.now() + valid_days * clock.DAY
    operator_invitations.save_invitation(compute_digest(token), use_count, expires_at)
    link = f"{aws.get_site_origin()}/account/#invite={token}"
    return OperatorInvitation(link=link, uses=use_count, expires_at=expires_at)


def sign_up_player(
    raw_name: str, link: str | None, client_address: str, idempotency_key: str | None
) -> tuple[Account, str]:
    """Returns the account and its session token. A retry with the same `idempotency_key` needs no invitation."""
    if idempotency_key and (earlier_result := sign_up.find_earlier_result(raw_name, idempotency_key)):
        return earlier_result
    with _require_invitation(link):
        return sign_up.create_account(raw_name, client_address, idempotency_key)


@contextmanager
def _require_invitation(link: str | None) -> Iterator[None]:
    """Wraps the creation of an account. If the block rejects the request, an operator's invitation keeps its use."""
    if not get_settings().invite_only:
        yield
        return
    if not link or not link.strip():
        raise RequestError("not_invited", "This site is by invitation. Ask a player or its operator for a link.")
    token = match[1] if (match := TOKEN_PATTERN.search(link)) else link.strip()
    if any(is_valid_invitation(token, expected) for expected in _list_current_tokens(link)):
        yield
        return
    if not operator_invitations.consume_use(compute_digest(token)):
        raise RequestError("not_invited", "This invitation is wrong, used or out of date. Ask for a new link.")
    try:
        yield
    except RequestError:
        operator_invitations.refund_use(compute_digest(token))
        raise


def _list_current_tokens(link: str) -> list[str]:
    """The tokens with which a newcomer can now join the table or club that `link` names."""
    if (match := CLUB_PATTERN.search(link)) and (club := clubs.find_club(match[1])):
        return [club.invitation]
    war = wars.find_war(match[1]) if (match := WAR_PATTERN.search(link)) else None
    if war is None or is_members_only(war):
        return []
    living_seats = [war.seats[seat] for seat in war.living_human_seats if war.status == "live"]
    is_waiting = war.status == "waiting"
    tokens = [war.lobby.invitation] if is_waiting else [seat.takeover_invitation for seat in living_seats]
    relay_tokens = [seat.relay.invitation for seat in (war.seats if is_waiting else living_seats) if seat.relay]
    return [token for token in (*tokens, *relay_tokens) if token]
