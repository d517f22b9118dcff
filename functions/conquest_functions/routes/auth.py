"""Routes for creating and deleting an account, signing in and signing out."""

from http import HTTPStatus
from typing import Annotated

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.orchestration.admission import sign_up_player
from conquest.players import email_addresses, recovery_codes
from conquest.players.sessions import Player
from conquest.players.sign_in import revoke_credential, sign_in_with_code, sign_out_everywhere
from conquest.user_data import export_and_delete
from conquest_functions.http.app import Salt, get_request_address, get_session, get_token
from conquest_functions.http.session_cookies import (
    build_session_response,
    require_active_account,
    require_browser_session,
)

router = APIGatewayHttpRouter()

TextInput = Annotated[str, Field(max_length=320)]


class NameRequest(Model):
    name: TextInput


class CreatePlayerRequest(NameRequest):
    invitation: Annotated[str, Field(max_length=2048)] | None = None
    """The whole invitation link of a table, a club or the operator. Only an invite-only site reads it."""
    key: Salt | None = None
    """A random, secret idempotency key. For ten minutes, a retry with it and the same name signs in again."""


class CodeRequest(Model):
    code: TextInput


class EmailAddressBody(Model):
    address: TextInput


class SignOutRequest(Model):
    everywhere: bool = False
    recovery_code: TextInput | None = None
    """The provisional recovery code that the player has saved."""


class CurrentPlayerResponse(Model):
    player: Player | None


@router.post("/api/players", summary="Take a name, and be signed in")
def create_player(body: CreatePlayerRequest) -> Response[CurrentPlayerResponse]:
    if session := get_session(router):
        # A new cookie would overwrite what may be the account's only credential.
        require_active_account(session.account)
        raise RequestError("signed_in", f"You are already signed in as {session.account.name}. Reload the page.")
    account, token = sign_up_player(body.name, body.invitation, get_request_address(router), body.key)
    return build_session_response(CurrentPlayerResponse(player=Player.from_account(account)), token)


@router.get("/api/me", summary="Who you are, if anyone")
def get_current_player() -> Response[CurrentPlayerResponse]:
    session = get_session(router)
    me = CurrentPlayerResponse(player=session.player if session else None)
    if session and session.credential.kind == "device":
        # Renews the cookie, so that it expires only after a period of inactivity.
        return build_session_response(me, get_token(router))
    return Response(HTTPStatus.OK.value, "application/json", me)


@router.delete("/api/me", summary="Delete your account")
def delete_account() -> Response[CurrentPlayerResponse]:
    export_and_delete.delete_account(require_browser_session(router).account.id)
    return build_session_response(CurrentPlayerResponse(player=None), None)


@router.post("/api/sign-in", summary="Sign in with a code from another device, a mailed code or a recovery code")
def sign_in(body: CodeRequest) -> Response[CurrentPlayerResponse]:
    account, token = sign_in_with_code(body.code, get_request_address(router))
    return build_session_response(CurrentPlayerResponse(player=Player.from_account(account)), token)


@router.post("/api/sign-in/mail", summary="Mail a sign-in code, if a player has confirmed this address")
def send_sign_in_code(body: EmailAddressBody) -> EmailAddressBody:
    email_addresses.send_sign_in_code(body.address, get_request_address(router))
    return body


@router.post("/api/sign-out", summary="Sign out here, or everywhere")
def sign_out(body: SignOutRequest) -> Response[CurrentPlayerResponse]:
    session = require_browser_session(router)
    if body.recovery_code is not None:
        recovery_codes.confirm_code(session.account.id, body.recovery_code, get_request_address(router))
    if body.everywhere:
        sign_out_everywhere(session.account.id)
    else:
        revoke_credential(session.account.id, session.credential.id)
    return build_session_response(CurrentPlayerResponse(player=None), None)
