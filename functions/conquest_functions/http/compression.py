"""Compresses responses with gzip."""

import base64
import gzip
from typing import Any

from aws_lambda_powertools.utilities.data_classes import APIGatewayProxyEventV2

MIN_GZIP_BYTES = 1000


def accepts_gzip(request: APIGatewayProxyEventV2) -> bool:
    return "gzip" in (coding.strip() for coding in request.headers.get("accept-encoding", "").lower().split(","))


def compress_response(response: dict[str, Any]) -> dict[str, Any]:
    """An HTTP API compresses nothing, and neither does CloudFront under the policy that disables caching."""
    if response.get("isBase64Encoded") or len(response["body"] or "") < MIN_GZIP_BYTES:
        return response
    return response | {
        "headers": response["headers"] | {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"},
        "body": base64.b64encode(gzip.compress(response["body"].encode(), compresslevel=5, mtime=0)).decode(),
        "isBase64Encoded": True,
    }
