"""Reads and writes stored JSON so that keys added by a newer release survive a rollback to this one.

Only `dump_document` writes unknown keys, so they never reach a response or a published file.
"""

from typing import Any, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import to_json

from conquest.engine.protocol import JsonCodec

Document = TypeVar("Document", bound=BaseModel)


def load_document(model: type[Document], stored_json: str | bytes) -> Document:
    try:
        return model.model_validate_json(stored_json)
    except ValidationError:
        # Each nested model holds its own unknown keys in `model_extra`, which `copy_with` copies.
        return model.model_validate_json(stored_json, extra="allow")


def dump_document(document: BaseModel) -> str:
    if document.model_extra is None:
        return document.model_dump_json(by_alias=True)
    dumped = document.model_dump(mode="json", by_alias=True)
    _insert_model_extras(document, dumped)
    return to_json(dumped).decode()


def carry_unknown_keys(codec: JsonCodec[Any], previous_state: JsonValue, next_state: JsonValue) -> None:
    """Copies the keys of `previous_state` that `codec` does not declare into `next_state`, at the same paths.

    Game states are slotted dataclasses, which cannot hold unknown keys themselves.
    """
    try:
        codec.adapter.validate_python(previous_state, extra="forbid")
    except ValidationError:
        _copy_unknown_keys(previous_state, codec.dump(codec.load(previous_state)), next_state)


def _insert_model_extras(value: Any, dumped: Any) -> None:
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if (key := field.serialization_alias or name) in dumped:
                _insert_model_extras(getattr(value, name), dumped[key])
        dumped.update(value.model_extra or {})
    elif isinstance(value, dict):
        _insert_model_extras(list(value.values()), dumped.values())
    elif isinstance(value, list | tuple):
        for element, dumped_element in zip(value, dumped, strict=True):
            _insert_model_extras(element, dumped_element)


def _copy_unknown_keys(stored: Any, known: Any, target: Any) -> None:
    """`known` is `stored` without its unknown keys."""
    if stored == known or not type(stored) is type(known) is type(target):
        return
    if isinstance(stored, dict):
        for key, value in stored.items():
            if key in known:
                _copy_unknown_keys(value, known[key], target.get(key))
            else:
                target.setdefault(key, value)
    elif isinstance(stored, list):
        for index, (element, known_element) in enumerate(zip(stored, known, strict=False)):
            _copy_unknown_keys(element, known_element, _find_element(known, index, target))


def _find_element(known: list[Any], index: int, target: list[Any]) -> Any:
    """The element of `target` that `known[index]` became: by index if the length is unchanged, else by equality."""
    if len(known) == len(target):
        return target[index]
    return next((element for element in target if element == known[index]), None)
