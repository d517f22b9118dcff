"""The base class of the table's items, and helpers for conditional writes."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel
from pynamodb.attributes import Attribute, NumberAttribute, UnicodeAttribute
from pynamodb.constants import BINARY
from pynamodb.exceptions import PynamoDBException, TransactWriteError
from pynamodb.indexes import GlobalSecondaryIndex, IncludeProjection
from pynamodb.models import Model
from pynamodb.transactions import TransactWrite

from conquest.core import aws
from conquest.core.settings import get_settings
from conquest.store import unknown_attributes
from conquest.store.documents import dump_document, load_document
from conquest.store.formats import FORMAT, check_format

ScanCursor = dict[str, dict[str, Any]]
Document = TypeVar("Document", bound=BaseModel)


class ConditionFailedError(Exception):
    """The write's condition was not met. Nothing was written."""


class TransactionConflictError(Exception):
    """The write conflicted with another transaction. Nothing was written, and it can be retried."""


def _parse_document(model: type[BaseModel], compressed_json: bytes) -> Any:
    return load_document(model, zlib.decompress(compressed_json))


_parse_cached_document = lru_cache(maxsize=64)(_parse_document)


class CompressedJsonAttribute(Attribute[Document], Generic[Document]):
    """Stores a pydantic model as compressed JSON, because DynamoDB charges by the kilobyte."""

    attr_type = BINARY

    def __init__(
        self, model: type[Document], null: bool = False, attr_name: str | None = None, is_cached: bool = False
    ) -> None:
        """With `is_cached`, reads of equal bytes share one instance. Set it for a small model that is read often."""
        super().__init__(null=null, attr_name=attr_name)
        self.model = model
        self._parse = _parse_cached_document if is_cached else _parse_document

    def serialize(self, value: Document) -> bytes:
        return zlib.compress(dump_document(value).encode())

    def deserialize(self, value: bytes) -> Document:
        document: Document = self._parse(self.model, value)
        return document


class ListingIndex(GlobalSecondaryIndex["Item"]):
    """A sparse, eventually consistent index of the items that set `list_key`, `list_order` and `summary`."""

    class Meta:
        index_name = "listing"
        projection = IncludeProjection(["summary"])

    list_key = UnicodeAttribute(hash_key=True)
    list_order = UnicodeAttribute(range_key=True)


class Item(Model):
    class Meta:
        table_name = get_settings().table_name

    pk = UnicodeAttribute(hash_key=True)
    sk = UnicodeAttribute(range_key=True)
    format = NumberAttribute(default_for_new=FORMAT)
    expires_at = NumberAttribute(null=True)
    """The TTL attribute. DynamoDB can delete days late, so code that depends on expiry must check it."""
    list_key = UnicodeAttribute(null=True)
    list_order = UnicodeAttribute(null=True)
    summary = UnicodeAttribute(null=True)
    listing = ListingIndex()

    def __init_subclass__(cls) -> None:
        # An inherited connection would have only the parent class's indexes.
        cls._connection = None

    @classmethod
    def find(cls, pk: str, sk: str) -> Self | None:
        try:
            return cls.get(pk, sk, consistent_read=True)
        except cls.DoesNotExist:
            unknown_attributes.set_attributes((cls, pk, sk), {})
            return None

    @classmethod
    def from_raw_data(cls, data: dict[str, Any]) -> Self:
        """Every read passes through here. A projection has no `format` attribute, and is never written back."""
        if "format" in data:
            check_format("This stored item", int(data["format"]["N"]))
            if cls is not Item:  # The base class also reads other classes' items.
                known_names = {attribute.attr_name for attribute in cls.get_attributes().values()}
                unknown = {name: data[name] for name in data.keys() - known_names}
                unknown_attributes.set_attributes((cls, data["pk"]["S"], data["sk"]["S"]), unknown)
        return super().from_raw_data(data)

    def serialize(self, null_check: bool = True) -> dict[str, dict[str, Any]]:
        return unknown_attributes.get_attributes((type(self), self.pk, self.sk)) | super().serialize(null_check)

    @classmethod
    def _get_connection(cls) -> Any:
        # PynamoDB would create one botocore client for each model, each adding tens of milliseconds to a cold start.
        connection = super()._get_connection()
        connection.connection._client = aws.get_client("dynamodb")
        return connection

    def insert(self) -> bool:
        """Saves the item unless its key exists. Returns whether it was saved."""
        try:
            with translate_write_errors():
                self.save(Item.pk.does_not_exist())
        except ConditionFailedError:
            return False
        return True


@contextmanager
def translate_write_errors() -> Iterator[None]:
    """Translates DynamoDB errors to ConditionFailedError and TransactionConflictError."""
    try:
        yield
    except PynamoDBException as error:
        codes = {error.cause_response_code}
        if isinstance(error, TransactWriteError):
            codes |= {reason.code for reason in error.cancellation_reasons if reason}
        if codes & {"ConditionalCheckFailedException", "ConditionalCheckFailed"}:
            raise ConditionFailedError from error
        if codes & {"TransactionConflictException", "TransactionConflict"}:
            raise TransactionConflictError from error
        raise


@contextmanager
def write_transaction() -> Iterator[TransactWrite]:
    with translate_write_errors(), TransactWrite(connection=Item._get_connection().connection) as writes:
        yield writes
