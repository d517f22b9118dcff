"""The system clock plus a persistent offset that can only increase."""

import time
from collections.abc import Callable

from conquest_infra.local.database import Database

_source: Callable[[], float] = time.time


def set_source(source: Callable[[], float]) -> None:
    """Replaces the system time that every OffsetClock adds its stored offset to."""
    global _source
    _source = source


class OffsetClock:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.offset_seconds: int = sum(
            seconds for (seconds,) in database.execute_sql("SELECT seconds FROM clock_moves")
        )

    def __call__(self) -> float:
        return _source() + self.offset_seconds

    def advance(self, seconds: int) -> None:
        with self._database.lock:
            self._database.execute_sql("INSERT INTO clock_moves VALUES (?)", seconds)
            self.offset_seconds += seconds
