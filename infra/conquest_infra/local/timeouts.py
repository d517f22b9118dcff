"""Lambda's timeout, for the local runtime and the test harness.

On Lambda an invocation has a processor to itself. Here it shares one, so time that it spends waiting behind other
threads and processes does not count towards its timeout.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

TIMEOUT_MESSAGE = "Task timed out after"


class FunctionTimeoutError(Exception):
    """Raised to the caller of an invocation that exceeded its timeout."""


class _TimeoutInterrupt(BaseException):
    """Unwinds a handler past its own `except Exception` clauses."""


class ClockSample(NamedTuple):
    """Seconds on two clocks of the calling thread."""

    cpu: float
    uncontended: float
    """Wall time, less other threads' CPU time and this thread's time in the run queue."""


def sample_clocks() -> ClockSample:
    cpu = time.thread_time()
    return ClockSample(cpu, time.monotonic() - (time.process_time() - cpu) - _read_run_queue_seconds())


def _read_run_queue_seconds() -> float:
    """Returns 0 on systems other than Linux."""
    with suppress(OSError):
        return int(Path("/proc/thread-self/schedstat").read_bytes().split()[1]) / 1e9
    return 0


class InvocationTimer:
    def __init__(self, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._thread_id = threading.get_ident()
        self._started_at = time.monotonic()
        self._last_sample = sample_clocks()
        self._elapsed_seconds = 0.0

    def get_remaining_seconds(self) -> float:
        if threading.get_ident() == self._thread_id:
            previous, sample = self._last_sample, sample_clocks()
            self._elapsed_seconds += max(sample.cpu - previous.cpu, sample.uncontended - previous.uncontended)
            self._last_sample = sample
        return max(0, self._timeout_seconds - self._elapsed_seconds)

    def has_expired(self) -> bool:
        # Wall time is an upper bound, and is cheaper to read.
        return time.monotonic() - self._started_at >= self._timeout_seconds and self.get_remaining_seconds() == 0

    def discard_interval(self) -> None:
        """Leaves the time since the last `get_remaining_seconds` uncounted."""
        self._last_sample = sample_clocks()


_current_timer: ContextVar[InvocationTimer | None] = ContextVar("current_timer", default=None)


@contextmanager
def enforce_timeout(function_name: str, timeout_seconds: float) -> Iterator[InvocationTimer]:
    """Raises FunctionTimeoutError if the block calls `check_timeout` or ends after `timeout_seconds`."""
    timer = InvocationTimer(timeout_seconds)
    token = _current_timer.set(timer)
    try:
        yield timer
        check_timeout()
    except _TimeoutInterrupt as termination:
        raise FunctionTimeoutError(f"{function_name}: {TIMEOUT_MESSAGE} {timeout_seconds:.2f} seconds") from termination
    finally:
        _current_timer.reset(token)


def check_timeout() -> None:
    """Terminates the current invocation if its timeout has expired. Called before every AWS call."""
    if (timer := _current_timer.get()) and timer.has_expired():
        raise _TimeoutInterrupt


@contextmanager
def suspend_timeout() -> Iterator[None]:
    """Excludes the block from the current invocation's duration, for work that Lambda would not do."""
    if timer := _current_timer.get():
        timer.get_remaining_seconds()
    token = _current_timer.set(None)
    try:
        yield
    finally:
        _current_timer.reset(token)
        if timer:
            timer.discard_interval()
