"""Cube choices and draft previews."""

from conquest.games.cube.game import GAME
from tests.games.cube.builders import BLUE, build_state, get_choices, parse_orders, parse_spaces, play_turns


def test_a_selected_piece_is_offered_every_landing_with_its_strength_there():
    piece = get_choices(build_state("(4,2) (5,2)", "-z(0,0)"), "select (5,2)").piece
    assert {move.space: move.strength for move in piece.moves} == {"+z(5,1)": 2, "+z(5,3)": 2, "+x(2,5)": 1}


def test_a_target_comes_with_its_result_and_the_reason():
    strike = get_choices(build_state("(2,2) (1,2) (1,1)", "(4,2) (5,2) +x(2,5)"), "select (2,2)").piece.strikes[0]
    assert (strike.space, strike.clash.verdict) == ("+z(4,2)", "captures")
    assert strike.reason == "Strength 3 against 3, with 2 touching against 1."


def test_a_target_that_fails_from_here_is_offered_first_from_where_it_succeeds():
    strikes = get_choices(build_state("(0,2) vehicle (2,2)", "(4,2)"), "select (2,2)").piece.strikes
    assert [(strike.clash.verdict, strike.orders) for strike in strikes] == [
        ("captures", parse_orders("step (1,2); attack (4,2)")),
        ("fails", parse_orders("attack (4,2)")),
    ]


def test_no_step_is_offered_that_leaves_nowhere_to_land():
    state = build_state("airplane (0,2) infantry (3,2)", "-z(0,0)")
    assert "+z(3,2)" not in {
        move.space for move in get_choices(state, "select (0,2); step (1,2); step (2,2)").piece.moves
    }
    hovering = get_choices(build_state("airplane (2,2) infantry (3,2)", "-z(0,0)"), "select (2,2); step (3,2)")
    assert hovering.lacks == "The move must end on an empty space."
    assert parse_spaces("(2,2) (4,2) (5,2)") <= {move.space for move in hovering.piece.moves}


def test_the_preview_is_the_board_that_the_turn_leaves():
    state, turn = build_state("(0,0) (1,1) vehicle (2,2)", "(4,2) (5,2)"), "select (2,2); attack (4,2); step (3,2)"
    previewed = GAME.get_view(state, 0).pieces | get_choices(state, turn).changes
    assert {space: piece for space, piece in previewed.items() if piece} == GAME.get_view(
        play_turns(state, turn), 0
    ).pieces


def test_off_turn_there_is_only_a_draw_to_offer():
    offered = get_choices(build_state("(2,2)", "(4,4)"), seat=BLUE)
    assert (offered.may_offer_draw, offered.may_select, offered.lacks) == (True, False, "It is not your turn.")


def test_a_move_into_an_enemys_reach_is_warned_of():
    state = build_state("(3,2) (2,2)", "vehicle +x(2,5) +x(2,4)")
    assert get_choices(state, "select (3,2)").hunter is None
    assert get_choices(state, "select (3,2); step (4,2)").hunter == "+x(2,5)"
