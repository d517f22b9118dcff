"""Reinforcements and card trades."""

from collections import Counter
from itertools import combinations

import pytest

from conquest.games.domination.choices.builder import list_tradable_sets
from conquest.games.domination.definitions.cards import CARDS, FIGURINES, find_sets, get_set_value
from conquest.games.domination.state import compute_base_reinforcements
from tests.games.domination.builders import (
    END,
    assign_states,
    build_attack,
    build_placement,
    build_reinforce_state,
    build_trade,
    get_error_code,
    play_orders,
    resolve_timeout,
)


def test_states_to_base_reinforcements():
    expected = {1: 3, 8: 3, 10: 3, 11: 4, 13: 4, 14: 5, 16: 5, 17: 6, 19: 6, 20: 7, 22: 7, 23: 8, 49: 16}
    assert {states: compute_base_reinforcements(states) for states in expected} == expected


def test_regions_add_their_bonuses():
    assert build_reinforce_state(**assign_states("AK CA HI OR WA AR LA OK TX ME NY FL OH KS")).reserve == 5 + 3 + 3


def test_a_neutral_state_blocks_a_bonus():
    assert build_reinforce_state(**assign_states("AR LA OK"), TX=(None, 3)).reserve == 3


def test_reinforcements_go_on_own_states_and_all_before_anything_else():
    state = build_reinforce_state(TX=(0, 5))
    assert get_error_code(state, build_placement("OK", 1)) == "not_yours"
    assert get_error_code(state, build_placement("TX", 4)) == get_error_code(state, build_placement("TX", 0)) == "count"
    assert (
        get_error_code(state, build_placement("TX", 2), build_attack("TX", "OK"))
        == get_error_code(state, END)
        == "unplaced"
    )
    assert play_orders(state, build_placement("TX", 2), build_placement("TX", 1)).battalions["TX"] == 8


def test_the_deck():
    assert Counter(map(FIGURINES.get, CARDS)) == {"infantry": 17, "cavalry": 17, "cannon": 16, None: 2}
    assert [FIGURINES[code] for code in ("AK", "AL", "AR", "WY")] == ["infantry", "cavalry", "cannon", "cavalry"]


@pytest.mark.parametrize(
    ("cards", "value"),
    [
        ("AK AZ CT", 4),
        ("AL CA DE", 6),
        ("AR CO FL", 8),
        ("AK AL AR", 10),
        ("AR CO WILD1", 8),
        ("AK AL WILD2", 10),
        ("AK WILD1 WILD2", 10),
    ],
)
def test_what_a_set_is_worth(cards, value):
    after = play_orders(build_reinforce_state(TX=(0, 1), hands=[cards]), build_trade(cards))
    assert (after.reserve, after.hands[0], after.deck.discards) == (3 + value, [], cards.split())


def test_only_a_set_from_ones_own_hand_can_be_traded():
    state = build_reinforce_state(TX=(0, 1), hands=["AK AZ AL"])
    assert get_error_code(state, build_trade("AK AZ AL")) == "not_a_set"
    assert (
        get_error_code(state, build_trade("AK AZ CT"))
        == get_error_code(state, build_trade("AK AK AZ"))
        == "not_your_cards"
    )


def test_any_five_cards_hold_a_set():
    every_kind = CARDS[:15] + CARDS[-2:]
    assert all(any(map(get_set_value, find_sets(hand))) for hand in combinations(every_kind, 5))


def test_each_seal_of_an_own_state_puts_two_there():
    after = play_orders(build_reinforce_state(**assign_states("AK AR"), hands=["AK AL AR"]), build_trade("AK AL AR"))
    assert (after.reserve, after.battalions["AK"], after.battalions["AR"], after.battalions["AL"]) == (13, 3, 3, 1)


def test_sets_can_be_traded_until_the_first_attack_and_never_escalate():
    state = play_orders(
        build_reinforce_state(TX=(0, 1), hands=["AK AZ CT GA ID KS"]), build_trade("AK AZ CT"), build_placement("TX", 7)
    )
    assert play_orders(state, build_trade("GA ID KS")).reserve == 4
    fought = play_orders(state, build_attack("TX", "OK"), rolls="666/1")
    assert get_error_code(fought, build_trade("GA ID KS")) == "too_late_to_trade"


def test_four_cards_may_be_kept_and_five_may_not():
    assert (
        play_orders(build_reinforce_state(TX=(0, 1), hands=["AK AL AR AZ"]), build_placement("TX", 3), END).mover == 1
    )
    state = play_orders(build_reinforce_state(TX=(0, 1), hands=["AK AL AR AZ CA"]), build_placement("TX", 3))
    assert get_error_code(state, END) == get_error_code(state, build_attack("TX", "OK")) == "must_trade"


def test_a_set_is_offered_once_whichever_wildcard_it_uses():
    offered = list_tradable_sets(build_reinforce_state(AK=(0, 1), hands=["AK AL WILD1 WILD2"]), 0)
    assert [([card for card in card_set.cards if card in FIGURINES], card_set.seals) for card_set in offered] == [
        (["AK", "AL"], {"AK": 2}),
        (["AK"], {"AK": 2}),
        (["AL"], {}),
    ]


def test_a_timeout_trades_the_best_and_earliest_set_and_spreads_everything():
    after = resolve_timeout(build_reinforce_state(**assign_states("TX NY ME"), hands=["CT AZ AK AL AR"])).state
    assert after.list_cards(0) == ["AZ", "AK"]
    assert [after.battalions[code] for code in ("ME", "NY", "TX")] == [6, 5, 5]
    assert after.mover == 1


def test_a_timeout_makes_no_trade_that_is_not_forced():
    assert len(resolve_timeout(build_reinforce_state(TX=(0, 1), hands=["AK AL AR AZ"])).state.hands[0]) == 4
