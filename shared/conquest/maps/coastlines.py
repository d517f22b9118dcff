"""Builds the SVG path of the land in a viewport, from Natural Earth's public-domain outlines."""

from functools import cache
from importlib.resources import files

import numpy as np
import shapely
from numpy.typing import NDArray

from conquest.maps.projection import Viewport
from conquest.maps.svg_paths import format_ring_path

COASTLINES_FILE = "coastlines.wkt"
TOLERANCE_SHARE = 1 / 1300
"""The simplification tolerance, as a share of the map's width."""
MIN_ISLAND_TOLERANCES = 7
"""Islands and lakes smaller than a square with a side of this many tolerances are omitted."""


@cache
def _load_landmasses() -> NDArray[np.object_]:
    lines = files("conquest.maps").joinpath(COASTLINES_FILE).read_text("utf-8").splitlines()
    # Without `dtype=object`, numpy pads every line to the longest, which takes 170 MB.
    return np.asarray(shapely.from_wkt(np.array(lines, dtype=object)))


def build_land_path(viewport: Viewport) -> str:
    tolerance = TOLERANCE_SHARE * viewport.width
    land = np.concatenate([_project_land(viewport, lon_offset) for lon_offset in (-360, 0, 360, 720)])
    rings = shapely.get_rings(shapely.get_parts(shapely.simplify(land, tolerance, preserve_topology=False)))
    large = rings[shapely.area(shapely.polygons(rings)) > (MIN_ISLAND_TOLERANCES * tolerance) ** 2]
    return "".join(format_ring_path(shapely.get_coordinates(ring)) for ring in large)


def _project_land(viewport: Viewport, lon_offset: int) -> NDArray[np.object_]:
    """The land inside `viewport` after adding `lon_offset` to its longitudes."""
    west, east = viewport.meridians[0] - lon_offset, viewport.meridians[-1] - lon_offset
    inside = shapely.clip_by_rect(_load_landmasses(), west, viewport.parallels[-1], east, viewport.parallels[0])
    return shapely.transform(
        shapely.get_parts(inside), lambda points: viewport.project(points + np.array([lon_offset, 0]))
    )
