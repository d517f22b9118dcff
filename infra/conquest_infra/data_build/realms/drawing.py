"""Builds the continent's `MapLayout`: outlines, label positions, scenery and decorations."""

from random import Random

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from conquest.games.realms.definitions.geography import CROWN
from conquest.games.realms.definitions.map_layout import MapLabel, MapLayout, Point, Region
from conquest_infra.data_build.realms.landforms import (
    LABELS,
    MAP_SIZE,
    Landforms,
    find_largest_polygon,
    scale_point,
    simplify_polygon,
)

LABEL_ASPECT_RATIO = 1.3
MAX_SCENERY_COUNT = 5
SCENERY_SPACING = 38
PEAK_SPACING = 36


def build_layout(
    landforms: Landforms, cells: list[Polygon], territories: list[tuple[str, str]], rng: Random
) -> MapLayout:
    regions = {}
    for (territory, name), cell in sorted(zip(territories, cells, strict=True), key=lambda entry: entry[0]):
        x, y = _find_label_position(cell)
        free_area = cell.buffer(-19) - shapely.box(x - 66, y - 42, x + 66, y + 46)
        scenery = [] if territory == CROWN else _scatter_points(free_area, SCENERY_SPACING, rng)[:MAX_SCENERY_COUNT]
        regions[territory] = Region(territory, name, _list_vertices(cell), (x, y), scenery)
    passable = shapely.union_all(cells)
    mountains = (landforms.land - passable - shapely.union_all(landforms.lakes)).buffer(-17)
    peaks = _scatter_points(mountains, PEAK_SPACING, rng)
    labels = [
        MapLabel(text, font_size, (round(scale_point(x, y).real), round(scale_point(x, y).imag)), rotation)
        for text, font_size, x, y, rotation in LABELS
    ]
    return MapLayout(
        MAP_SIZE,
        _list_vertices(simplify_polygon(find_largest_polygon(landforms.land | passable), 1)),
        regions,
        lakes=[_list_vertices(lake) for lake in landforms.lakes],
        islets=[_list_vertices(islet) for islet in landforms.islets],
        peaks=sorted(peaks, key=lambda peak: peak[::-1]),
        labels=labels,
    )


def _list_vertices(polygon: Polygon) -> list[Point]:
    return [(round(x), round(y)) for x, y in polygon.exterior.coords[:-1]]


def _find_label_position(cell: Polygon) -> Point:
    """Returns the center of the largest inscribed ellipse of `LABEL_ASPECT_RATIO`."""
    center = polylabel(shapely.transform(cell, lambda points: points / (LABEL_ASPECT_RATIO, 1)), 1)
    return round(center.x * LABEL_ASPECT_RATIO), round(center.y)


def _scatter_points(area: BaseGeometry, spacing: int, rng: Random) -> list[Point]:
    """Returns random points in `area` that are at least `spacing` apart."""
    points: list[Point] = []
    for part in shapely.get_parts(area):
        left, top, right, bottom = part.bounds
        for _ in range(0 if part.is_empty else round((right - left) * (bottom - top) / 40)):
            x, y = round(left + (right - left) * rng.random()), round(top + (bottom - top) * rng.random())
            if shapely.contains_xy(part, x, y) and all(abs(complex(x - a, y - b)) >= spacing for a, b in points):
                points.append((x, y))
    return points
