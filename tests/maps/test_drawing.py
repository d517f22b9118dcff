"""Properties of every map, both the world map and war maps."""

import gzip
import math
from itertools import product

import numpy as np
import pytest
import shapely

from conquest.maps.distance import compute_distance_km
from conquest.maps.weekly_board import build_world_map
from tests.support.map_parser import (
    add_wrapped_copies,
    build_outlines,
    build_test_map,
    find_intersections,
    is_connected,
    parse_svg_path,
)
from tests.support.week_factory import DISTRIBUTIONS, build_random_week, build_test_week, build_week_from_rows


def build_week_from_points(points):
    return build_week_from_rows(
        [(f"c{n}-xx", f"City {n}", lat, (lon + 180) % 360 - 180) for n, (lat, lon) in enumerate(points)]
    )


EDGE_CASE_WEEKS = {
    "grid": build_week_from_points(product(range(0, 18, 3), range(0, 30, 3))),
    "equator": build_week_from_points([(0, 2.5 * n) for n in range(60)]),
    "meridian": build_week_from_points([(2.3 * n - 60, 20) for n in range(60)]),
    "ring": build_week_from_points(
        [(25 * math.sin(n * math.tau / 60), 25 * math.cos(n * math.tau / 60)) for n in range(60)]
    ),
    "antimeridian": build_week_from_points(product(range(-30, -6, 4), range(160, 200, 4))),
    "arctic": build_week_from_points(product((66, 72, 78), range(0, 360, 18))),
    "huddle": build_week_from_points(
        [*product(range(30, 51, 3), range(0, 32, 4)), (-37, 175), (-33, -70), (61, -150), (-34, 18)]
    ),
}
WEEKS = [*DISTRIBUTIONS, *EDGE_CASE_WEEKS]
TABLES = [None, (2, True), (3, False), (4, True), (5, False), (5, True)]


@pytest.fixture(scope="module", params=list(enumerate(product(WEEKS, TABLES))), ids=lambda case: str(case[1]))
def map_(request):
    number, (name, table) = request.param
    week = EDGE_CASE_WEEKS.get(name) or build_random_week(number, name)
    return build_test_map(week, *table, seed=bytes([number])) if table else build_world_map(week)


def test_neighbours_are_exactly_the_outlines_that_touch_and_each_touch_is_a_visible_edge(map_):
    contacts = find_intersections(map_)
    assert sorted(contacts) == map_.borders
    assert min(contact.length for contact in contacts.values()) >= 15
    assert is_connected(map_.provinces, map_.borders)


def test_provinces_tile_the_map(map_):
    outlines = build_outlines(map_).values()
    sheet = shapely.box(0, 0, map_.width, map_.height)
    assert all(outline.is_valid for outline in outlines)
    assert sum(outline.area for outline in outlines) == sheet.area
    assert add_wrapped_copies(shapely.union_all(list(outlines)), map_).covers(sheet)


def test_each_long_border_has_its_strait_drawn_along_it(map_):
    cells, contacts = map_.provinces, find_intersections(map_)
    assert map_.to_board().sea_lanes == [
        (a, b) for a, b in map_.borders if compute_distance_km(cells[a], cells[b]) > 2500
    ]
    for strait in map_.straits:
        assert shapely.MultiLineString(parse_svg_path(strait.path)).equals(contacts[strait.between])


def test_a_province_holds_its_city_and_its_marker_with_the_room_stated(map_):
    for id_, outline in build_outlines(map_).items():
        cell = map_.provinces[id_]
        assert outline.contains(shapely.Point(cell.city_x, cell.city_y))
        assert outline.contains(shapely.Point(cell.x, cell.y).buffer(cell.room - 0.5))
        assert 0 < cell.x < map_.width
        assert cell.room >= 15


def test_a_tap_on_a_city_gives_back_where_it_is(map_):
    for cell in map_.provinces.values():
        lon = np.interp(cell.city_x, np.linspace(0, map_.width, len(map_.meridians)), map_.meridians)
        lat = np.interp(cell.city_y, np.linspace(0, map_.height, len(map_.parallels)), map_.parallels)
        assert compute_distance_km(cell, cell.model_copy(update={"lat": lat, "lon": lon})) < 25


def test_map_aspect_ratio_and_compressed_size_are_bounded(map_):
    assert 0.99 < map_.width / map_.height < 1.91
    assert len(gzip.compress(map_.model_dump_json().encode())) < 15_000


@pytest.mark.parametrize(
    ("lat", "lon", "is_land"),
    [(23, 10, True), (-25, 134, True), (67, -176, True), (60, 100, True), (30, -40, False), (42, 50.5, False)],
    ids=["Sahara", "Outback", "Chukotka", "Siberia", "Atlantic", "Caspian"],
)
def test_the_coastlines_enclose_the_land(lat, lon, is_land):
    world = build_world_map(build_test_week())
    west = world.meridians[0]
    x = np.interp(west + (lon - west) % 360, world.meridians, np.linspace(0, world.width, len(world.meridians)))
    y = np.interp(lat, world.parallels[::-1], np.linspace(world.height, 0, len(world.parallels)))
    assert sum(shapely.contains_xy(shapely.Polygon(ring), x, y) for ring in parse_svg_path(world.land)) % 2 == is_land


def test_the_world_wraps_across_the_pacific():
    world = build_world_map(build_test_week())
    assert world.meridians[-1] - world.meridians[0] == pytest.approx(360)
    assert ("tokyo-jp", "vancouver-ca") in world.to_board().sea_lanes
    assert ("london-gb", "paris-fr") in set(world.borders) - set(world.to_board().sea_lanes)
