"""The rulebook's examples. A clash is (attack strength, touching, defense strength, touching, captured)."""

import pytest

from conquest.games.cube.bots.enemy_distance import compute_distances
from conquest.games.cube.definitions.geometry import get_geometry
from conquest.games.cube.definitions.options import CubeOptions
from conquest.games.cube.definitions.units import UNITS
from conquest.games.cube.game import GAME
from tests.games.cube.builders import (
    BLUE,
    RED,
    apply_action,
    build_initial_state,
    build_state,
    get_choices,
    get_error_code,
    get_spaces,
    list_clashes,
    parse_spaces,
    play_turns,
)

CUBE = get_geometry(6, 3)
DIAMOND = "(1,2) (2,1) (2,3) (3,2)"


def test_neighbours_at_an_edge():
    assert set(CUBE.list_sides("+z(5,2)")) == parse_spaces("(4,2) (5,1) (5,3) +x(2,5)")
    assert set(CUBE.list_touching("+z(5,2)")) - set(CUBE.list_sides("+z(5,2)")) == parse_spaces(
        "(4,1) (4,3) +x(1,5) +x(3,5)"
    )


def test_neighbours_at_a_corner():
    assert set(CUBE.list_sides("+z(5,5)")) == parse_spaces("(4,5) (5,4) +x(5,5) +y(5,5)")
    assert set(CUBE.list_touching("+z(5,5)")) - set(CUBE.list_sides("+z(5,5)")) == parse_spaces("(4,4) +x(4,5) +y(4,5)")


@pytest.mark.parametrize(
    ("start", "end", "steps"),
    [("+z(2,2)", "+z(3,3)", 2), ("+z(4,2)", "+x(2,4)", 3), ("+x(5,5)", "+y(5,5)", 1), ("+z(2,2)", "-z(2,2)", 11)],
)
def test_distances(start, end, steps):
    assert compute_distances([start], CUBE.list_sides)[end] == steps


def test_moves_and_ranges():
    figures = {name: (unit.move, unit.range) for name, unit in UNITS.items()}
    assert figures == {"infantry": (1, 2), "vehicle": (2, 3), "airship": (2, 2), "airplane": (3, 1)}
    assert [len(CUBE.list_within("+z(2,2)", steps)) for steps in (1, 2, 3)] == [4, 12, 24]
    assert [len(CUBE.list_within("+z(5,5)", steps)) for steps in (1, 2, 3)] == [4, 11, 21]


def test_strength_is_measured_where_the_attacker_stands():
    before = build_state("(0,0) (1,1) vehicle (2,2)", "(4,2) (5,2)")
    step = apply_action(before, "select (2,2); attack (4,2)")
    assert list_clashes(step) == [(3, 1, 2, 1, True)]
    assert step.state.count_stock(BLUE) == before.count_stock(BLUE) + 1
    assert list_clashes(apply_action(before, "select (2,2); step (3,2); attack (4,2)")) == [(1, 0, 2, 1, False)]


def test_the_more_compact_side_wins_a_tie():
    before = build_state("(2,2) (1,2) (1,1)", "(4,2) (5,2) +x(2,5)")
    assert list_clashes(apply_action(before, "select (2,2); attack (4,2)")) == [(3, 2, 3, 1, True)]


def test_an_exact_tie_fails_and_captures_nothing():
    before = build_state("(2,2) (1,2)", "(4,2) (5,2)")
    step = apply_action(before, "select (2,2); attack (4,2)")
    assert list_clashes(step) == [(2, 1, 2, 1, False)]
    assert step.state.pieces == before.pieces


def test_strength_stops_at_nine():
    block = " ".join(f"({u},{v})" for u in range(3) for v in range(3))
    chain = "(4,1) (5,0) " + " ".join([f"+x(0,{v})" for v in range(6)] + [f"+x({u},0)" for u in (1, 2, 3)])
    assert list_clashes(apply_action(build_state(block, chain), "select (2,1); attack (4,1)")) == [(9, 5, 9, 1, True)]


def test_infantry_charges_attacks_and_advances():
    before = build_state("(2,2) (1,1) (1,2) (2,1)", "(3,2) (4,2)")
    step = apply_action(before, "select (2,2); charge (3,2); attack (4,2); advance (4,2)")
    assert list_clashes(step) == [(4, 3, 2, 1, True), (4, 1, 1, 0, True)]
    assert get_spaces(step.state, RED) == parse_spaces("(4,2) (1,1) (1,2) (2,1)")


