"""Stores items in SQLite as DynamoDB JSON, with an SQL index for each global secondary index."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from conquest_infra.local.database import Database
from conquest_infra.local.template_loader import Properties

Key = tuple[str, str]
Item = dict[str, dict[str, Any]]

COMPARISON = re.compile(r"(#?\w+)\s*(<=|>=|=|<|>)\s*(:\w+)")
BETWEEN = re.compile(r"(#?\w+)\s+BETWEEN\s+(:\w+)\s+AND\s+(:\w+)", re.IGNORECASE)
BEGINS_WITH = re.compile(r"begins_with\s*\(\s*(#?\w+)\s*,\s*(:\w+)\s*\)")
LAST_CHARACTER = chr(0x10FFFF)


class ItemStorage:
    def __init__(self, database: Database, table: Properties) -> None:
        self._database = database
        self._key_names = _get_attribute_names(table["KeySchema"])
        self._indexes = {
            index["IndexName"]: _get_attribute_names(index["KeySchema"]) for index in table["GlobalSecondaryIndexes"]
        }
        self._expiry_column = _build_column_expression(table["TimeToLiveSpecification"]["AttributeName"], "N")
        self._columns = {
            attribute["AttributeName"]: _build_column_expression(attribute["AttributeName"], attribute["AttributeType"])
            for attribute in table["AttributeDefinitions"]
        } | dict(zip(self._key_names, ("pk", "sk"), strict=True))
        for name, (partition, order) in self._indexes.items():
            self._create_index(name, self._columns[partition], self._columns[order], "pk", "sk")
        self._create_index("expiry", self._expiry_column)

    def get_key(self, item: Item) -> Key:
        pk, sk = (item.get(name, {}).get("S", "") for name in self._key_names)
        return pk, sk

    def get_items(self, keys: Iterable[Key]) -> dict[Key, str]:
        return {
            key: row
            for key in keys
            for (row,) in self._database.execute_sql("SELECT item FROM items WHERE pk = ? AND sk = ?", *key)
        }

    def put(self, key: Key, row: str) -> None:
        self._database.execute_sql("INSERT OR REPLACE INTO items VALUES (?, ?, ?)", *key, row)

    def delete(self, key: Key) -> None:
        self._database.execute_sql("DELETE FROM items WHERE pk = ? AND sk = ?", *key)

    def list_expired_keys(self, now: float) -> list[Key]:
        return self._database.execute_sql(f"SELECT pk, sk FROM items WHERE {self._expiry_column} < ?", now)

    def read_page(self, request: dict[str, Any]) -> dict[Key, str]:
        """Returns the items that a Query or Scan reads, plus one so that the engine can detect a next page."""
        index = self._indexes.get(request.get("IndexName", ""), [])
        order = [*index[1:], *self._key_names] if "KeyConditionExpression" in request else self._key_names
        is_ascending = request.get("ScanIndexForward", True)
        conditions: list[tuple[str, Sequence[object]]] = [(f"{self._columns[name]} IS NOT NULL", ()) for name in index]
        conditions += self._build_key_conditions(request)
        if start := request.get("ExclusiveStartKey"):
            columns, placeholders = ", ".join(self._columns[name] for name in order), ", ".join("?" * len(order))
            conditions.append(
                (
                    f"({columns}) {'>' if is_ascending else '<'} ({placeholders})",
                    [_to_sql_value(start[name]) for name in order],
                )
            )
        rows = self._database.execute_sql(
            f"SELECT pk, sk, item FROM items WHERE {' AND '.join(condition for condition, _ in conditions) or 'TRUE'}"
            f" ORDER BY {', '.join(self._columns[name] + ('' if is_ascending else ' DESC') for name in order)} LIMIT ?",
            *(value for _, values in conditions for value in values),
            request["Limit"] + 1 if "Limit" in request else -1,
        )
        return {(pk, sk): row for pk, sk, row in rows}

    def _build_key_conditions(self, request: dict[str, Any]) -> Iterator[tuple[str, Sequence[object]]]:
        expression = request.get("KeyConditionExpression", "")
        names = request.get("ExpressionAttributeNames", {})
        columns = self._columns | {alias: self._columns.get(name, "NULL") for alias, name in names.items()}
        values = {alias: _to_sql_value(value) for alias, value in request.get("ExpressionAttributeValues", {}).items()}
        for name, operator, value in COMPARISON.findall(expression):
            yield f"{columns[name]} {operator} ?", [values[value]]
        for name, low, high in BETWEEN.findall(expression):
            yield f"{columns[name]} BETWEEN ? AND ?", [values[low], values[high]]
        for name, prefix in BEGINS_WITH.findall(expression):
            yield f"{columns[name]} BETWEEN ? AND ?", [values[prefix], values[prefix] + LAST_CHARACTER]

    def _create_index(self, name: str, *columns: str) -> None:
        self._database.execute_sql(
            f"CREATE INDEX IF NOT EXISTS items_{name} ON items ({', '.join(columns)}) WHERE {columns[0]} IS NOT NULL"
        )


def find_request_items(request: Any) -> Iterator[Item]:
    """Yields every Key and Item in `request`, including those nested in a batch or transaction."""
    if isinstance(request, list):
        for part in request:
            yield from find_request_items(part)
    elif isinstance(request, dict):
        if item := request.get("Key") or request.get("Item"):
            yield item
        else:
            yield from request.get("Keys") or find_request_items(list(request.values()))


def _get_attribute_names(key_schema: list[dict[str, str]]) -> list[str]:
    return [part["AttributeName"] for part in key_schema]


def _build_column_expression(attribute: str, attribute_type: str) -> str:
    text = f"json_extract(item, '$.{attribute}.{attribute_type}')"
    return f"CAST({text} AS REAL)" if attribute_type == "N" else text


def _to_sql_value(attribute: dict[str, Any]) -> Any:
    return float(attribute["N"]) if "N" in attribute else attribute.get("S")
