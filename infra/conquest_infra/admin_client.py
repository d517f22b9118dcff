"""Sends an operator's task to the Admin function of an AWS stack or of a local `conquest play`."""

import json
from pathlib import Path
from typing import Any

import httpx

from conquest_infra.local.operator_token import FILE_NAME, find_data_directory, read_token

TASK_TIMEOUT_SECONDS = 900


def invoke_on_aws(stack: str, event: dict[str, Any]) -> dict[str, Any]:
    # Imported here, because a task for a local server would spend a third of its time loading them.
    import boto3
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError, ClientError

    no_retry_config = Config(read_timeout=TASK_TIMEOUT_SECONDS, retries={"total_max_attempts": 1})
    try:
        resource = boto3.client("cloudformation").describe_stack_resource(StackName=stack, LogicalResourceId="Admin")
        function = resource["StackResourceDetail"]["PhysicalResourceId"]
        response = boto3.client("lambda", config=no_retry_config).invoke(
            FunctionName=function, Payload=json.dumps(event)
        )
    except (BotoCoreError, ClientError) as error:
        return {"error": f"Could not reach the stack {stack}: {error}"}
    result: dict[str, Any] = json.load(response["Payload"])
    return {"error": f"The task failed: {json.dumps(result, indent=2)}"} if "FunctionError" in response else result


def invoke_locally(port: int, data_directory: Path | None, event: dict[str, Any]) -> dict[str, Any]:
    """`data_directory` holds the operator token. It defaults to the one that the server on `port` registered."""
    data_directory = data_directory or find_data_directory(port)
    token = read_token(data_directory.expanduser()) if data_directory else None
    try:
        response = httpx.post(
            f"http://127.0.0.1:{port}/local/admin",
            json=event,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=TASK_TIMEOUT_SECONDS,
            trust_env=False,
        )
        if response.status_code == httpx.codes.UNAUTHORIZED:
            return {"error": _describe_rejected_token(port, data_directory, token)}
        result: dict[str, Any] = response.raise_for_status().json()
    except httpx.ConnectError:
        return {"error": f"No `conquest play` answers on port {port}. Give its --port, or --stack for one on AWS."}
    except httpx.HTTPError as error:
        return {"error": f"The server on port {port} did not take the task. {error}"}
    return result


def _describe_rejected_token(port: int, data_directory: Path | None, token: str | None) -> str:
    if data_directory is None:
        return f"The server on port {port} requires its {FILE_NAME}. Give its directory with --data."
    path = data_directory / FILE_NAME
    if token is None:
        return f"Cannot read a token from {path}. Check --data, and run this as the server's user or as root."
    return f"The server on port {port} rejected {path}. Check that --port and --data name the same server."
