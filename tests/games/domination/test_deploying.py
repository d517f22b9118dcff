"""The initial deal and deployment."""

import pytest
from pydantic import ValidationError

from conquest.core.errors import RequestError
from conquest.engine.news_inputs import DayInputs
from conquest.games.domination.game import GAME
from tests.games.domination.builders import END, build_initial_state, get_error_code, resolve_timeout


def build_deployment(state, seat, *garrisons):
    return GAME.orders_codec.load(
        [{"type": "deploy", "battalions": dict(zip(state.list_states(seat), garrisons, strict=False))}]
    )


@pytest.mark.parametrize(
    ("seats", "states", "battalions", "neutral"),
    [(6, 8, 25, 2), (5, 9, 30, 5), (4, 12, 38, 2), (3, 16, 50, 2), (2, 24, 75, 2)],
)
def test_the_deal_for_each_size_of_table(seats, states, battalions, neutral):
    state = resolve_timeout(build_initial_state(seats)).state
    assert {(len(state.list_states(seat)), state.count_battalions(seat)) for seat in range(seats)} == {
        (states, battalions)
    }
    assert [state.battalions[code] for code in state.growing] == [3] * neutral


def test_the_deal_and_the_order_come_from_the_public_dice_and_the_deck_from_the_sealed_seed():
    one, other_dice, other_seal = (
        build_initial_state(),
        build_initial_state(seed=b"other"),
        build_initial_state(sealed=b"other"),
    )
    assert (one.owners != other_dice.owners, one.order != other_dice.order, one.deck == other_dice.deck) == (True,) * 3
    assert GAME.get_view(one, 0) == GAME.get_view(other_seal, 0)
    assert one.deck.pile != other_seal.deck.pile


def test_deployments_are_revealed_together_and_the_first_turn_has_normal_reinforcements():
    state = build_initial_state()
    assert (GAME.get_awaited_seats(state), GAME.get_active_seats(state)) == ([0, 1, 2, 3, 4, 5], [])
    reports = {seat: build_deployment(state, seat, 18, *[1] * 7) for seat in range(6)}
    after = GAME.resolve_turn(state, reports, DayInputs(), None).state
    assert sum(after.battalions.values()) == 156
    assert after.battalions[state.list_states(3)[0]] == 18
    assert (GAME.get_turn_number(after), GAME.get_awaited_seats(after), after.reserve) == (2, state.order[:1], 3)


@pytest.mark.parametrize(
    ("garrisons", "code"),
    [
        ([17] + [1] * 7, "deployment_total"),
        ([19] + [1] * 7, "deployment_total"),
        ([19] + [1] * 6 + [0], "empty_state"),
        ([19] + [1] * 6, "empty_state"),
    ],
)
def test_a_deployment_must_total_25_and_leave_no_state_empty(garrisons, code):
    with pytest.raises(RequestError) as raised:
        GAME.validate_orders(build_initial_state(), 0, build_deployment(build_initial_state(), 0, *garrisons))
    assert raised.value.code == code


def test_nobody_deploys_in_a_rivals_state_or_reports_anything_else():
    with pytest.raises(RequestError, match="You do not hold"):
        GAME.validate_orders(build_initial_state(), 0, build_deployment(build_initial_state(), 1, 18, *[1] * 7))
    with pytest.raises(RequestError, match="a deployment"):
        GAME.validate_orders(build_initial_state(), 0, [])
    with pytest.raises(RequestError, match="Deployment is over"):
        GAME.validate_orders(resolve_timeout(build_initial_state()).state, 0, [])
    assert get_error_code(build_initial_state(), END, seat=0) == "deploy_first"


def test_a_missed_deployment_goes_round_the_states_in_postal_order():
    state = resolve_timeout(build_initial_state()).state
    assert [state.battalions[code] for code in state.list_states(0)] == [4, 3, 3, 3, 3, 3, 3, 3]


def test_codes_are_read_as_people_type_them():
    (order,) = GAME.orders_codec.load([{"type": "attack", "source": " tx", "target": "Ok "}])
    assert (order.source, order.target) == ("TX", "OK")
    with pytest.raises(ValidationError, match="DC is not the postal code of a state"):
        GAME.orders_codec.load([{"type": "place", "state": "dc", "count": 1}])
