"""The drawn map shows exactly the stored map's adjacency."""

import re
from functools import cache

import pytest
import shapely

from conquest.maps.weekly_board import build_world_map
from conquest.publish.map_drawing.drawing import draw_map
from conquest.publish.map_drawing.land import load_land
from conquest.publish.map_drawing.markers import layout_markers
from conquest.publish.map_drawing.paths import parse_rings
from conquest.publish.renderer import get_environment
from tests.support.map_parser import (
    add_wrapped_copies,
    build_outlines,
    build_test_map,
    find_intersections,
    parse_svg_path,
)
from tests.support.week_factory import build_random_week, build_test_week

CASES = [
    (None, 2, True),
    (None, 3, False),
    (None, 8, True),
    ("lopsided", 4, True),
    ("one region", 2, True),
    ("scattered", 3, True),
]


@cache
def build_case(distribution, seat_count, wraps):
    week = build_random_week(1, distribution) if distribution else build_test_week()
    map_ = build_test_map(week, seat_count, wraps)
    markers = layout_markers(map_, [], spread=True)
    return map_, markers, draw_map(map_, markers)


def replace_outlines(map_, drawing):
    cells = {id_: cell.copy_with(path=drawing.outlines[id_]) for id_, cell in map_.provinces.items()}
    return map_.copy_with(provinces=cells)


def build_land(path):
    land = shapely.Polygon()
    for ring in parse_svg_path(path):
        land = land.symmetric_difference(shapely.make_valid(shapely.Polygon(ring), method="structure"))
    return land


def to_point(position):
    return shapely.Point(position.real, position.imag)


@pytest.mark.parametrize("case", CASES)
def test_drawn_provinces_tile_the_map_and_touch_only_their_neighbors(case):
    map_, markers, drawing = build_case(*case)
    drawn_map = replace_outlines(map_, drawing)
    outlines, intersections = build_outlines(drawn_map), find_intersections(drawn_map)
    assert set(intersections) == set(map_.borders)
    assert all(shape.area == 0 and shape.length > 0 for shape in intersections.values())
    assert sum(outline.area for outline in outlines.values()) == map_.width * map_.height
    for id_, outline in outlines.items():
        assert outline.is_valid
        assert outline.contains(shapely.Point(markers[id_].x, markers[id_].y).buffer(20))


@pytest.mark.parametrize("case", CASES)
def test_no_border_has_a_long_straight_segment(case):
    drawing = build_case(*case)[2]
    lines = parse_svg_path(drawing.borders + drawing.long_borders)
    assert max(abs(complex(*step)) for line in lines for step in line[1:] - line[:-1]) < 60


@pytest.mark.parametrize("case", CASES)
def test_every_pair_of_neighbors_has_a_land_border_or_a_route_of_the_right_kind(case):
    map_, _, drawing = build_case(*case)
    land = add_wrapped_copies(build_land(drawing.land), map_)
    routes = {tuple(sorted(crossing.provinces)): crossing.is_sea_lane for crossing in drawing.crossings}
    assert set(routes) <= set(map_.borders)
    assert {pair for pair, is_sea_lane in routes.items() if is_sea_lane} == {lane.between for lane in map_.straits}
    for pair, border in find_intersections(replace_outlines(map_, drawing)).items():
        assert pair in routes or border.intersection(land).length >= 25, pair


@pytest.mark.parametrize("case", CASES)
def test_a_route_ends_in_its_two_provinces(case):
    map_, _, drawing = build_case(*case)
    outlines = build_outlines(replace_outlines(map_, drawing))
    assert drawing.crossings
    for crossing in drawing.crossings:
        for id_, end in zip(crossing.provinces, (crossing.start, crossing.end), strict=True):
            assert add_wrapped_copies(outlines[id_], map_).contains(to_point(end)), crossing


@pytest.mark.parametrize("case", [("lopsided", 4, True), ("one region", 2, True)])
def test_the_wrap_of_a_regional_map_passes_through_sea(case):
    map_, _, drawing = build_case(*case)
    wrap = shapely.MultiLineString([[(x, 0), (x, map_.height)] for x in (0, map_.width)])
    assert build_land(map_.land).intersects(wrap)
    assert build_land(drawing.land).distance(wrap) >= 25


def test_the_coasts_of_a_flat_map_and_of_the_whole_globe_are_unchanged():
    for map_ in (build_case(None, 3, False)[0], build_world_map(build_test_week())):
        assert draw_map(map_, layout_markers(map_, [], spread=False)).land == map_.land


def test_markers_move_onto_land():
    map_, markers, _ = build_case(None, 8, True)
    land = load_land(map_)
    stored_count = sum(land.contains(complex(cell.x, cell.y)) for cell in map_.provinces.values())
    assert sum(land.contains(complex(marker.x, marker.y)) for marker in markers.values()) > stored_count


def test_relief_is_on_land_and_sea_names_are_on_water():
    _, _, drawing = build_case(None, 8, True)
    land = build_land(drawing.land)
    bases = re.findall(r"M(\d+) (\d+)", drawing.peaks + drawing.trees + drawing.dunes)
    assert len(bases) > 50
    assert all(land.dwithin(shapely.Point(int(x), int(y)), 15) for x, y in bases)
    assert len(drawing.sea_names) >= 3
    assert not any(land.contains(shapely.Point(name.x, name.y)) for name in drawing.sea_names)


def test_drawing_is_deterministic():
    map_, markers, drawing = build_case(None, 2, True)
    assert draw_map.__wrapped__(map_, markers) == drawing


def test_absolute_and_relative_rings_parse_alike():
    assert parse_rings("M1 2l3-1 0 4z") == parse_rings("M1 2L4 1L4 5z") == [[1 + 2j, 4 + 1j, 4 + 5j]]


def test_a_larger_army_is_a_taller_stack():
    map_ = build_case(None, 2, True)[0]
    holdings = {
        id_: {"owner": 0, "soldiers": count} for id_, count in zip(map_.provinces, [3, 4, 12, 40, 500], strict=False)
    }
    template = get_environment().from_string('{% from "map.html" import draw_board %}{{ draw_board(map, "", held) }}')
    armies = re.findall(r'<g class="army.*?</g>', template.render(map=map_, held=holdings))
    assert [army.count('class="token"') for army in armies] == [1, 2, 3, 4, 5]


def test_a_board_does_not_depend_on_the_boards_drawn_before_it():
    map_ = build_case(None, 2, True)[0]
    first, second, *_ = map_.provinces
    source = '{% from "map.html" import draw_board %}{{ draw_board(map, "", **options) }}'
    uncached = {"reuse_fragment": lambda *_, caller: caller()}
    holdings = {first: {"owner": 0, "soldiers": 3}, second: {"owner": None, "soldiers": 2}}
    variants = [
        {"holdings": holdings},
        {"holdings": holdings | {first: {"owner": 0, "soldiers": 14}}},
        {"holdings": holdings | {second: {"owner": 1, "soldiers": 2}}},
        {"holdings": holdings, "teams": [[0], [1]]},
        {"holdings": holdings, "id": "other"},
        {},
        {"hot": [first]},
    ]
    reference = get_environment.__wrapped__()
    reference.globals.update(uncached)
    boards = [get_environment().from_string(source).render(map=map_, options=options) for options in variants]
    assert boards == [reference.from_string(source).render(map=map_, options=options) for options in variants]
    assert len(set(boards)) == len(variants)
