"""Checks a request's origin and body before it is routed."""

import base64

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2
from pydantic_core import from_json

from conquest.core import aws
from conquest.core.errors import InvalidRequestError, RequestError

UNSUBSCRIBE_PATH = "/api/alerts/unsubscribe"
"""Exempt from the origin and JSON checks: mail clients post to it from their own origin, authorized by a token."""
MAX_BODY_BYTES = 64 * 1024
MAX_SANDBOX_BODY_BYTES = 256 * 1024
"""A sandbox request holds a whole position."""


def require_own_origin(request: APIGatewayProxyEventV2) -> None:
    """Prevents CSRF. Browsers send `Origin` on every write, so a request without it has no victim's cookie."""
    origin = request.headers.get("origin")
    is_cookie_write = request.http_method not in ("GET", "HEAD") and request.path != UNSUBSCRIBE_PATH
    if is_cookie_write and origin is not None and origin != aws.get_site_origin():
        raise RequestError("foreign_origin", "This request came from another site.")


def validate_body(request: APIGatewayProxyEventV2) -> None:
    text = request.body or ""
    body = base64.b64decode(text) if request.is_base64_encoded else text.encode(errors="surrogatepass")
    max_bytes = MAX_SANDBOX_BODY_BYTES if request.path.startswith("/api/sandbox/") else MAX_BODY_BYTES
    if len(body) > max_bytes:
        raise InvalidRequestError("too_large", f"A request can hold {max_bytes // 1024} KB at most.")
    if body and request.path != UNSUBSCRIBE_PATH:
        try:
            # Stricter than the framework's parser: it bounds nesting, and refuses NaN and lone surrogates.
            from_json(body, allow_inf_nan=False)
        except ValueError as error:
            raise InvalidRequestError("malformed", f"The body is not JSON: {error}.") from None
