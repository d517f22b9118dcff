"""DynamoDB. Each request loads the items that it can affect from SQLite into ministack's engine, which executes it.

The engine needs no items between requests, so neither memory nor startup time grows with the table.
This is the only module that uses ministack's internals.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from cachetools import LRUCache
from ministack.services import dynamodb

from conquest_infra.local.database import Database
from conquest_infra.local.dynamodb_storage import ItemStorage, Key, find_request_items
from conquest_infra.local.template_loader import Properties

Request = dict[str, Any]
Response = tuple[int, bytes]
"""The HTTP status and the body."""

READ_OPERATIONS = {
    "BatchGetItem": dynamodb._batch_get_item,
    "DescribeTable": dynamodb._describe_table,
    "GetItem": dynamodb._get_item,
    "Query": dynamodb._query,
    "Scan": dynamodb._scan,
    "TransactGetItems": dynamodb._transact_get_items,
}
WRITE_OPERATIONS = {
    "BatchWriteItem": dynamodb._batch_write_item,
    "DeleteItem": dynamodb._delete_item,
    "PutItem": dynamodb._put_item,
    "TransactWriteItems": dynamodb._transact_write_items,
    "UpdateItem": dynamodb._update_item,
}
DEFINITION_KEYS = ("AttributeDefinitions", "BillingMode", "GlobalSecondaryIndexes", "KeySchema")
WHOLE_ITEM_PARAMETERS = {"TableName", "Key", "ConsistentRead"}
MAX_CACHED_READ_LENGTH = 64 * 1024
READ_CACHE_LENGTH = 2 * 1024 * 1024
"""The total length of the cached keys, in characters."""

# The engine would parse an expression again for every check and every item. Both functions are pure.
dynamodb._tokenize = lru_cache(maxsize=1024)(dynamodb._tokenize)
dynamodb._condition_syntax_error = lru_cache(maxsize=1024)(dynamodb._condition_syntax_error)


class Table:
    def __init__(
        self, database: Database, name: str, properties: Properties, on_change: Callable[[str, Key], None]
    ) -> None:
        """`on_change` is called for each INSERT, MODIFY and REMOVE, inside the transaction that stores it."""
        self._database = database
        self._name = name
        self._rows = ItemStorage(database, properties)
        self._on_change = on_change
        self._reads = LRUCache[str, tuple[int, Response]](READ_CACHE_LENGTH, getsizeof=lambda entry: entry[0])
        dynamodb.reset()
        dynamodb._create_table({"TableName": name, **{part: properties[part] for part in DEFINITION_KEYS}})
        self._engine_table = dynamodb._tables[name]

    def handle_request(self, operation: str, request: Request) -> Response:
        request.pop("ReturnConsumedCapacity", None)  # PynamoDB asks for it on every call, and only logs it.
        with self._database.lock:
            self._clear_idempotency_cache(request.get("ClientRequestToken"))
            rows = self._read_affected_rows(operation, request)
            if operation in READ_OPERATIONS:
                return self._execute_read(operation, request, rows)
            status, body = self._execute(WRITE_OPERATIONS[operation], request, rows)
            if status == 200:
                self._store_changes(rows)
            return status, body

    def delete_expired(self, now: float) -> None:
        with self._database.transaction():
            for key in self._rows.list_expired_keys(now):
                self._rows.delete(key)
                self._on_change("REMOVE", key)

    def _read_affected_rows(self, operation: str, request: Request) -> dict[Key, str]:
        if operation in {"Query", "Scan"}:
            return self._rows.read_page(request)
        return self._rows.get_items({self._rows.get_key(item) for item in find_request_items(request)})

    def _execute_read(self, operation: str, request: Request, rows: dict[Key, str]) -> Response:
        if operation == "GetItem" and rows and self._is_whole_item_request(request):
            [row] = rows.values()
            return 200, f'{{"Item":{row}}}'.encode()
        # The key includes the rows just read, so a cached response cannot be stale.
        key = "\n".join((operation, repr(request), *rows.values()))
        if len(key) > MAX_CACHED_READ_LENGTH:
            return self._execute(READ_OPERATIONS[operation], request, rows)
        if key not in self._reads:
            self._reads[key] = len(key), self._execute(READ_OPERATIONS[operation], request, rows)
        return self._reads[key][1]

    def _execute(self, execute: Callable[[Request], Any], request: Request, rows: dict[Key, str]) -> Response:
        self._load_into_engine(rows)
        status, _, body = execute(request)
        return status, body

    def _is_whole_item_request(self, request: Request) -> bool:
        """Whether a GetItem's response is the stored row, so that the engine is not needed."""
        has_valid_target = request["TableName"] == self._name and request["Key"].keys() == {"pk", "sk"}
        return has_valid_target and request.keys() <= WHOLE_ITEM_PARAMETERS

    def _load_into_engine(self, rows: dict[Key, str]) -> None:
        self._engine_table["items"].clear()
        for (pk, sk), row in rows.items():
            self._engine_table["items"][pk][sk] = json.loads(row)
        dynamodb._items_replaced(self._engine_table)

    def _clear_idempotency_cache(self, token: str | None) -> None:
        """Clears the engine's ten-minute cache unless it holds `token`. A local retry always comes immediately."""
        if token not in dynamodb._txn_idempotency:
            dynamodb._txn_idempotency.clear()

    def _store_changes(self, before: dict[Key, str]) -> None:
        after = {(pk, sk): item for pk, items in self._engine_table["items"].items() for sk, item in items.items()}
        with self._database.transaction():
            for key in before.keys() - after.keys():
                self._rows.delete(key)
                self._on_change("REMOVE", key)
            for key, item in after.items():
                if (row := json.dumps(item, sort_keys=True, separators=(",", ":"))) != before.get(key):
                    self._rows.put(key, row)
                    self._on_change("MODIFY" if key in before else "INSERT", key)
