"""Builds the dispatch's map figure, which shows the holder of each territory."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from math import sqrt

from conquest.games.nations.definitions.geography import build_geography
from conquest.games.nations.definitions.map_data import Cell, MapName, load_map_data
from conquest.games.nations.view import NationRow, NationsView

MAX_LABEL_COUNT = 12


@dataclass(frozen=True)
class Area:
    unchanged_lands: list[int]
    """Territories that still have their original outline."""
    redrawn: list[list[int]]
    """The cells of each territory changed by a split or a merge."""


@dataclass(frozen=True)
class NationArea:
    row: NationRow
    area: Area
    label_cell: Cell | None
    """None if the nation has no label."""


@dataclass(frozen=True)
class MapFigure:
    map: MapName
    width: int
    height: int
    empty: Area
    fallout: Area | None
    nation_areas: list[NationArea]


def build_map_figure(view: NationsView) -> MapFigure:
    map_data, board = load_map_data(view.map), view.board
    geography = build_geography(map_data, frozenset(board.regrouped.items()), ())
    original = build_geography(map_data, frozenset(), ())

    def build_area(lands: Collection[int]) -> Area:
        unchanged = [land for land in lands if land in original and original[land].cells == geography[land].cells]
        return Area(unchanged, [geography[land].cells for land in lands if land not in unchanged])

    holders = sorted(set(board.holders.values()), key=lambda nation: -board.nations[nation].territories)
    nation_areas: list[NationArea] = []
    for index, nation in enumerate(holders):
        row = board.nations[nation]
        lands = [land for land, holder in board.holders.items() if holder == nation]
        label_cells = [nation_area.label_cell for nation_area in nation_areas if nation_area.label_cell]
        sites = [map_data.cells[land] for land in lands] if index < MAX_LABEL_COUNT or row.seats else []
        free_sites = [
            site for site in sites if not any(_is_overlapping(site, other, map_data.width) for other in label_cells)
        ]
        nation_areas.append(
            NationArea(row, build_area(lands), min(free_sites, key=partial(_sum_distances, sites), default=None))
        )
    return MapFigure(
        view.map,
        map_data.width,
        map_data.height,
        empty=build_area(sorted(set(geography).difference(board.holders, board.fallout))),
        fallout=build_area(board.fallout) if board.fallout else None,
        nation_areas=nation_areas,
    )


def _is_overlapping(cell: Cell, other: Cell, width: int) -> bool:
    return abs(cell.x - other.x) < width / 8 and abs(cell.y - other.y) < width / 35


def _sum_distances(cells: Collection[Cell], cell: Cell) -> float:
    return sum(sqrt(abs(cell.x - other.x) + abs(cell.y - other.y)) for other in cells)
