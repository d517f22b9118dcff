"""Handles every boto3 call in process, so that no port is opened and no request can reach AWS."""

import base64
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from botocore import xform_name
from botocore.awsrequest import AWSResponse
from botocore.client import BaseClient
from botocore.model import OperationModel
from botocore.validate import validate_parameters

from conquest_infra.local.template_loader import REGION

Payload = dict[str, Any]


class ServiceError(Exception):
    def __init__(self, status: int, code: str, message: str = "") -> None:
        super().__init__(message or code)
        self.status = status
        self.code = code


@dataclass(frozen=True)
class Services:
    dynamodb: Callable[[str, Payload], tuple[int, bytes]]
    """Maps (operation, wire-format request) to (HTTP status, wire-format body)."""
    others: Mapping[str, object]
    """By botocore service name. Each has one method per operation, named and called as in boto3."""
    before_call: Callable[[str, str, Payload], None]
    """Called with (service, operation, arguments) before each call."""


def intercept_boto_calls(services: Services) -> None:
    """Routes the calls of every botocore client in this process to `services`.

    A call emits botocore's parameter and `after-call` events, and raises its exceptions. It skips endpoint resolution,
    HTTP serialization, signing and parsing, which take longer than the emulated services do.
    """
    _replace_aws_environment()

    def make_api_call(client: Any, operation: str, arguments: Payload) -> Payload:
        model = client.meta.service_model.operation_model(operation)
        service = model.service_model.service_name
        context: Payload = {"client_config": client.meta.config, "client_region": REGION}
        arguments = context["arguments"] = client._emit_api_params(arguments, model, context)
        services.before_call(service, operation, arguments)
        if service == "dynamodb":
            status, parsed = _call_dynamodb(services, operation, arguments)
        else:
            status, parsed = _call_service(services.others.get(service), model, arguments)
        parsed["ResponseMetadata"] = {"HTTPStatusCode": status, "HTTPHeaders": {}, "RetryAttempts": 0}
        client.meta.events.emit(
            f"after-call.{model.service_model.service_id.hyphenize()}.{operation}",
            http_response=_build_http_response(status),
            parsed=parsed,
            model=model,
            context=context,
        )
        if "Error" in parsed:
            raise client.exceptions.from_code(parsed["Error"]["Code"])(parsed, operation)
        return parsed

    BaseClient._make_api_call = make_api_call  # type: ignore[attr-defined]


@lru_cache
def _build_http_response(status: int) -> AWSResponse:
    return AWSResponse("", status, {}, None)  # type: ignore[arg-type]


def _replace_aws_environment() -> None:
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(
        AWS_ACCESS_KEY_ID="local",
        AWS_SECRET_ACCESS_KEY="local",
        AWS_DEFAULT_REGION=REGION,
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_EC2_METADATA_DISABLED="true",
    )


def _call_service(service: object, model: OperationModel, arguments: Payload) -> tuple[int, Payload]:
    operation = getattr(service, xform_name(model.name), None)
    if operation is None:
        raise NotImplementedError(f"Unsupported local operation: {model.service_model.service_name} {model.name}.")
    validate_parameters(arguments, model.input_shape)  # type: ignore[arg-type]
    try:
        return 200, operation(arguments)
    except ServiceError as error:
        return error.status, {"Error": {"Code": error.code, "Message": str(error)}}


def _call_dynamodb(services: Services, operation: str, arguments: Payload) -> tuple[int, Payload]:
    """The wire format differs from boto3's only in its base64 binary values. The table validates the request."""
    status, body = services.dynamodb(operation, json.loads(_request_encoder.encode(arguments)))
    parsed: Payload = _response_decoder.decode(body.decode())
    if error_type := parsed.pop("__type", None):
        message = parsed.get("message") or parsed.get("Message", "")
        parsed["Error"] = {"Code": error_type.rpartition("#")[2], "Message": message}
    return status, parsed


def _decode_binary_value(value: Payload) -> Payload:
    """An attribute that is named "B" or "BS" maps to a dict, so it is left alone."""
    if isinstance(value.get("B"), str):
        return {"B": base64.b64decode(value["B"])}
    if "BS" in value and isinstance(value["BS"], list):
        return {"BS": [base64.b64decode(member) for member in value["BS"]]}
    return value


_request_encoder = json.JSONEncoder(default=lambda value: base64.b64encode(value).decode(), check_circular=False)
_response_decoder = json.JSONDecoder(object_hook=_decode_binary_value)
