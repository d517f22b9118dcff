"""Enforces a short turn deadline with a delayed queue message, because the sweep runs only once a minute."""

from conquest.core import clock, queues
from conquest.core.isolation import Isolator
from conquest.store.models.war import War


def set_timer(war: War) -> None:
    if war.clock.deadline is not None and (seconds := war.clock.deadline - clock.now()) <= queues.MAX_DELAY_SECONDS:
        with Isolator(war.id).isolate("timer"):  # The sweep enforces the deadline within a minute anyway.
            queues.enqueue_deadline(war.id, delay_seconds=max(0, seconds))
