"""Field types for the rules' slotted dataclasses, which pydantic converts to and from JSON at the boundary."""

from typing import Annotated

from pydantic import ConfigDict, Field

MAX_SAFE_INTEGER = 2**53 - 1
"""The largest integer that a JavaScript number represents exactly."""
MAX_ID_LENGTH = 100

NonNegativeInt = Annotated[int, Field(strict=True, ge=0, le=MAX_SAFE_INTEGER)]
ProvinceId = Annotated[str, Field(min_length=1, max_length=MAX_ID_LENGTH)]

OMITTED_IF_ZERO = Field(exclude_if=lambda value: value == 0)


class JsonDataclass:
    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid", serialize_by_alias=True)
