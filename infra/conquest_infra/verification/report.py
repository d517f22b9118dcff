"""The verifier's findings, and assertions that report the first difference."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pydantic import JsonValue, ValidationError

from conquest.core.errors import RequestError
from conquest.core.model import format_validation_error

MAX_QUOTE_LENGTH = 80


class MismatchError(Exception):
    """The record failed verification."""


@dataclass
class Findings:
    secrets: set[str] = field(default_factory=set)
    receipt_count: int = 0
    draw_count: int = 0
    replayed_turn_count: int = 0
    unsupported_rules_versions: set[int] = field(default_factory=set)
    caveats: list[str] = field(default_factory=list)
    """What could not be checked, and why."""


@contextmanager
def prefix_errors(label: str) -> Iterator[None]:
    """Re-raises validation, request and mismatch errors as MismatchError, prefixed with `label`."""
    try:
        yield
    except ValidationError as error:
        raise MismatchError(f"{label}: {format_validation_error(error)}") from None
    except (MismatchError, RequestError) as error:
        raise MismatchError(f"{label}: {error}") from None


def require(condition: object, message: str) -> None:
    if not condition:
        raise MismatchError(message)


def require_equal(path: str, recorded: JsonValue, expected: JsonValue, source_phrase: str) -> None:
    """`source_phrase` names the origin of `expected` in the message, as in "the rules give"."""
    for field_path, recorded_text, expected_text in _find_differences(path, recorded, expected):
        raise MismatchError(f"{field_path} is {recorded_text}, but {source_phrase} {expected_text}.")


def _find_differences(path: str, recorded: JsonValue, expected: JsonValue) -> Iterator[tuple[str, str, str]]:
    if isinstance(recorded, list) and isinstance(expected, list):
        recorded, expected = ({str(index): item for index, item in enumerate(items)} for items in (recorded, expected))
    if isinstance(recorded, dict) and isinstance(expected, dict):
        for key in expected | recorded:
            if key not in recorded:
                yield f"{path}.{key}", "missing", _format_value(expected[key])
            elif key not in expected:
                yield f"{path}.{key}", _format_value(recorded[key]), "nothing there"
            else:
                yield from _find_differences(f"{path}.{key}", recorded[key], expected[key])
    elif recorded != expected or isinstance(recorded, bool) != isinstance(expected, bool):
        yield path, _format_value(recorded), _format_value(expected)


def _format_value(value: JsonValue) -> str:
    text = json.dumps(value)
    return text if len(text) <= MAX_QUOTE_LENGTH else f"{text[:MAX_QUOTE_LENGTH]}…"
