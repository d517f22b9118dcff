"""Failure isolation: an exception in one optional part of a job does not prevent the other parts."""

from collections.abc import Iterator
from contextlib import contextmanager

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import MetricUnit, single_metric

logger = Logger()


class Isolator:
    """Runs the parts of one job. The caller checks `failed_parts` to schedule a retry or apply a default."""

    def __init__(self, subject_id: str) -> None:
        """`subject_id` is the id of the war or player, for the log."""
        self.subject_id = subject_id
        self.failed_parts: list[str] = []

    @contextmanager
    def isolate(self, part: str, propagate: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """Reports and suppresses any exception in the block, except those of the types in `propagate`."""
        try:
            yield
        except propagate:
            raise
        except Exception:  # noqa: BLE001
            self.failed_parts.append(part)
            report_failure(part, self.subject_id)


def report_failure(part: str, subject_id: str) -> None:
    """Logs the exception being handled and increments the metric behind IsolatedFailuresAlarm."""
    logger.exception("An isolated part failed", part=part, id=subject_id)
    with single_metric("IsolatedFailures", MetricUnit.Count, 1):
        pass
