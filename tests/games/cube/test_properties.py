"""Property-based tests of the Cube rules."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import InvariantError, Transition
from conquest.games.cube.bots.enemy_distance import compute_distances
from conquest.games.cube.bots.random_bot import RANDOM_BOT
from conquest.games.cube.definitions.geometry import get_board, get_geometry
from conquest.games.cube.definitions.units import UNITS, Piece
from conquest.games.cube.game import GAME
from conquest.games.cube.invariants import INVARIANTS
from tests.games.cube.builders import DICE, apply_action, build_state

SIZES = range(6, 13)


def list_all_spaces(geometry, board=""):
    return [space for face in geometry.faces if face.startswith(board) for space in geometry.list_spaces(face)]


@pytest.mark.parametrize(("size", "dimensions"), [*((size, 3) for size in SIZES), (7, 4), (6, 5)])
def test_a_board_is_a_closed_surface(size, dimensions):
    geometry = get_geometry(size, dimensions)
    spaces = list_all_spaces(geometry, geometry.boards[len(geometry.boards) // 2])
    assert len(set(spaces)) == 6 * size**2
    assert {len(set(geometry.list_sides(space))) for space in spaces} == {4}
    assert sorted(len(set(geometry.list_touching(space))) for space in spaces) == [7] * 24 + [8] * (len(spaces) - 24)
    for beside in (geometry.list_sides, geometry.list_touching):
        assert all(space in beside(other) for space in spaces for other in beside(space))
    # By symmetry, checking half of the first face covers every space.
    farthest = max(max(compute_distances([space], geometry.list_sides).values()) for space in spaces[: size**2 // 2])
    assert farthest == 3 * size - 1


@pytest.mark.parametrize(
    ("size", "dimensions", "commissures", "sets"), [(6, 4, 96, 1), (7, 4, 24, 1), (6, 5, 960, 10), (7, 5, 240, 10)]
)
def test_links_pair_off_and_join_the_boards(size, dimensions, commissures, sets):
    geometry = get_geometry(size, dimensions)
    spaces = list_all_spaces(geometry)
    joined = {board: set() for board in geometry.boards}
    for link, count, parts in [
        (geometry.get_commissure, commissures, sets),
        (geometry.get_twin, 240 * size**2 * (sets > 1), 1),
    ]:
        ends = [space for space in spaces if link(space)]
        assert len(ends) == 2 * count
        assert all(geometry.has_space(link(end)) and link(link(end)) == end != link(end) for end in ends)
        for end in ends:
            joined[get_board(end)].add(get_board(link(end)))
        assert len({frozenset(compute_distances([board], joined.get)) for board in joined}) == parts


def build_crowded_state(variant, rng):
    """Return a state with three seats' pieces packed around one space, to exercise every rule."""
    empty = build_state("", "", "", variant=variant)
    geometry = empty.geometry
    occupied = rng.sample(geometry.list_within(rng.choice(list_all_spaces(geometry, geometry.boards[0])), 4), 24)
    seats = [0, 1, 2] + [rng.choice([0, 0, 0, 1, 2]) for _ in occupied[3:]]
    return empty.copy_with(
        pieces={space: Piece(seat, rng.choice(list(UNITS))) for space, seat in zip(occupied, seats, strict=True)}
    )


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["standard", "blind", "4-plex", "5-plex"]), st.integers(0, 10**6))
def test_whatever_is_offered_is_accepted_does_as_previewed_and_keeps_the_invariants(variant, seed):
    rng = Random(seed)
    state = build_crowded_state(variant, rng)
    for _ in range(12):
        if GAME.get_end_reason(state):
            break
        turn = RANDOM_BOT(state, state.mover, DayInputs(), rng)
        step = GAME.apply_action(state, state.mover, turn, DICE)
        INVARIANTS(state, step)
        if variant != "blind" and all(order.type != "draw" for order in turn):
            previewed = GAME.get_choices(state, state.mover, turn, DayInputs()).events
            assert step.events[: len(previewed)] == previewed
        state = step.state


def test_invariants_detect_a_piece_that_no_event_accounts_for():
    before = build_state("(2,2) (1,2)", "(4,2) (0,5)")
    step = apply_action(before, "select (2,2); attack (4,2)")
    with pytest.raises(InvariantError, match="every piece"):
        INVARIANTS(before, Transition(step.state.copy_with(pieces=before.pieces), step.events))
