"""Attacks, tactical moves and combat odds."""

from functools import cache

import pytest

from conquest.engine.combat_odds import compute_round_odds
from conquest.engine.news_inputs import DayInputs
from conquest.games.domination.game import GAME
from tests.games.domination.builders import (
    END,
    apply_action,
    build_attack,
    build_move,
    build_state,
    get_error_code,
    play_orders,
)


def resolve_attack(home, defenders, rolls, **numbers):
    after = play_orders(build_state(TX=(0, home), OK=(1, defenders)), build_attack("TX", "OK", **numbers), rolls=rolls)
    return after.battalions["TX"], after.battalions["OK"], after.owners["OK"]


@pytest.mark.parametrize("pair", ["UT NM", "AZ CO", "IL MI", "NY RI"])
def test_corners_and_other_waters_are_not_borders(pair):
    source, target = pair.split()
    assert get_error_code(build_state(**{source: (0, 2)}), build_attack(source, target)) == "no_border"


@pytest.mark.parametrize("pair", ["DE NJ", "HI CA", "AK WA", "AK HI", "ME MA", "MN MI"])
def test_the_delaware_and_the_sea_links_are(pair):
    source, target = pair.split()
    assert play_orders(build_state(**{source: (0, 2)}), build_attack(source, target), rolls="2/1").owners[target] == 0


def test_the_garrison_is_what_was_ordered_and_by_default_everyone():
    assert resolve_attack(10, 3, "652/54 431/3", send=9, risk=4, leave=3) == (7, 3, 0)
    assert resolve_attack(10, 3, "652/54 431/3", send=9, risk=4) == (1, 9, 0)


def test_a_double_loss_can_pass_the_risk_by_one():
    assert resolve_attack(8, 4, "641/54 322/63", send=7, risk=2) == (5, 3, 1)


def test_a_tie_goes_to_the_defender_and_fewer_than_three_may_be_all_that_stay():
    assert resolve_attack(3, 1, "44/4 5/2", send=2) == (1, 1, 0)


def test_do_or_die_never_retreats():
    assert resolve_attack(4, 2, "555/55 6/61") == (1, 2, 1)


def test_the_limits_of_send_risk_and_leave():
    state = build_state(TX=(0, 6), NM=(0, 1))
    assert (
        get_error_code(state, build_attack("TX", "OK", send=6))
        == get_error_code(state, build_attack("TX", "OK", send=0))
        == "count"
    )
    assert (
        get_error_code(state, build_attack("TX", "OK", send=5, leave=2))
        == get_error_code(state, build_attack("TX", "OK", leave=6))
        == "leave"
    )
    assert (
        get_error_code(state, build_attack("TX", "OK", risk=0))
        == get_error_code(state, build_attack("TX", "OK", send=2, risk=3))
        == "risk"
    )
    assert get_error_code(state, build_attack("NM", "OK")) == "last_battalion"
    assert get_error_code(state, build_attack("TX", "NM")) == "own_state"
    assert get_error_code(state, build_attack("OK", "KS")) == "not_yours"


def test_each_attack_is_seen_before_the_next_order():
    assert get_error_code(build_state(TX=(0, 6)), build_attack("TX", "OK"), END) == "one_attack"


def test_a_state_can_be_attacked_again_after_a_retreat():
    state = play_orders(build_state(TX=(0, 6)), build_attack("TX", "OK", risk=1), rolls="111/1")
    assert play_orders(state, build_attack("TX", "OK"), rolls="611/1").owners["OK"] == 0


def test_a_battle_tells_of_a_region_won_or_broken():
    (won,) = apply_action(build_state(TX=(0, 2), AR=(0, 1), LA=(0, 1)), build_attack("TX", "OK"), rolls="2/1").events
    (broken,) = apply_action(build_state(NM=(0, 2)), build_attack("NM", "OK"), rolls="2/1").events
    assert (won.region_won, won.region_broken) == ("South Central", None)
    assert (broken.region_won, broken.region_broken) == (None, "South Central")


def test_one_tactical_move_crosses_one_border_and_ends_the_turn():
    state = build_state(TX=(0, 6), OK=(0, 1), KS=(0, 1))
    after = play_orders(state, build_move("TX", "OK", 5))
    assert (after.battalions["TX"], after.battalions["OK"], after.mover) == (1, 6, 1)
    assert get_error_code(state, build_move("TX", "OK", 6)) == "count"
    assert get_error_code(state, build_move("TX", "KS", 1)) == "no_border"
    assert get_error_code(state, build_move("TX", "NM", 1)) == "not_yours"
    assert get_error_code(state, build_move("TX", "OK", 5), build_move("OK", "KS", 1)) == "turn_ended"
    assert get_error_code(after, build_move("OK", "KS", 1), seat=0) == "not_your_turn"


def test_the_odds_of_one_roll():
    assert compute_round_odds(3, 2, 0) == {(0, 2): 2890 / 7776, (1, 1): 2611 / 7776, (2, 0): 2275 / 7776}
    assert compute_round_odds(1, 1, 0)[0, 1] == 15 / 36


@cache
def compute_reference_probability(attackers, defenders, risk):
    if not defenders or risk <= 0:
        return float(not defenders)
    ends = compute_round_odds(min(3, attackers), min(2, defenders), 0).items()
    return sum(
        p * compute_reference_probability(attackers - lost, defenders - won, risk - lost) for (lost, won), p in ends
    )


@pytest.mark.parametrize(("send", "defenders"), [(1, 1), (2, 5), (3, 2), (9, 3), (25, 30)])
def test_the_odds_on_offer_are_exact_for_every_risk(send, defenders):
    state = build_state(TX=(0, send + 1), OK=(1, defenders))
    choices = GAME.get_choices(state, 0, GAME.orders_codec.load([build_attack("TX", "OK")]), DayInputs())
    expected = [compute_reference_probability(send, defenders, risk) for risk in range(1, send + 1)]
    assert choices.outlook.chances == pytest.approx(expected, abs=6e-5)
    assert choices.outlets["TX"].attacks["OK"] == pytest.approx(expected[-1], abs=6e-5)
