"""Runs an operator's task, invoked from the Lambda console or `conquest admin`. See docs/operating.md."""

from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from conquest.admin.task_models import AnyTask, Task
from conquest.admin.task_runner import run_task
from conquest.core.errors import RequestError
from conquest.core.logs import log_context, with_request_id
from conquest.core.model import format_validation_error

logger = Logger()


@with_request_id
def handler(event: Any, context: LambdaContext) -> dict[str, Any]:
    try:
        task: AnyTask = TypeAdapter(Task).validate_python(event)
    except ValidationError as error:
        return {"error": format_validation_error(error)}
    try:
        with log_context(war=getattr(task, "war", None)):
            logger.info("Operator's task", task=task.task)
            return {"result": to_jsonable_python(run_task(task))}
    except RequestError as request_error:
        return {"error": request_error.reason}
