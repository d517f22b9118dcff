"""Web Push: encrypts a message, signs the request and classifies the response."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from typing import Literal

import requests
from aws_lambda_powertools import Logger
from py_vapid import Vapid

from conquest.alerts import endpoint_allowlist, vapid_keys
from conquest.core import aws, clock
from conquest.store.models.alerts import Subscription

TIMEOUT_SECONDS = 3
TOKEN_REFRESH_SECONDS = 6 * clock.HOUR
MAX_TTL_SECONDS = 7 * clock.DAY

DeliveryOutcome = Literal["sent", "gone", "refused", "later"]

logger = Logger(child=True)


@dataclass(frozen=True)
class PushRequest:
    endpoint: str
    headers: dict[str, str]
    body: bytes


Transport = Callable[[PushRequest], int]
"""Returns the HTTP status code. Raises OSError if there is no response."""


def send_http_request(request: PushRequest) -> int:
    response = requests.post(
        request.endpoint, data=request.body, headers=request.headers, timeout=TIMEOUT_SECONDS, allow_redirects=False
    )
    return response.status_code


_transport: Transport = send_http_request


def set_transport(transport: Transport) -> None:
    """The local runtime and the tests inject a `transport` that makes no network request."""
    global _transport
    _transport = transport


def send_push(subscription: Subscription, message: Mapping[str, str], topic: str, ttl_seconds: int) -> DeliveryOutcome:
    """The service stores `message` for `ttl_seconds`, or until another with the same `topic` replaces it."""
    from pywebpush import WebPusher  # Deferred: it imports aiohttp, which takes over 100 ms.

    service = endpoint_allowlist.find_service_origin(subscription.endpoint)
    if service is None:
        return "gone"
    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": subscription.model_dump(include={"p256dh", "auth"})})
    headers = {
        "Authorization": _build_authorization_header(
            service, aws.get_site_origin(), clock.now() // TOKEN_REFRESH_SECONDS
        ),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(1, min(ttl_seconds, MAX_TTL_SECONDS))),
        "Urgency": "high",
    }
    # FCM stores only four topics for an offline device, and would discard the alerts of a player's other wars.
    if service.removeprefix("https://") not in endpoint_allowlist.FCM_HOSTS:
        headers["Topic"] = topic
    body = pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"]
    try:
        status = _transport(PushRequest(subscription.endpoint, headers, body))
    except OSError as error:
        # The exception's message would contain the endpoint, which is a secret.
        logger.warning("A push service did not answer", service=service, error=type(error).__name__)
        return "later"
    if status < HTTPStatus.MULTIPLE_CHOICES:
        return "sent"
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return "gone"
    logger.warning("A push service rejected an alert", service=service, status=status)
    return "later" if status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500 else "refused"


@lru_cache(maxsize=32)
def _build_authorization_header(service: str, site: str, period: int) -> str:
    """Cached for each `service` and `period`, because Apple asks senders not to sign a new token for every push."""
    # Strict mode would reject a `site` with a port, as on a home network.
    vapid = Vapid(vapid_keys.load_private_key(), conf={"no-strict": True})
    header: str = vapid.sign({"aud": service, "sub": site, "exp": (period + 2) * TOKEN_REFRESH_SECONDS})[
        "Authorization"
    ]
    return header
