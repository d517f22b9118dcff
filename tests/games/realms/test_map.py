"""The Realms map graph and its layout."""

from itertools import combinations

import pytest
from shapely import Point, Polygon

from conquest.games.realms.definitions.geography import NAMES, build_adjacency, build_borders, list_territories
from conquest.games.realms.definitions.map_layout import build_map_layout

for_each_realm_count = pytest.mark.parametrize("realms", range(2, 9))


@for_each_realm_count
def test_each_realm_brings_seven_territories_and_seventeen_borders(realms):
    assert len({NAMES[territory] for territory in list_territories(realms)}) == 7 * realms + 1
    assert len(build_borders(realms)) == 17 * realms - (realms == 2)


def test_a_march_borders_the_next_sector():
    assert build_adjacency(4, frozenset())["M1"] == ("F1", "F2", "G1", "L2", "R1", "V1", "V2")


@for_each_realm_count
def test_the_drawing_shows_exactly_the_borders_of_the_rules(realms):
    layout = build_map_layout(realms)
    shapes = {name: Polygon(region.outline) for name, region in layout.regions.items()}
    touching = {frozenset(pair) for pair in combinations(shapes, 2) if shapes[pair[0]].intersects(shapes[pair[1]])}
    assert touching == build_borders(realms)
    assert sum(shape.area for shape in shapes.values()) == pytest.approx(Polygon(layout.coast).area)
    for name, region in layout.regions.items():
        assert shapes[name].contains(Point(region.middle).buffer(35))
        assert all(0 < along < layout.size for point in region.outline for along in point)
