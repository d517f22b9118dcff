"""Stores news documents in named collections, ordered by key."""

from collections.abc import Iterable
from typing import Generic

from pynamodb.attributes import BinaryAttribute, NumberAttribute

from conquest.core import clock
from conquest.store.base import CompressedJsonAttribute, Document, Item, write_transaction


class NewsItem(Item):
    body = BinaryAttribute(legacy_encoding=False)
    version = NumberAttribute(default=0)


class DocumentRepository(Generic[Document]):
    def __init__(
        self, edition: str, name: str, model: type[Document], ttl_seconds: int | None = None, is_cached: bool = False
    ) -> None:
        self._pk = f"NEWS#{edition}#{name}"
        self._codec = CompressedJsonAttribute(model, is_cached=is_cached)
        self._ttl_seconds = ttl_seconds

    def get(self, key: str) -> Document | None:
        return self.get_with_version(key)[0]

    def get_with_version(self, key: str) -> tuple[Document | None, int]:
        """A missing document has version 0."""
        item = NewsItem.find(self._pk, key)
        return (self._codec.deserialize(item.body), int(item.version)) if item else (None, 0)

    def get_range(self, first: str, last: str) -> dict[str, Document]:
        items = NewsItem.query(self._pk, NewsItem.sk.between(first, last), consistent_read=True)
        return {item.sk: self._codec.deserialize(item.body) for item in items}

    def get_latest(self, max_key: str) -> Document | None:
        items = NewsItem.query(
            self._pk, NewsItem.sk <= max_key, consistent_read=True, scan_index_forward=False, limit=1
        )
        return next((self._codec.deserialize(item.body) for item in items), None)

    def put(self, key: str, document: Document) -> None:
        self.build_item(key, document).save()

    def put_if_absent(self, key: str, document: Document) -> Document:
        """Stores `document` unless `key` exists, and returns the stored document."""
        return document if self.build_item(key, document).insert() else self.get(key) or document

    def build_item(self, key: str, document: Document) -> NewsItem:
        expires_at = clock.now() + self._ttl_seconds if self._ttl_seconds else None
        return NewsItem(self._pk, key, body=self._codec.serialize(document), expires_at=expires_at)


def commit_items(versioned_item: NewsItem, expected_version: int, others: Iterable[NewsItem] = ()) -> None:
    """Writes atomically. Raises ConditionFailedError unless `versioned_item` is stored at `expected_version`."""
    versioned_item.version = expected_version + 1
    with write_transaction() as writes:
        writes.save(versioned_item, NewsItem.pk.does_not_exist() | (NewsItem.version == expected_version))
        for item in others:
            writes.save(item)
