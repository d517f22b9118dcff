"""Keys that are added to every log line. They are held in a context variable, so threads do not share them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from aws_lambda_powertools import Logger

Event = TypeVar("Event")
Result = TypeVar("Result")

_logger = Logger()


def get_log_context() -> dict[str, Any]:
    """Returns the current keys, for `log_context` in a worker thread."""
    return dict(_logger.thread_safe_get_current_keys())


@contextmanager
def log_context(**keys: str | None) -> Iterator[None]:
    """Adds `keys` to each line that this thread logs within the block. A key whose value is None is omitted."""
    previous_keys = get_log_context()
    _logger.thread_safe_append_keys(**keys)
    try:
        yield
    finally:
        _logger.thread_safe_clear_keys()
        _logger.thread_safe_append_keys(**previous_keys)


def with_request_id(handler: Callable[[Event, Any], Result]) -> Callable[[Event, Any], Result]:
    """Decorates a Lambda handler so that each line that it logs has `request_id`."""

    @wraps(handler)
    def handle_event(event: Event, context: Any) -> Result:
        with log_context(request_id=getattr(context, "aws_request_id", None)):
            return handler(event, context)

    return handle_event
