"""Consumes the war setup queue: generates a starting war's map and opens its first turn."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest.orchestration import change_handler
from conquest.wars import setup
from conquest_functions.batch_processing import process_war_batch


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return process_war_batch(event, lambda war_id: change_handler.publish_war_and_profiles(setup.set_up_war(war_id)))
