"""Consumes the table's stream: publishes each change to a war, and resolves each turn that has closed."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest.orchestration.stream_consumer import process_changed_war
from conquest_functions.batch_processing import process_war_batch


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return process_war_batch(event, process_changed_war)
