"""Session cookies, and the guards of routes that need a browser session and not an API token."""

from functools import partial
from http import HTTPStatus
from typing import TypeVar

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.api_gateway import BaseRouter
from aws_lambda_powertools.shared.cookies import Cookie, SameSite

from conquest.core import aws, clock
from conquest.core.errors import NotSignedInError, RequestError
from conquest.players.sessions import Session, get_player_id
from conquest.store.models.account import Account, AccountStatus
from conquest_functions.http.app import SESSION_COOKIE, get_session

# The maximum that browsers allow.
COOKIE_MAX_AGE_SECONDS = 400 * clock.DAY
PLAYER_COOKIE = "player"
"""The player's public id. Scripts can read it, so a page identifies a spectator without an API request."""
INACTIVE_ACCOUNT_MESSAGES: dict[AccountStatus, str] = {
    "banned": "This account has been banned from the site.",
    "leaving": "This account is being deleted. Finish deleting it on the Account page.",
}

Body = TypeVar("Body")


def build_session_response(body: Body, token: str | None) -> Response[Body]:
    """Returns a response that sets the session cookies to `token`, or clears them if `token` is None."""
    secure = aws.get_site_origin().startswith("https:")
    build_cookie = partial(
        Cookie, path="/", secure=secure, same_site=SameSite.LAX_MODE, max_age=COOKIE_MAX_AGE_SECONDS if token else -1
    )
    cookies = [
        build_cookie(SESSION_COOKIE, token or "", http_only=True),
        build_cookie(PLAYER_COOKIE, get_player_id(token or "")),
    ]
    return Response(HTTPStatus.OK.value, "application/json", body, cookies=cookies)


def require_browser_session(router: BaseRouter) -> Session:
    """Accepts an account of any status, because a banned player may still export, sign out and delete."""
    session = get_session(router)
    if session is None:
        raise NotSignedInError("not_signed_in", "Sign in first.")
    if session.credential.kind != "device":
        raise RequestError("token_not_enough", "An API token can play, but cannot manage the account. Use the site.")
    return session


def require_account_owner(router: BaseRouter) -> str:
    """Returns the player id. Requires a browser session and an active account."""
    account = require_browser_session(router).account
    require_active_account(account)
    return account.id


def require_active_account(account: Account) -> None:
    if account.status in INACTIVE_ACCOUNT_MESSAGES:
        raise RequestError(account.status, INACTIVE_ACCOUNT_MESSAGES[account.status])
