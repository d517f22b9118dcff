"""Records AWS API calls, and can simulate a crash before one of them."""

from contextlib import contextmanager
from unittest.mock import patch

from botocore.client import BaseClient


class SimulatedCrash(BaseException):
    """Simulates the death of a Lambda function. Not an Exception, so product code cannot catch it."""


@contextmanager
def record_aws_calls(crash_index=None):
    """Yields the list of operation names. Raises SimulatedCrash instead of making call `crash_index` (0-based)."""
    make_api_call, operations = BaseClient._make_api_call, []

    def record_call(client, operation, parameters):
        if len(operations) == crash_index:
            raise SimulatedCrash
        operations.append(operation)
        return make_api_call(client, operation, parameters)

    with patch.object(BaseClient, "_make_api_call", record_call):
        yield operations
