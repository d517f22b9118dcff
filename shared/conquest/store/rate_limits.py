"""Fixed-window rate limits, needed because an API Gateway HTTP API has no per-client throttling."""

import hashlib
import math
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache
from pynamodb.attributes import NumberAttribute

from conquest.core import clock
from conquest.core.errors import RateLimitError
from conquest.core.scalar_types import Timestamp
from conquest.store.base import ConditionFailedError, Item, translate_write_errors
from conquest.store.retry import run_once_across_retries
from conquest.store.stored_names import ITEM_ATTRIBUTES

instance_counts = LRUCache[tuple[str, str, int], int](20_000)
"""About 400 bytes an entry."""
_instance_counts_lock = Lock()


class CounterItem(Item):
    request_count = NumberAttribute(attr_name=ITEM_ATTRIBUTES["request_count"])


@dataclass(frozen=True)
class RateLimit:
    label: str
    """A plural noun phrase for the error message, such as "new tables". It is also part of the counter's sort key."""
    max_count: int
    window_seconds: int

    def consume_quota(self, caller: str, cost: int = 1) -> None:
        """Adds `cost` to the count of `caller`, a player id or an address. Raises RateLimitError above `max_count`.

        Within `retry_on_conflict`, only the first attempt is charged.
        """
        run_once_across_retries((self.label, caller), lambda: self._charge_caller(caller, cost))

    def _charge_caller(self, caller: str, cost: int) -> None:
        now = clock.now()
        window_end = (now // self.window_seconds + 1) * self.window_seconds
        if not self._increment_count(hashlib.sha256(caller.encode()).hexdigest(), Timestamp(window_end), cost):
            wait_minutes = math.ceil((window_end - now) / clock.MINUTE)
            wait_text = "a minute" if wait_minutes == 1 else f"{wait_minutes} minutes"
            raise RateLimitError(
                "too_many", f"Too many {self.label}: the limit is {self.max_count}. Try again in {wait_text}."
            )

    def _increment_count(self, caller_hash: str, window_end: Timestamp, cost: int) -> bool:
        """Returns False, and counts nothing, if the count would exceed `max_count`."""
        count = CounterItem(f"LIMIT#{caller_hash}", f"{self.label}#{window_end}")
        try:
            with translate_write_errors():
                count.update(
                    [
                        CounterItem.request_count.add(cost),
                        CounterItem.expires_at.set(window_end),
                        CounterItem.format.set(CounterItem.format | count.format),
                    ],
                    condition=CounterItem.request_count.does_not_exist()
                    | (CounterItem.request_count <= self.max_count - cost),
                )
        except ConditionFailedError:
            return False
        return True


class InMemoryRateLimit(RateLimit):
    """Counted in memory, so it costs no write. On AWS each instance of a function has its own count."""

    def _increment_count(self, caller_hash: str, window_end: Timestamp, cost: int) -> bool:
        return self._add_to_instance_count(caller_hash, window_end, cost) is not None

    def _add_to_instance_count(self, caller_hash: str, window_end: Timestamp, cost: int) -> int | None:
        """Returns the new count. Returns None, and counts nothing, if it would exceed `max_count`."""
        key = self.label, caller_hash, window_end
        with _instance_counts_lock:
            count = instance_counts.get(key, 0) + cost
            if count > self.max_count:
                return None
            instance_counts[key] = count
            return count


@dataclass(frozen=True)
class BatchedRateLimit(InMemoryRateLimit):
    """Counted in memory, and added to the table's count each time `batch_size` more requests have been counted.

    A caller below `batch_size` costs no write. Each further instance can exceed the limit by `batch_size - 1`.
    """

    batch_size: int

    def _increment_count(self, caller_hash: str, window_end: Timestamp, cost: int) -> bool:
        count = self._add_to_instance_count(caller_hash, window_end, cost)
        if count is None:
            return False
        batch_count = count // self.batch_size - (count - cost) // self.batch_size
        if batch_count and not RateLimit._increment_count(self, caller_hash, window_end, batch_count * self.batch_size):
            with _instance_counts_lock:
                instance_counts[self.label, caller_hash, window_end] = self.max_count
            return False
        return True
