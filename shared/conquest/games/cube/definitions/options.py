"""Cube table options and the values derived from them."""

from typing import Annotated, Literal

from pydantic import Field, WithJsonSchema

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.games.cube.definitions.geometry import Geometry, get_geometry
from conquest.games.cube.definitions.units import UNITS, Unit

Variant = Literal["standard", "blind", "4-plex", "5-plex", "collegiate"]

MIN_SIZE, MAX_SIZE = 6, 12
MAX_ROUND_COUNT = 900
DIMENSIONS: dict[Variant, int] = {"standard": 3, "blind": 3, "4-plex": 4, "5-plex": 5, "collegiate": 5}
STOCK_IN_FACES = {3: 1, 4: 3, 5: 6}
DEFAULT_ROUND_COUNTS = {3: 150, 4: 300, 5: 300}
ROUND_COUNT_SCHEMA = WithJsonSchema({"type": "integer", "minimum": 1, "maximum": MAX_ROUND_COUNT})
"""The schema for the table form: a plain integer. The form sends None for a blank field."""


class CubeOptions(Model):
    variant: Variant = Field(
        default="standard",
        title="Variant",
        description="Blind hides three faces from you, and cannot be a Plex game. 4-Plex joins 8 cubes and 5-Plex 80. "
        f"Collegiate is 5-Plex at size {MAX_SIZE}.",
    )
    size: int = Field(default=MIN_SIZE, ge=MIN_SIZE, le=MAX_SIZE, title="Size", description="Spaces along an edge.")
    units: list[Unit] = Field(
        default=list(UNITS), max_length=len(UNITS), title="Whitelist", description="The units that may be placed."
    )
    rounds: Annotated[int | None, ROUND_COUNT_SCHEMA] = Field(
        default=None,
        ge=1,
        le=MAX_ROUND_COUNT,
        title="Rounds",
        description="After these, most captures wins. The usual is 150, or 300 in a Plex game.",
    )
    quiet_rounds: int = Field(
        default=30,
        ge=5,
        le=MAX_ROUND_COUNT,
        title="Quiet rounds",
        description="So many in a row with no capture or placement also end the game.",
    )

    @property
    def geometry(self) -> Geometry:
        return get_geometry(MAX_SIZE if self.variant == "collegiate" else self.size, DIMENSIONS[self.variant])

    @property
    def is_blind(self) -> bool:
        return self.variant == "blind"

    @property
    def allowed_units(self) -> list[Unit]:
        return [unit for unit in UNITS if unit in self.units]

    @property
    def stock(self) -> int:
        return STOCK_IN_FACES[self.geometry.dimensions] * self.geometry.size**2

    @property
    def last_round(self) -> int:
        return self.rounds or DEFAULT_ROUND_COUNTS[self.geometry.dimensions]


def validate_whitelist(options: CubeOptions) -> None:
    if not options.units:
        raise RequestError("no_units", "The whitelist must allow at least one unit.")
    if options.geometry.dimensions == 5 and "airship" not in options.units:
        raise RequestError("needs_airships", "5-Plex must allow airships: nothing else can cross between its sets.")
