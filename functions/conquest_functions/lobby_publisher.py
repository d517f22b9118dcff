"""Consumes the lobby queue, and publishes the lobby once for each batch of messages."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest.orchestration.lobby_page import refresh_lobby


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    refresh_lobby()
