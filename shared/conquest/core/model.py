"""The base class of every value that is serialized as JSON."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

UnvalidatedJson = Any
"""JSON that only its game reads and writes. Validating it again would cost more than resolving the turn."""


class Model(BaseModel):
    # Schemas are built on first use, so a cold start pays only for the models that it touches.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def copy_with(self, **changes: Any) -> Self:
        if not changes.keys() <= self.__pydantic_fields__.keys():
            unknown_names = ", ".join(sorted(changes.keys() - self.__pydantic_fields__.keys()))
            raise TypeError(f"{type(self).__name__} has no field named {unknown_names}")
        return self.model_copy(update=changes)


def format_error_detail(detail: Mapping[str, Any]) -> str:
    """The message of one Pydantic error. A pattern mismatch is reworded, as its message quotes a regular expression."""
    if detail["type"] == "string_pattern_mismatch":
        return "This is not in the expected format"
    return str(detail["msg"]).removeprefix("Value error, ")


def format_validation_error(error: ValidationError, parent_field: str | None = None) -> str:
    """Formats the first error in `error` as `path.to.field: message`."""
    detail = error.errors(include_url=False)[0]
    path = ".".join(map(str, (parent_field, *detail["loc"]) if parent_field else detail["loc"]))
    message = format_error_detail(detail)
    return f"{path}: {message}" if path else message
