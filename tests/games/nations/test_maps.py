"""The Middle Sea and World map data."""

from collections import Counter

import pytest

from conquest.engine.dice import SeededDice
from conquest.games.nations.definitions.geography import find_connected_components
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.rules import income
from conquest.games.nations.rules.setup import create_initial_state

MIDDLE_SEA, WORLD = (
    create_initial_state(NationsOptions(scenario=name), 1, SeededDice(b"")) for name in ("middle-sea", "world")
)
for_each_map = pytest.mark.parametrize("world", [MIDDLE_SEA, WORLD], ids=["middle sea", "world"])


def count_by_continent(state):
    nations = Counter(map(state.get_origin, state.order))
    return {name: (len(lands), nations[name]) for name, lands in state.map.continents.items()}


def test_territories_and_nations_by_continent():
    assert count_by_continent(MIDDLE_SEA) == {"Europe": (36, 6), "Middle East": (20, 3), "Africa": (16, 3)}
    assert count_by_continent(WORLD) == {
        "North America": (80, 12),
        "South America": (30, 2),
        "Africa": (60, 8),
        "Europe": (95, 19),
        "Middle East": (44, 7),
        "Asia": (75, 8),
        "Oceania": (24, 2),
        "Antarctica": (12, 1),
    }


@for_each_map
def test_the_earth_is_connected_and_so_is_each_territory(world):
    assert len(world.map.find_components(world.map.earth)) == 1
    for territory in world.map.values():
        assert len(find_connected_components(territory.cells, world.map.adjacent_cells.__getitem__)) == 1


def test_the_moon_is_thirty_territories_joined_by_land():
    assert [len(piece) for piece in WORLD.map.find_components(WORLD.map.moon)] == [30]
    assert {kind for land in WORLD.map.moon for kind in WORLD.map[land].links.values()} == {"land"}


@for_each_map
def test_no_capitals_touch_and_every_nation_starts_on_two_or_three(world):
    for capital, nation in world.capitals.items():
        assert "land" not in [kind for other, kind in world.map[capital].links.items() if other in world.capitals]
        assert income.compute_income(world, nation) in (2, 3), world.get_name(nation)


def test_the_metis_have_only_a_shore_and_the_germans_only_a_river_port():
    starts = {WORLD.get_name(nation): WORLD.map[capital] for capital, nation in WORLD.capitals.items()}
    assert (starts["Metis"].shore, starts["Metis"].water_neighbors) == (True, set())
    assert (starts["Germans"].shore, "river" in starts["Germans"].links.values()) == (False, True)
    assert starts["Egyptians"].continent == "Middle East"


@for_each_map
def test_names_are_unique(world):
    assert len({cell.name for cell in world.map_data.cells}) == len(world.map_data.cells)


def test_the_world_has_about_seventy_water_links():
    assert 65 <= sum(link.kind != "land" for link in WORLD.map_data.links) <= 75


def test_the_world_has_every_kind_of_link_and_crossing():
    assert {link.kind for link in WORLD.map_data.links} == {"land", "river", "strait", "ocean"}
    assert {crossing.kind for crossing in WORLD.map_data.crossings} == {"river", "lake", "sea"}
