"""Priority scheduling of invocations, which here share one interpreter and one database lock."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum

from conquest_infra.local.timeouts import suspend_timeout


class Priority(IntEnum):
    BACKGROUND = 0
    """Functions that the template tags `priority: background`."""
    DEFERRED = 1
    """Invocations caused by background work. BACKGROUND waits for these, which limits their backlog."""
    LIVE = 2


MAX_WAIT_SECONDS = {Priority.BACKGROUND: 0.5, Priority.DEFERRED: 0.05}
"""For each AWS call, so that continuous play slows other work without stopping it."""

current_priority: ContextVar[Priority] = ContextVar("current_priority", default=Priority.LIVE)
_active_counts: Counter[Priority] = Counter()
_counts_changed = threading.Condition()


@contextmanager
def run_with_priority(priority: Priority) -> Iterator[None]:
    token = current_priority.set(priority)
    with _counts_changed:
        _active_counts[priority] += 1
    try:
        yield
    finally:
        current_priority.reset(token)
        with _counts_changed:
            _active_counts[priority] -= 1
            _counts_changed.notify_all()


def yield_to_higher_priority() -> None:
    """Blocks while an invocation of higher priority is active. Called before every AWS call."""
    priority = current_priority.get()

    def is_highest_priority() -> bool:
        return not any(_active_counts[other] for other in Priority if other > priority)

    if priority < Priority.LIVE and not is_highest_priority():
        with suspend_timeout(), _counts_changed:
            _counts_changed.wait_for(is_highest_priority, MAX_WAIT_SECONDS[priority])
