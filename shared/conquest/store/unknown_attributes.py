"""Item attributes that a newer release added, kept from an item's latest read until its next write.

The store builds a new item for each write, so the item that was read cannot carry them itself.
"""

from threading import Lock
from typing import Any

from cachetools import LRUCache

MAX_CACHED_BYTES = 4_000_000

Attributes = dict[str, dict[str, Any]]
CacheKey = tuple[type, str, str]
"""The item's class, `pk` and `sk`."""

_cache = LRUCache[CacheKey, Attributes](MAX_CACHED_BYTES, getsizeof=lambda attributes: len(repr(attributes)) + 500)
_lock = Lock()


def set_attributes(key: CacheKey, attributes: Attributes) -> None:
    with _lock:
        _cache.pop(key, None)
        if attributes:
            _cache[key] = attributes


def get_attributes(key: CacheKey) -> Attributes:
    with _lock:
        return _cache.get(key, {})
