"""Consumes the account job queue. A message is the id of a player who was renamed or is being deleted."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest.user_data import jobs


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    [record] = event["Records"]
    jobs.run_job(record["body"])
