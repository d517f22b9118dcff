"""Parses a game's options from NAME=VALUE pairs, using the JSON schema of its options model."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import JsonValue, ValidationError

from conquest.core.errors import RequestError
from conquest.core.model import format_validation_error
from conquest.engine.protocol import AnyGame

Schema = dict[str, Any]


def parse_options(game: AnyGame, pairs: Iterable[str]) -> Any:
    schema = game.options_codec.adapter.json_schema()
    fields: dict[str, Schema] = schema.get("properties", {})
    values: dict[str, JsonValue] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals:
            raise RequestError("bad_option", f"Write an option as NAME=VALUE, not {pair!r}.")
        if name not in fields:
            known_names = ", ".join(fields) or "none"
            raise RequestError("bad_option", f"{game.title} has no option {name!r}. Its options: {known_names}.")
        values[name] = _parse_value(text.strip().lower(), fields[name], schema.get("$defs", {}))
    try:
        return game.options_codec.parse(values)
    except ValidationError as error:
        raise RequestError("bad_option", format_validation_error(error, "option")) from None


def _parse_value(text: str, field: Schema, definitions: dict[str, Schema]) -> JsonValue:
    if "$ref" in field:
        field = definitions[field["$ref"].rpartition("/")[2]]
    if field.get("type") == "array":
        return [
            _parse_value(item.strip(), field.get("items", {}), definitions) for item in text.split(",") if item.strip()
        ]
    if field.get("type") == "string":
        choice: str = next((choice for choice in field.get("enum", ()) if choice.lower() == text), text)
        return choice
    try:
        value: JsonValue = json.loads(text)
    except (ValueError, RecursionError):
        return text
    return value
