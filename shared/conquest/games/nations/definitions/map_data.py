"""Static map data: cells, links, and their initial grouping into territories."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

MapName = Literal["middle-sea", "world"]
LinkKind = Literal["land", "river", "strait", "ocean"]
CrossingKind = Literal["river", "lake", "sea"]

MOON = "Moon"
MAX_CELL_COUNT = 6


class Cell(NamedTuple):
    name: str
    continent: str
    anchor: int
    """The cell that gives its territory its name and number."""
    basin: str | None
    """The sea that it lies on, if it is a shore."""
    x: int
    y: int


class Link(NamedTuple):
    one: int
    other: int
    kind: LinkKind


class Crossing(NamedTuple):
    """Where a port can be built."""

    one: int
    other: int
    kind: CrossingKind


class NationStart(NamedTuple):
    name: str
    capital: int


@dataclass(frozen=True, eq=False)
class MapData:
    width: int
    height: int
    cells: list[Cell]
    links: list[Link]
    crossings: list[Crossing]
    nations: list[NationStart]


@cache
def load_map_data(name: MapName) -> MapData:
    return TypeAdapter(MapData).validate_json(files(__package__).joinpath(f"maps/{name}.json").read_bytes())
