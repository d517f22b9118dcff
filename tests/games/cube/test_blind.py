"""Red's home is +x, so Red sees +x, +y and -z, and not +z. Blue's is -x: Blue sees -x, -y and +z."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conquest.core.errors import RequestError
from conquest.engine.news_inputs import DayInputs
from conquest.games.cube.bots.advisor import ADVISOR
from conquest.games.cube.bots.random_bot import RANDOM_BOT
from conquest.games.cube.game import GAME
from conquest.games.cube.rules.visibility import FACES_SEEN_FROM
from tests.games.cube.bot_matches import play_cube_match
from tests.games.cube.builders import (
    BLUE,
    DICE,
    GOLD,
    RED,
    apply_action,
    build_state,
    get_choices,
    get_spaces,
    parse_spaces,
    play_turns,
)
from tests.games.cube.suite import randomize_hidden_state


def build_blind_state(*armies):
    return build_state(*armies, variant="blind")


def serialize_seat_output(step, seat):
    """Return the events, view and standings sent to `seat`. The first two are text, so key order is compared."""
    visible_events = GAME.events_codec.dump(GAME.filter_events(step.state, step.events, seat))
    return str(visible_events), GAME.get_view(step.state, seat).model_dump_json(), GAME.get_standings(step.state)


def get_visible_events(step, seat):
    return [event.model_dump(exclude_none=True) for event in GAME.filter_events(step.state, step.events, seat)]


def test_each_face_is_seen_from_three_homes_and_opposite_homes_share_none():
    for face, seen in FACES_SEEN_FROM.items():
        assert face in seen
        assert sum(face in faces for faces in FACES_SEEN_FROM.values()) == 3
        assert not set(seen) & set(FACES_SEEN_FROM[face.translate(str.maketrans("+-", "-+"))])


def test_a_seat_sees_its_faces_and_its_own_pieces_and_others_see_only_counts():
    state = build_blind_state("+x(0,0) (0,0)", "+y(2,2) (4,4)", "-z(1,1)")
    assert set(GAME.get_view(state, RED).pieces) == parse_spaces("+x(0,0) (0,0) +y(2,2) -z(1,1)")
    assert (GAME.get_view(state, None).pieces, GAME.get_view(state, None).counts) == ({}, [2, 2, 1])
    resigned = GAME.resign_seat(state, GOLD).state
    assert GAME.get_view(resigned, GOLD) == GAME.get_view(resigned, None)
    assert set(GAME.get_revealed_view(state).pieces) == set(state.pieces)


def test_a_chain_that_may_run_out_of_sight_is_measured_as_far_as_it_is_seen():
    turn = "select +x(2,3); attack +x(2,5)"
    alone, backed = (build_blind_state("+x(2,3) +x(2,2)", f"+x(2,5) {other}") for other in ("(0,0)", "(5,2)"))
    assert get_choices(alone, turn) == get_choices(backed, turn)
    assert get_choices(alone, turn).struck[0].clash.verdict == "unknown"
    assert [play_turns(state, turn).captures[RED] for state in (alone, backed)] == [1, 0]


def test_an_attack_on_a_strong_unseen_piece_looks_like_one_on_an_empty_space():
    turn = "select +x(2,5); attack (4,2)"
    strong, empty = (
        apply_action(build_blind_state("vehicle +x(2,5)", blue), turn) for blue in ("(4,2) (3,2)", "(0,0) (0,1)")
    )
    assert serialize_seat_output(strong, RED) == serialize_seat_output(empty, RED)


def test_a_halt_does_not_say_what_was_in_the_way():
    turn = "select +x(2,5); step (5,2); step (4,2)"
    airship, infantry = (
        apply_action(build_blind_state("vehicle +x(2,5)", f"{unit} (4,2)"), turn) for unit in ("airship", "infantry")
    )
    assert serialize_seat_output(airship, RED) == serialize_seat_output(infantry, RED)
    assert get_visible_events(airship, RED)[-1] == {"type": "halted", "seat": RED, "space": "+z(5,2)"}


def test_what_follows_a_halt_is_dropped():
    state = build_blind_state("vehicle +x(2,5) +x(2,4)", "(5,2) +x(4,5)")
    assert play_turns(state, "select +x(2,5); step (5,2); attack +x(4,5)").pieces == state.pieces


def test_a_path_may_run_through_a_hoped_for_capture():
    turn = "select +x(2,5); attack (5,2); step (5,2); step (4,2)"
    weak, strong = (
        build_blind_state("vehicle +x(2,5) +x(2,4)", f"(5,2) {other}") for other in ("(0,0)", "(5,3) (5,4)")
    )
    assert get_spaces(play_turns(weak, turn), RED) == parse_spaces("(4,2) +x(2,4)")
    assert play_turns(strong, turn).pieces == strong.pieces


def test_an_airplane_that_cannot_land_falls_back_to_the_last_empty_space():
    state = build_blind_state("airplane +x(2,5)", "(4,2) (3,2)")
    assert get_spaces(play_turns(state, "select +x(2,5); step (5,2); step (4,2); step (3,2)"), RED) == parse_spaces(
        "(5,2)"
    )


def test_a_step_into_an_unseen_enemy_is_a_charge_only_if_ordered_as_one():
    state = build_blind_state("+x(2,5) +x(2,4)", "(5,2) (0,0)")
    assert play_turns(state, "select +x(2,5); step (5,2)").pieces == state.pieces
    assert get_spaces(play_turns(state, "select +x(2,5); charge (5,2)"), BLUE) == parse_spaces("(0,0)")
    assert "+z(5,2)" in get_spaces(
        play_turns(build_blind_state("+x(2,5)", "(0,0)"), "select +x(2,5); charge (5,2)"), RED
    )


def test_a_placement_onto_an_unseen_enemy_is_skipped():
    state = build_blind_state("(1,2) (2,1) (2,3) (3,2) (4,1) (4,3) (5,2)", "(2,2)")
    after = play_turns(state, "vehicle (2,2); vehicle (4,2)")
    assert (get_spaces(after, RED) - get_spaces(state, RED), get_spaces(after, BLUE)) == (
        parse_spaces("(4,2)"),
        parse_spaces("(2,2)"),
    )


def test_an_unseen_move_looks_like_a_pass():
    state = build_blind_state("+x(2,2)", "(0,0)")
    for seat in (BLUE, None):
        assert serialize_seat_output(
            apply_action(state, "select +x(2,2); step +x(2,3)"), seat
        ) == serialize_seat_output(apply_action(state, ""), seat)


def test_a_capture_is_public_but_its_place_and_means_are_not():
    step = apply_action(build_blind_state("+x(2,2) +x(2,1)", "airship +x(2,4) (0,0)"), "select +x(2,2); attack +x(2,4)")
    public = {"type": "attacked", "seat": RED, "rival": BLUE, "captured": True, "charge": False}
    assert get_visible_events(step, None) == [public]
    assert get_visible_events(step, BLUE) == [public | {"target": "+x(2,4)", "defender": "airship"}]


def test_a_step_into_sight_does_not_say_where_it_came_from():
    step = apply_action(build_blind_state("vehicle +x(2,4)", "(0,0)"), "select +x(2,4); step +x(2,5); step (5,2)")
    assert get_visible_events(step, BLUE) == [{"type": "stepped", "seat": RED, "unit": "vehicle", "target": "+z(5,2)"}]


@cache
def list_match_states():
    return [candidate.before for candidate in play_cube_match(["easy"] * 3, 0, variant="blind", rounds=40)]


def get_result_or_error(call):
    try:
        return call()
    except RequestError as error:
        return error.code, error.reason


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.integers(0, 10**6))
def test_positions_that_differ_only_in_hidden_pieces_send_the_same(seed):
    rng = Random(seed)
    state = rng.choice(list_match_states()[15:])
    seat, other = state.mover, randomize_hidden_state(state, state.mover, rng)
    draft = RANDOM_BOT(state, seat, DayInputs(), rng)
    anywhere = rng.choice([*state.pieces, *other.pieces])
    arbitrary_orders = GAME.orders_codec.load(
        [{"type": rng.choice(["step", "attack", "charge", "advance", "select"]), "space": anywhere}]
    )

    def collect_outputs(candidate):
        drafts = [draft[:length] for length in range(len(draft) + 1)] + [draft[:1] + arbitrary_orders, arbitrary_orders]
        drafts = [orders for orders in drafts if all(order.type != "draw" for order in orders)]
        return (
            GAME.get_view(candidate, seat).model_dump_json(),
            GAME.get_view(candidate, None).model_dump_json(),
            [
                get_result_or_error(
                    lambda orders=orders: GAME.get_choices(candidate, seat, orders, DayInputs()).model_dump_json()
                )
                for orders in drafts
            ],
            [
                get_result_or_error(lambda orders=orders: bool(GAME.apply_action(candidate, seat, orders, DICE)))
                for orders in drafts
            ],
            ADVISOR.choose_orders(candidate, seat, "normal", DayInputs(), b"", None),
        )

    assert collect_outputs(state) == collect_outputs(other)


@pytest.mark.parametrize("seat", [RED, BLUE, GOLD])
def test_no_unseen_space_is_ever_named_to_a_seat_but_its_own_losses(seat):
    for played in play_cube_match(["easy"] * 3, 1, variant="blind", rounds=30):
        after = played.step.state
        seen = GAME.get_view(after, seat).faces_seen
        for event in get_visible_events(played.step, seat):
            named = {event.get(field) for field in ("space", "source", "target")} - {None}
            if event.get("seat") != seat:
                assert all(space[:2] in seen or space in get_spaces(played.before, seat) for space in named)
