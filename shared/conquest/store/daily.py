"""Each player's record in the daily games: one item for each edition of the news."""

from typing import Generic

from pynamodb.attributes import BinaryAttribute, NumberAttribute

from conquest.store.base import CompressedJsonAttribute, Document, Item, translate_write_errors
from conquest.store.partitions import delete_partition


class RecordItem(Item):
    body = BinaryAttribute(legacy_encoding=False)
    version = NumberAttribute()


class DailyRecordRepository(Generic[Document]):
    def __init__(self, model: type[Document]) -> None:
        self._codec = CompressedJsonAttribute(model)

    def load(self, player: str, edition: str) -> tuple[Document, int]:
        """Returns the record and its version. A player who has never played has an empty record at version 0."""
        item = RecordItem.find(_build_key(player), edition)
        return (self._codec.deserialize(item.body), int(item.version)) if item else (self._codec.model(), 0)

    def save(self, player: str, edition: str, record: Document, *, expected_version: int) -> None:
        """Raises ConditionFailedError if the stored version is not `expected_version`."""
        item = RecordItem(_build_key(player), edition, body=self._codec.serialize(record), version=expected_version + 1)
        with translate_write_errors():
            item.save(RecordItem.pk.does_not_exist() | (RecordItem.version == expected_version))

    def list_records(self, player: str) -> list[Document]:
        return [
            self._codec.deserialize(item.body) for item in RecordItem.query(_build_key(player), consistent_read=True)
        ]

    def delete_player_data(self, player: str) -> None:
        delete_partition(_build_key(player))


def _build_key(player: str) -> str:
    return f"DAILY#{player}"
