"""The land and the rivers, in drawing units. The outlines are Natural Earth's (public domain)."""

import json

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from conquest_infra.data_build.coastlines import SOURCE_PATH, read_landmasses
from conquest_infra.data_build.nations.features import DARDANELLES, RIVERS
from conquest_infra.data_build.nations.map_spec import LatLon, MapSpec, Point

SIMPLIFY_TOLERANCE = 2.2
MIN_POLYGON_AREA = 110
MOON_RADIUS = 430
MOON_CENTER: LatLon = (-10, -136)
"""In the South Pacific, where the map has no land."""


def build_land(spec: MapSpec) -> list[shapely.Polygon]:
    topology = json.loads(SOURCE_PATH.read_bytes())
    # `read_landmasses` drops Antarctica, so shift the input 90 degrees north and shift the result back.
    topology["transform"]["translate"][1] += 90
    masses = [_close_polar_coast(translate(mass, yoff=-90)) for mass in read_landmasses(topology)]
    (north, west), (south, east) = spec.north_west, spec.south_east
    inside = shapely.union_all(shapely.make_valid(masses, method="structure")) & shapely.box(west, south, east, north)
    projected = shapely.transform(
        inside, lambda points: np.array([spec.project_point((lat, lon)) for lon, lat in points])
    )
    cut = projected.simplify(SIMPLIFY_TOLERANCE).buffer(0) - project_line(spec, DARDANELLES).buffer(2, quad_segs=1)
    parts = [part for part in shapely.get_parts(shapely.set_precision(cut, 1)) if part.area > MIN_POLYGON_AREA]
    return [
        shapely.Polygon(
            part.exterior, [hole for hole in part.interiors if shapely.Polygon(hole).area > 4 * MIN_POLYGON_AREA]
        )
        for part in parts
    ]


def build_moon(spec: MapSpec) -> shapely.Polygon:
    return shapely.set_precision(shapely.Point(get_moon_center(spec)).buffer(MOON_RADIUS), 1)


def get_moon_center(spec: MapSpec) -> Point:
    return spec.project_point(MOON_CENTER)


def build_rivers(spec: MapSpec) -> dict[str, shapely.LineString]:
    return {name: project_line(spec, RIVERS[name]) for name in spec.river_links}


def project_line(spec: MapSpec, coordinate_list: list[LatLon]) -> shapely.LineString:
    return shapely.LineString([spec.project_point(coordinates) for coordinates in coordinate_list])


def _close_polar_coast(mass: shapely.Polygon) -> BaseGeometry:
    """Closes Antarctica's coastline, which spans all longitudes, through the pole. Other polygons are unchanged."""
    west, _, east, _ = mass.bounds
    if east - west < 350:
        return mass
    coast = list(max([mass.exterior, *mass.interiors], key=lambda ring: len(ring.coords)).coords)[:-1]
    cap = shapely.Polygon([*coast, (coast[-1][0], -90), (coast[0][0], -90)]).buffer(0.01)
    return shapely.union_all([translate(cap, offset) for offset in (-360, 0, 360)])
