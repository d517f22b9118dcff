"""Collects the exceptions that handlers raise or log, and that no injected fault explains."""

import logging
import os
import traceback

from aws_lambda_powertools import Logger
from botocore.exceptions import ClientError
from pydantic import ValidationError

from conquest.store.base import TransactionConflictError
from conquest.user_data.jobs import AccountJobError

CORRUPT_STATE = "nonsense"
INJECTED_ERROR_CODES = {
    "ProvisionedThroughputExceededException",
    "RequestThrottled",
    "SlowDown",
    "TransactionConflictException",
}


class ErrorLog(logging.Handler):
    """Without it, a retry would hide a bug that only some interleavings reach."""

    def __init__(self):
        super().__init__()
        self.unexpected_tracebacks = []

    def capture_product_logs(self):
        os.environ["POWERTOOLS_METRICS_DISABLED"] = "true"
        logger = logging.getLogger(Logger().service)
        self.setFormatter(logger.handlers[0].formatter)  # Powertools keeps the log context there.
        logger.handlers, logger.propagate = [self], False
        logging.disable(logging.WARNING)

    def emit(self, record):
        if record.exc_info:
            self.record_exception(record.exc_info[1])

    def record_exception(self, error):
        # The causes of an AccountJobError are logged, and so are checked separately.
        if not _is_injected(error) and not isinstance(error, AccountJobError):
            self.unexpected_tracebacks.append("".join(traceback.format_exception(error)))

    def check_empty(self):
        assert not self.unexpected_tracebacks, f"A handler failed without a fault:\n{self.unexpected_tracebacks[0]}"


def _is_injected(error):
    if isinstance(error, ClientError):
        reason_codes = {reason.get("Code") for reason in error.response.get("CancellationReasons", [])}
        return error.response["Error"]["Code"] in INJECTED_ERROR_CODES or "TransactionConflict" in reason_codes
    if isinstance(error, ValidationError):
        return error.errors()[0]["input"] == CORRUPT_STATE
    cause = error.__cause__ or error.__context__
    return isinstance(error, TransactionConflictError) or (cause is not None and _is_injected(cause))
