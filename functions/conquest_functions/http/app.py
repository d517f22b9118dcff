"""Runs a request through the routes, and identifies its caller."""

import os
import re
import secrets
from collections.abc import Mapping
from ipaddress import ip_address, ip_network
from typing import Annotated, Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.api_gateway import BaseRouter
from aws_lambda_powertools.event_handler.middlewares import NextMiddleware
from aws_lambda_powertools.event_handler.openapi.params import Path
from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import StringConstraints

from conquest.core.errors import NotSignedInError, RequestError
from conquest.core.logs import log_context
from conquest.engine.dice import SALT_BYTES
from conquest.players.sessions import Player, Session, find_session
from conquest_functions.http.compression import accepts_gzip, compress_response
from conquest_functions.http.errors import build_internal_error, handle_request_error, register_error_handlers
from conquest_functions.http.rate_limits import charge_request
from conquest_functions.http.resolver import ThreadSafeResolver
from conquest_functions.http.validation import require_own_origin, validate_body

SESSION_COOKIE = "session"
WAR_PATH_PATTERN = re.compile(r"/api/wars/([0-9a-f]{20})/")

WarId = Annotated[str, Path(pattern=r"^[0-9a-f]{20}$")]
Salt = Annotated[str, StringConstraints(pattern=f"^[0-9a-fA-F]{{{2 * SALT_BYTES}}}$", to_lower=True)]

logger = Logger()
SESSION_EVENT_KEY = "conquest.session"
"""The session is stored on the event: a router included in two resolvers shares only the last one's context."""


def create_app() -> APIGatewayHttpResolver:
    app = ThreadSafeResolver(enable_validation=True)
    app.use([_authenticate_and_rate_limit])
    register_error_handlers(app)
    return app


def handle_request(app: APIGatewayHttpResolver, event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    request = APIGatewayProxyEventV2(event)
    with log_context(war=_find_war_id(request.path)):
        try:
            require_own_origin(request)
            validate_body(request)
            # Otherwise the framework would select a parser by this header, and parse a body that was not validated.
            response = app.resolve(
                event | {"headers": {**request.headers, "content-type": "application/json"}}, context
            )
        except RequestError as error:
            response = _serialize_response(handle_request_error(error))
        except Exception:
            logger.exception("Unhandled exception in a route")
            response = _serialize_response(build_internal_error(context.aws_request_id))
    response["headers"].setdefault("Cache-Control", "no-store")
    return compress_response(response) if accepts_gzip(request) else response


def _authenticate_and_rate_limit(app: APIGatewayHttpResolver, next_middleware: NextMiddleware) -> Response[Any]:
    """Reads the session once for the request, and applies the route's rate limit."""
    session = find_session(get_token(app) or "")
    app.current_event.raw_event[SESSION_EVENT_KEY] = session
    route = app.context["_route"]
    caller = session.account.id if session else get_request_address(app)
    # Without a session there is no seat, so all wars share one count.
    charge_request(f"{route.method} {route.path}", caller, _find_war_id(app.current_event.path) if session else None)
    return next_middleware(app)


def _find_war_id(path: str) -> str | None:
    match = WAR_PATH_PATTERN.match(path)
    return match[1] if match else None


def get_token(router: BaseRouter) -> str | None:
    """Returns the bearer token of an API client, or else the session cookie of a browser."""
    request = router.current_event
    if has_bearer_token(router):
        return str(request.headers["authorization"]).partition(" ")[2].strip()
    return find_session_cookie(request.get("cookies") or [])


def has_bearer_token(router: BaseRouter) -> bool:
    return str(router.current_event.headers.get("authorization", "")).partition(" ")[0].lower() == "bearer"


def find_session_cookie(cookies: list[str]) -> str | None:
    prefix = f"{SESSION_COOKIE}="
    return next((cookie.strip().removeprefix(prefix) for cookie in cookies if cookie.strip().startswith(prefix)), None)


def get_session(router: BaseRouter) -> Session | None:
    session: Session | None = router.current_event.raw_event[SESSION_EVENT_KEY]
    return session


def get_optional_player(router: BaseRouter) -> Player | None:
    session = get_session(router)
    return session.player if session else None


def get_optional_player_id(router: BaseRouter) -> str | None:
    player = get_optional_player(router)
    return player.id if player else None


def require_player(router: BaseRouter) -> Player:
    player = get_optional_player(router)
    if player is None:
        raise NotSignedInError("not_signed_in", "Take a name first.")
    return player


def get_request_address(router: BaseRouter) -> str:
    request = router.current_event
    return get_client_address(request.headers, request["requestContext"]["http"]["sourceIp"])


def get_client_address(headers: Mapping[str, str], source_ip: str) -> str:
    """The API can be called without CloudFront, so the viewer header is trusted only with the origin secret."""
    viewer_address = headers.get("cloudfront-viewer-address")
    origin_secret = headers.get("x-origin-secret", "")
    if (
        viewer_address
        and origin_secret
        and secrets.compare_digest(origin_secret.encode(), os.environ["ORIGIN_SECRET"].encode())
    ):
        return _normalize_address(viewer_address.rpartition(":")[0])
    return _normalize_address(source_ip)


def _normalize_address(address: str) -> str:
    """Maps an IPv6 address to its /64 network, which is the usual allocation to one customer."""
    host = ip_address(address.strip("[]"))
    return str(host) if host.version == 4 else str(ip_network((host, 64), strict=False))


def _serialize_response(response: Response[str]) -> dict[str, Any]:
    return {"statusCode": response.status_code, "headers": response.headers, "body": response.body}
