"""Domination borders and regions."""

from conquest.games.domination.definitions.geography import LAND_BORDERS, NEIGHBORS, REGIONS, SEA_LINKS, STATES


def compute_eccentricity(start, within):
    rings, seen = [{start}], {start}
    while ring := {near for state in rings[-1] for near in NEIGHBORS[state] if near in within} - seen:
        rings.append(ring)
        seen |= ring
    assert seen == set(within)
    return len(rings) - 1


def list_entry_borders(region):
    return {(near, state) for state in region.states for near in NEIGHBORS[state] if near not in region.states}


def test_there_are_105_land_borders_and_110_links():
    assert len(STATES) == 50
    assert len({frozenset(link) for link in LAND_BORDERS}) == 105
    assert len({frozenset(link) for link in LAND_BORDERS + SEA_LINKS}) == 110


def test_the_map_is_connected_and_11_steps_across():
    assert max(compute_eccentricity(state, STATES) for state in STATES) == 11


def test_the_most_and_least_exposed_states():
    assert [state for state in STATES if len(NEIGHBORS[state]) >= 8] == ["MO", "TN"]
    assert [state for state in STATES if len(NEIGHBORS[state]) <= 2] == ["AK", "FL", "HI", "ME", "RI", "SC"]


def test_new_york_is_the_only_way_into_new_england():
    assert {outside for outside, _ in list_entry_borders(REGIONS[-1])} == {"NY"}


def test_regions_are_connected_and_cover_each_state_once():
    assert sorted(state for region in REGIONS for state in region.states) == STATES
    assert all(compute_eccentricity(region.states[0], region.states) for region in REGIONS)


def test_a_bonus_follows_from_size_and_exposure():
    for region in REGIONS:
        assert region.bonus == round(
            (len(region.states) + len({inside for _, inside in list_entry_borders(region)})) / 3
        )
    assert sum(region.bonus for region in REGIONS) == 29
