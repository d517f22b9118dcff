"""The ten orders. Saved orders load and dump to the same JSON, which is what a receipt hashes."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from conquest.engine.protocol import OMITTED_IF_NONE
from conquest.games.conquest.definitions.field_types import (
    MAX_SAFE_INTEGER,
    JsonDataclass,
    NonNegativeInt,
    ProvinceId,
)
from conquest.games.conquest.definitions.pieces import Agent, Asset, Unit

OrderType = Literal[
    "move", "attack", "missile", "influence", "spy", "cyber", "assassinate", "build", "buy", "politick"
]  # fmt: skip

From = Annotated[ProvinceId, Field(alias="from")]
To = Annotated[ProvinceId, Field(alias="to")]
Count = Annotated[int, Field(strict=True, ge=1, le=MAX_SAFE_INTEGER)]


@dataclass(frozen=True, slots=True)
class Move(JsonDataclass):
    source: From
    target: To
    count: Count
    type: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Attack(JsonDataclass):
    source: From
    target: To
    count: Count
    type: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Missile(JsonDataclass):
    source: From
    target: To
    asset: Annotated[Asset | None, OMITTED_IF_NONE] = None
    type: Literal["missile"] = "missile"


@dataclass(frozen=True, slots=True)
class Influence(JsonDataclass):
    source: From
    target: To
    type: Literal["influence"] = "influence"


@dataclass(frozen=True, slots=True)
class Spy(JsonDataclass):
    target: To
    type: Literal["spy"] = "spy"


@dataclass(frozen=True, slots=True)
class Cyber(JsonDataclass):
    seat: NonNegativeInt
    type: Literal["cyber"] = "cyber"


@dataclass(frozen=True, slots=True)
class Assassinate(JsonDataclass):
    source: From
    target: To
    unit: Annotated[Agent | None, OMITTED_IF_NONE] = None
    type: Literal["assassinate"] = "assassinate"


@dataclass(frozen=True, slots=True)
class Build(JsonDataclass):
    province: ProvinceId
    unit: Unit
    count: Annotated[Count | None, OMITTED_IF_NONE] = None
    type: Literal["build"] = "build"

    @property
    def recruits(self) -> int:
        return self.count or 1


@dataclass(frozen=True, slots=True)
class Buy(JsonDataclass):
    province: ProvinceId
    asset: Asset
    type: Literal["buy"] = "buy"


@dataclass(frozen=True, slots=True)
class Politick(JsonDataclass):
    province: ProvinceId
    type: Literal["politick"] = "politick"


Order = Annotated[
    Move | Attack | Missile | Influence | Spy | Cyber | Assassinate | Build | Buy | Politick,
    Field(discriminator="type"),
]

# Well above any week's limit, so that `validate_order_count` reports an oversized submission instead of pydantic.
MAX_DRAFT_LENGTH = 50
Orders = Annotated[list[Order], Field(max_length=MAX_DRAFT_LENGTH)]
