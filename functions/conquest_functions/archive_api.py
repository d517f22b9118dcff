"""Serves the files that compaction deleted. CloudFront calls it for a path under /wars/ that the bucket lacks."""

from hashlib import sha256
from http import HTTPStatus
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.errors import RateLimitError
from conquest.core.logs import with_request_id
from conquest.publish.archive import PATH_PATTERN, render_file
from conquest.publish.compaction import STEP_FILE_PATTERN
from conquest_functions.http.app import get_client_address
from conquest_functions.http.rate_limits import charge_archive_request


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    if match := PATH_PATTERN.fullmatch(event["rawPath"]):
        address = get_client_address(event["headers"], event["requestContext"]["http"]["sourceIp"])
        try:
            charge_archive_request(address, is_step_file=bool(STEP_FILE_PATTERN.fullmatch(match["name"])))
        except RateLimitError as error:
            headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
            return {"statusCode": HTTPStatus.TOO_MANY_REQUESTS, "headers": headers, "body": error.reason}
    file = render_file(event["rawPath"])
    if file is None:  # As the bucket does. CloudFront replaces a 403 with the not-found page.
        return {"statusCode": HTTPStatus.FORBIDDEN, "headers": {}, "body": ""}
    etag = f'"{sha256(file.body.encode()).hexdigest()[:32]}"'
    headers = {"Content-Type": file.content_type, "Cache-Control": file.cache_control, "ETag": etag}
    # The header is a list, and CloudFront adds the prefix `W/` when it compresses a file.
    if etag in event["headers"].get("if-none-match", ""):
        return {"statusCode": HTTPStatus.NOT_MODIFIED, "headers": headers, "body": ""}
    return {"statusCode": HTTPStatus.OK, "headers": headers, "body": file.body}
