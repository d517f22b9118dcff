"""Cube rules beyond the rulebook's examples."""

import pytest
from pydantic import ValidationError

from conquest.core.errors import RequestError
from conquest.games.cube.definitions.options import CubeOptions
from conquest.games.cube.game import GAME
from tests.games.cube.builders import (
    BLUE,
    GOLD,
    RED,
    apply_action,
    build_initial_state,
    build_state,
    get_choices,
    get_error_code,
    get_ranks,
    get_spaces,
    list_clashes,
    parse_orders,
    parse_spaces,
    play_turns,
    resolve_timeout,
)

FAR = "-z(0,0)"


@pytest.mark.parametrize(
    ("options", "seats", "code"),
    [
        ({}, 1, "seat_count"),
        ({}, 7, "seat_count"),
        ({"units": []}, 2, "no_units"),
        ({"variant": "5-plex", "units": ["vehicle"]}, 2, "needs_airships"),
        ({"variant": "collegiate", "units": ["vehicle"]}, 6, "needs_airships"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(options, seats, code):
    with pytest.raises(RequestError) as refused:
        GAME.validate_table(CubeOptions(**options), seats)
    assert refused.value.code == code


@pytest.mark.parametrize("options", [{"size": 5}, {"size": 13}, {"variant": ["blind", "4-plex"]}, {"units": ["tank"]}])
def test_options_out_of_bounds_are_refused(options):
    with pytest.raises(ValidationError):
        GAME.options_codec.parse(options)


def test_the_order_of_play_is_drawn():
    assert len({tuple(build_initial_state(3, bytes([seed])).order) for seed in range(40)}) == 6


def test_setup_is_a_home_each_and_then_four_laps_of_one_piece():
    state = play_turns(build_initial_state(), "home +z")
    first, second = state.order
    assert (get_error_code(state, "home +z"), get_error_code(state, "")) == ("face_not_free", "home_needed")
    assert get_error_code(state, "home -z", first) == "not_your_turn"
    state = play_turns(state, "home -z")
    assert get_error_code(state, "vehicle -z(0,0)") == "cannot_place"
    assert get_error_code(state, "vehicle (0,0); vehicle (0,1)") == "too_many_pieces"
    assert (get_error_code(state, ""), get_error_code(state, "surrender")) == ("piece_needed", "cannot_surrender")
    for v in range(4):
        assert (state.stage, state.mover, GAME.get_turn_number(state)) == ("setup", first, 1)
        state = play_turns(state, f"vehicle (0,{v})", f"airship -z(0,{v})")
    assert (state.stage, state.mover, GAME.get_turn_number(state), state.count_stock(second)) == ("play", first, 2, 32)


def test_a_timeout_places_a_piece_when_every_face_is_a_home():
    state = build_initial_state(6)
    while state.stage != "play":
        state = resolve_timeout(state).state
    assert (len(state.homes), len(state.pieces)) == (6, 24)


def test_a_timeout_takes_the_first_of_everything_in_setup_and_passes_in_play():
    state = build_initial_state(units=["airplane", "vehicle"])
    for _ in range(10):
        state = resolve_timeout(state).state
    first, second = state.order
    assert state.homes == {first: "+x", second: "-x"}
    assert get_spaces(state, first) == parse_spaces("+x(0,0) +x(0,1) +x(0,2) +x(0,3)")
    assert {piece.unit for piece in state.pieces.values()} == {"vehicle"}
    after = resolve_timeout(state).state
    assert (after.pieces, after.mover) == (state.pieces, second)


@pytest.mark.parametrize(
    ("turn", "code"),
    [
        ("select (4,2)", "not_your_piece"),
        ("select (9,2)", "no_such_space"),
        ("select (02,2)", "no_such_space"),
        ("select +w/+z(2,2)", "no_such_space"),
        ("step (2,3)", "not_a_turn"),
        ("select (2,2); select (1,2)", "not_a_turn"),
        ("select (2,2); draw", "not_a_turn"),
        ("select (2,2); step (3,3)", "not_a_step"),
        ("select (2,2); step (2,3); step (2,4); step (2,5)", "steps_spent"),
        ("select (2,2); attack (1,2)", "no_target"),
        ("select (2,2); attack (2,3)", "no_target"),
        ("select (1,2); attack (4,2)", "out_of_range"),
        ("select (2,2); attack (4,2); attack (5,2)", "attack_spent"),
        ("select (2,2); step (3,2); charge (4,2)", "no_charge"),
        ("select (2,2); attack (4,2); advance (4,2)", "no_advance"),
        ("vehicle (3,3)", "cannot_place"),
    ],
)
def test_an_illegal_turn_is_refused_by_name(turn, code):
    assert get_error_code(build_state("(1,2) (1,1) vehicle (2,2)", "(4,2) (5,2)"), turn) == code


def test_a_space_may_be_typed_loosely():
    assert GAME.orders_codec.load([{"type": "select", "space": " −Z (2, 3)\r\n"}]) == parse_orders("select -z(2,3)")


def test_a_move_goes_on_through_its_capture_and_past_a_failure():
    state = build_state("(1,2) vehicle (2,2)", f"(3,2) {FAR}")
    assert "+z(4,2)" in get_spaces(play_turns(state, "select (2,2); attack (3,2); step (3,2); step (4,2)"), RED)
    assert "+z(2,4)" in get_spaces(play_turns(state, "select (2,2); step (2,3); step (2,4); attack (3,2)"), RED)


def test_a_piece_can_strike_and_double_back():
    state = build_state("(2,1) airship (1,2)", f"(4,2) {FAR}")
    after = play_turns(state, "select (1,2); step (2,2); attack (4,2); step (1,2)")
    assert (get_spaces(after, RED), get_spaces(after, BLUE)) == (get_spaces(state, RED), {FAR})


def test_an_attack_from_above_counts_the_shared_space_once_and_cannot_hit_what_is_below():
    state = build_state("(2,2) (2,1) airplane (1,2)", "(3,2) (3,3)")
    assert list_clashes(apply_action(state, "select (1,2); step (2,2); attack (3,2); step (1,2)")) == [
        (2, 1, 2, 1, False)
    ]
    assert get_error_code(state, "select (1,2); step (2,2); step (3,2); attack (3,2)") == "out_of_range"


def test_a_failed_charge_spends_the_step_and_leaves_the_attack():
    state = build_state("(2,2) (1,2)", "(3,2) (4,2) (2,4)")
    after = play_turns(state, "select (2,2); charge (3,2); attack (2,4)")
    assert (get_spaces(after, RED), get_spaces(after, BLUE)) == (get_spaces(state, RED), parse_spaces("(3,2) (4,2)"))
    assert get_error_code(state, "select (2,2); charge (3,2); step (2,3)") == "steps_spent"


def test_an_advance_comes_at_once_or_not_at_all():
    state = build_state("(2,2) (2,1)", f"(3,2) {FAR}")
    assert "+z(4,2)" in get_spaces(play_turns(state, "select (2,2); attack (3,2); advance (3,2); step (4,2)"), RED)
    assert get_error_code(state, "select (2,2); attack (3,2); step (2,3); advance (3,2)") == "no_advance"


def test_a_space_can_be_surrounded_over_edges_but_not_with_a_rivals_help():
    assert get_choices(build_state("(4,5) (5,4) +x(5,5) +y(5,5)", FAR)).places == ["+z(5,5)"]
    assert get_choices(build_state("(4,5) (5,4) +x(5,5)", "+y(5,5)")).places == []


def test_only_steps_and_charges_cross_a_commissure():
    state = build_state("+w/+z(2,2) +w/+z(1,2) +z/+w(3,3)", "+z/+w(2,2) -w/+x(0,0)", variant="4-plex")
    assert get_error_code(state, "select +w/+z(2,2); attack +z/+w(2,2)") == "out_of_range"
    assert get_error_code(state, "select +w/+z(2,2); step +z/+w(2,2)") == "blocked"
    step = apply_action(state, "select +w/+z(2,2); charge +z/+w(2,2)")
    assert list_clashes(step) == [(2, 1, 1, 0, True)]
    assert "+z/+w(2,2)" in get_spaces(step.state, RED)


def test_a_surrendering_turn_is_played_first_and_a_win_stands():
    turn = "select (2,2); attack (4,2); surrender"
    assert get_ranks(play_turns(build_state("(2,2) (1,2)", "(4,2)"), turn)) == {RED: 1, BLUE: 2}
    after = play_turns(build_state("(2,2) (1,2)", "(4,2)", FAR), turn)
    assert (get_ranks(after), set(after.pieces), GAME.get_end_reason(after)) == (
        {GOLD: 1, RED: 2, BLUE: 3},
        {FAR},
        "conquest",
    )


def test_resigning_removes_the_pieces_at_once_and_the_turn_passes_over_the_seat():
    state = build_state("(2,2)", "(4,4)", FAR)
    off_turn = GAME.resign_seat(state, BLUE).state
    assert (off_turn.mover, get_spaces(off_turn, BLUE), play_turns(off_turn, "").mover) == (RED, set(), GOLD)
    assert GAME.resign_seat(state, RED).state.mover == BLUE
    assert GAME.get_end_reason(GAME.resign_seat(off_turn, RED).state) == "conquest"


def test_setup_goes_on_after_a_resignation():
    state = play_turns(build_initial_state(3), "home +z")
    state = GAME.resign_seat(state, state.mover).state
    while state.stage != "play":
        state = resolve_timeout(state).state
    assert len(state.pieces) == 8


def test_thirty_full_quiet_rounds_end_the_game_and_captures_outrank_pieces():
    state = play_turns(
        build_state("(2,2) (1,2)", f"(4,2) {FAR} -z(0,1) -z(0,2)"), "select (2,2); attack (4,2)", *[""] * 60
    )
    assert (state.round, GAME.get_end_reason(state)) == (31, None)
    state = play_turns(state, "")
    assert (state.finish, get_ranks(state)) == ("quiet", {RED: 1, BLUE: 2})


@pytest.mark.parametrize(("blue", "expected"), [(FAR, {RED: 1, BLUE: 1}), (f"{FAR} -z(3,3)", {BLUE: 1, RED: 2})])
def test_after_the_last_round_pieces_break_a_tie_or_it_is_a_draw(blue, expected):
    state = play_turns(build_state("(2,2)", blue, rounds=2), "", "", "", "")
    assert (GAME.get_end_reason(state), get_ranks(state)) == ("last_turn", expected)
    assert [CubeOptions(variant=variant).last_round for variant in ("blind", "4-plex")] == [150, 300]


def test_a_draw_needs_every_survivor_and_may_be_offered_off_turn():
    state = apply_action(build_state("(2,2) (2,3)", "(4,4)", FAR), "draw", GOLD).state
    assert get_error_code(state, "draw", GOLD) == "cannot_offer"
    state = apply_action(state, "draw").state
    assert (state.mover, GAME.get_end_reason(state)) == (RED, None)
    state = apply_action(state, "draw", BLUE).state
    assert (GAME.get_end_reason(state), set(get_ranks(state).values())) == ("agreed", {1})


def test_an_offer_lapses_after_the_next_round_or_at_a_capture():
    state = apply_action(build_state("(2,2) (1,2)", f"(4,2) {FAR}"), "draw", BLUE).state
    assert GAME.get_view(play_turns(state, "", "", ""), None).offers == [BLUE]
    assert play_turns(state, "", "", "", "").offers == play_turns(state, "select (2,2); attack (4,2)").offers == {}
