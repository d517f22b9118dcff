"""Converts exceptions to HTTP error responses."""

from http import HTTPStatus

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver, Response
from aws_lambda_powertools.event_handler.exceptions import NotFoundError as RouteNotFoundError
from aws_lambda_powertools.event_handler.openapi.exceptions import RequestValidationError

from conquest.core.errors import InvalidRequestError, NotFoundError, NotSignedInError, RateLimitError, RequestError
from conquest.core.model import Model, format_error_detail
from conquest.store.base import TransactionConflictError

# Never 403: CloudFront would replace the body with the not-found page.
STATUS_BY_ERROR_TYPE: dict[type[RequestError], HTTPStatus] = {
    InvalidRequestError: HTTPStatus.UNPROCESSABLE_ENTITY,
    NotFoundError: HTTPStatus.NOT_FOUND,
    NotSignedInError: HTTPStatus.UNAUTHORIZED,
    RateLimitError: HTTPStatus.TOO_MANY_REQUESTS,
}


class ErrorResponse(Model):
    code: str
    message: str


class InternalErrorResponse(ErrorResponse):
    request_id: str
    """The `request_id` of the log lines that this request wrote."""


def register_error_handlers(app: APIGatewayHttpResolver) -> None:
    app.exception_handler(RequestError)(handle_request_error)
    app.exception_handler(RequestValidationError)(_handle_validation_error)
    app.exception_handler(TransactionConflictError)(_handle_conflict)
    app.not_found(_handle_unknown_route)


def _build_error_response(status: HTTPStatus, code: str, message: str) -> Response[str]:
    return Response(status.value, "application/json", ErrorResponse(code=code, message=message).model_dump_json())


def build_internal_error(request_id: str) -> Response[str]:
    message = "The server failed while handling this request."
    error = InternalErrorResponse(code="internal_error", message=message, request_id=request_id)
    return Response(HTTPStatus.INTERNAL_SERVER_ERROR.value, "application/json", error.model_dump_json())


def handle_request_error(error: RequestError) -> Response[str]:
    return _build_error_response(STATUS_BY_ERROR_TYPE.get(type(error), HTTPStatus.CONFLICT), error.code, error.reason)


def _handle_validation_error(error: RequestValidationError) -> Response[str]:
    detail = error.errors()[0]
    field = ".".join(map(str, detail["loc"][1:] or detail["loc"]))
    return handle_request_error(InvalidRequestError("malformed", f"{field}: {format_error_detail(detail)}"))


def _handle_conflict(error: TransactionConflictError) -> Response[str]:
    return _build_error_response(
        HTTPStatus.TOO_MANY_REQUESTS, "busy", "The table is busy and nothing was changed. Try again."
    )


def _handle_unknown_route(error: RouteNotFoundError) -> Response[str]:
    return handle_request_error(NotFoundError("no_such_route", "The API has nothing at this address."))
