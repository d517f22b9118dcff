"""The sweep, which runs each minute for timeouts, end times, reminders, new weather and lost stream records."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from conquest.core import clock, queues
from conquest.core.scalar_types import Timestamp
from conquest.store import wars

STUCK_AFTER_SECONDS = 5 * clock.MINUTE
WARS_PER_BATCH = 100
THREAD_COUNT = 10


def sweep_due_wars() -> int:
    """Enqueues each due war separately, so that one failure blocks no other. Returns the count of stuck wars."""
    now = clock.now()

    def enqueue_batch(due_times: dict[str, Timestamp]) -> int:
        queues.enqueue_due_wars(list(due_times))
        return sum(now - due_at >= STUCK_AFTER_SECONDS for due_at in due_times.values())

    queues.enqueue_lobby_refresh()
    due = wars.iterate_due_wars(now)
    # Batches are sent during the query, so a sweep that times out at midnight has still made progress.
    with ThreadPoolExecutor(THREAD_COUNT) as executor:
        return sum(executor.map(enqueue_batch, iter(lambda: dict(islice(due, WARS_PER_BATCH)), {})))
