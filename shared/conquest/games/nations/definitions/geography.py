"""The territory graph after one game's splits, merges and ports."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self, get_args

from conquest.engine.graph import compute_distances
from conquest.games.nations.definitions.map_data import MOON, Link, LinkKind, MapData

MAX_FORT_COUNT = 4
LINK_KINDS_BY_PRIORITY: tuple[LinkKind, ...] = get_args(LinkKind)


@dataclass(slots=True)
class Territory:
    name: str
    continent: str
    lunar: bool
    cells: list[int] = field(default_factory=list)
    shore: bool = False
    links: dict[int, LinkKind] = field(default_factory=dict)
    """The highest-priority link kind to each neighbor."""
    water_neighbors: set[int] = field(default_factory=set)
    """Territories linked by water. A territory with any is a port."""

    @property
    def fort_capacity(self) -> int:
        return get_fort_capacity(self.cells)


class Geography(dict[int, Territory]):
    """Territories by number. Instances are cached and shared between states, so they must not be mutated."""

    def __init__(self, map_data: MapData, anchors: list[int], links: Iterable[Link]) -> None:
        self.anchors = anchors
        for number in sorted(set(anchors)):
            anchor = map_data.cells[number]
            self[number] = Territory(anchor.name, anchor.continent, anchor.continent == MOON)
        for number, cell in enumerate(map_data.cells):
            self[anchors[number]].cells.append(number)
            self[anchors[number]].shore |= cell.basin is not None
        self.adjacent_cells: dict[int, list[int]] = defaultdict(list)
        """For each cell, the cells that it touches by land."""
        for link in sorted(links, key=lambda link: LINK_KINDS_BY_PRIORITY.index(link.kind)):
            self._add_link(link.one, link.other, link.kind)
            self._add_link(link.other, link.one, link.kind)
        self.earth = frozenset(number for number, territory in self.items() if not territory.lunar)
        self.moon = frozenset(self) - self.earth
        self.continents: dict[str, set[int]] = {}
        for number in sorted(self.earth):
            self.continents.setdefault(self[number].continent, set()).add(number)
        self.port_cells_by_basin: dict[str, list[int]] = defaultdict(list)
        """For each sea, the cells of ports that lie on it."""
        for number, cell in enumerate(map_data.cells):
            if cell.basin and self[anchors[number]].water_neighbors:
                self.port_cells_by_basin[cell.basin].append(number)

    def __deepcopy__(self, _: object) -> Self:
        return self

    def _add_link(self, cell: int, other: int, kind: LinkKind) -> None:
        source, target = self.anchors[cell], self.anchors[other]
        if kind == "land":
            self.adjacent_cells[cell].append(other)
        if source != target:
            self[source].links.setdefault(target, kind)
            if kind != "land":
                self[source].water_neighbors.add(target)

    def get_adjacent(self, lands: Collection[int]) -> set[int]:
        return {other for land in lands for other in self[land].links}.difference(lands)

    def find_components(self, lands: Collection[int]) -> list[set[int]]:
        return find_connected_components(lands, lambda land: self[land].links)

    def compute_distances(
        self, start: int, link_kinds: Collection[LinkKind] = LINK_KINDS_BY_PRIORITY
    ) -> dict[int, int]:
        """Distances from `start` in links of `link_kinds`, regardless of who holds the land."""
        return compute_distances(
            [start], lambda source: [target for target, kind in self[source].links.items() if kind in link_kinds]
        )


def get_fort_capacity(cells: Collection[int]) -> int:
    return min(len(cells), MAX_FORT_COUNT)


def find_connected_components(members: Collection[int], neighbors: Callable[[int], Iterable[int]]) -> list[set[int]]:
    """The components are sorted by their lowest member."""
    unvisited, components = set(members), []
    while unvisited:
        component = [min(unvisited)]
        unvisited.remove(component[0])
        for member in component:
            reached = unvisited.intersection(neighbors(member))
            unvisited -= reached
            component += reached
        components.append(set(component))
    return components


@lru_cache(maxsize=32)
def build_geography(
    map_data: MapData, regrouped: frozenset[tuple[int, int]], built_links: tuple[Link, ...]
) -> Geography:
    moved = dict(regrouped)
    anchors = [moved.get(number, cell.anchor) for number, cell in enumerate(map_data.cells)]
    return Geography(map_data, anchors, [*map_data.links, *built_links])