@pytest.mark.parametrize("owner", [RED, BLUE])
def test_only_an_airship_lets_a_vehicle_through_and_an_airplane_passes_anything(owner):
    def build_obstacle_state(mover, obstacle):
        between = f" {obstacle} (3,2)"
        return build_state(f"{mover} (2,2)" + between * (owner == RED), "-z(0,0)" + between * (owner == BLUE))

    past = "select (2,2); step (3,2); step (4,2)"
    assert get_error_code(build_obstacle_state("vehicle", "infantry"), past) == "blocked"
    assert get_error_code(build_obstacle_state("vehicle", "airship"), "select (2,2); step (3,2)") == "cannot_land"
    for mover, obstacle in [("vehicle", "airship"), ("airplane", "infantry"), ("airplane", "airship")]:
        assert "+z(4,2)" in get_spaces(play_turns(build_obstacle_state(mover, obstacle), past), RED)


def test_a_diamond_is_filled_in_place_of_a_move():
    before = build_state(DIAMOND, "-z(0,0)")
    after = play_turns(before, "airship (2,2)")
    assert {GAME.get_view(before, RED).pieces[space][2] for space in get_spaces(before, RED)} == {4}
    assert [GAME.get_view(after, RED).pieces[space][2] for space in get_spaces(after, RED)] == [5] * 5
    assert after.count_stock(RED) == 31
    assert get_error_code(before, "airship (2,2); select (1,2); step (0,2)") == "not_a_turn"


def test_as_many_spaces_are_filled_as_the_stock_allows():
    rings, both = f"{DIAMOND} (4,1) (4,3) (5,2)", "vehicle (2,2); airplane (4,2)"
    assert len(get_spaces(play_turns(build_state(rings, "-z(0,0)"), both), RED)) == 9
    one_left = build_state(" ".join([rings, *CUBE.list_spaces("-x")[:28]]), "-z(0,0)")
    assert get_error_code(one_left, both) == "too_many_pieces"
    assert get_choices(one_left, "vehicle (2,2)").places == []
    assert play_turns(one_left, "airplane (4,2)").count_stock(RED) == 0


def test_surrender_and_elimination():
    assert get_error_code(build_state(DIAMOND, "-z(0,0)"), "surrender") == "cannot_surrender"
    assert play_turns(build_state("(0,0) (0,1) (0,2)", "-z(0,0)"), "surrender").fallen == [RED]
    assert play_turns(build_state("(2,2) (1,2)", "(4,2)"), "select (2,2); attack (4,2)").fallen == [BLUE]


def test_a_whitelist_binds_setup_and_play():
    setting_up = play_turns(build_initial_state(units=["infantry"]), "home +z", "home -z")
    for state in (setting_up, build_state(DIAMOND, "-z(0,0)", units=["infantry"])):
        assert get_error_code(state, "vehicle (2,2)") == "not_whitelisted"
        assert "+z(2,2)" in play_turns(state, "infantry (2,2)").pieces
    assert build_initial_state(units=list(UNITS)) == build_initial_state()


def test_a_blind_move_stops_short_of_an_unseen_piece():
    before = build_state("vehicle +x(2,5)", "vehicle (4,2)", variant="blind")
    assert get_spaces(play_turns(before, "select +x(2,5); step (5,2); step (4,2)"), RED) == parse_spaces("(5,2)")


def test_commissures():
    even, odd = get_geometry(6, 4), get_geometry(7, 4)
    assert (even.get_commissure("+w/+z(2,3)"), even.get_commissure("+w/+z(1,2)")) == ("+z/+w(2,3)", None)
    assert [space for space in odd.list_spaces("+w/+z") if odd.get_commissure(space)] == ["+w/+z(3,3)"]
    away = compute_distances(
        ["+w/+z(2,2)"], lambda space: filter(None, (*even.list_sides(space), even.get_commissure(space)))
    )
    assert min(steps for space, steps in away.items() if space.startswith("-w/")) == 13


def test_only_an_airship_crosses_between_sets():
    crossing = "select +q/+w/+z(0,4); step +w/+q/+z(0,4)"
    airship, airplane = (
        build_state(f"{unit} +q/+w/+z(0,4)", "+x/+y/+z(0,0)", variant="5-plex") for unit in ("airship", "airplane")
    )
    assert get_spaces(play_turns(airship, crossing), RED) == {"+w/+q/+z(0,4)"}
    assert get_error_code(airplane, crossing) == "not_a_step"


def test_stocks():
    stocks = [CubeOptions(variant=variant).stock for variant in ("standard", "4-plex", "5-plex", "collegiate")]
    assert stocks == [36, 108, 216, 864]
    collegiate = CubeOptions(variant="collegiate").geometry
    assert sum(len(collegiate.list_spaces(face)) for face in collegiate.faces) == 69_120
