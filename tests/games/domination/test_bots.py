"""Domination bot decisions and win rates."""

from dataclasses import replace
from itertools import islice

import pytest

from conquest.engine.action_runner import run_bot_actions
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.domination.bots.advisor import ADVISOR
from conquest.games.domination.bots.duel.state_masks import build_mask, find_neighbors
from conquest.games.domination.definitions.geography import NEIGHBORS
from conquest.games.domination.game import GAME
from conquest.games.domination.invariants import INVARIANTS
from tests.games.domination.bot_matches import count_wins, play_domination_match
from tests.games.domination.builders import assign_states, build_initial_state, build_reinforce_state, build_state


def choose_bot_orders(state, level="hard", seat=0):
    return ADVISOR.choose_orders(state, seat, level, DayInputs(), b"mind", None)


def play_bot_turn(state):
    return run_bot_actions(GAME, state, 0, lambda state, _: choose_bot_orders(state), SeededDice(b"dice"))[1].state


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_bots_win_70_percent_of_duels_with_a_player_who_always_attacks_at_good_odds(level):
    assert count_wins(level, "newcomer", 20) >= 14


def test_easy_loses_most_duels_with_the_newcomer():
    assert count_wins("easy", "newcomer", 20) < 10


@pytest.mark.parametrize(("level", "rival"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_wins_70_percent_of_duels_with_the_level_below(level, rival):
    assert count_wins(level, rival, 20) >= 14


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_orders_do_not_depend_on_hidden_cards(level):
    for played in islice(play_domination_match(["normal", "easy"], 0), 1, 200, 10):
        state, seat = played.before, played.before.mover
        redacted = GAME.redact_state(state, seat, SeededDice(b"redeal"))
        assert choose_bot_orders(redacted, level, seat) == choose_bot_orders(state, level, seat)


def test_easy_spreads_its_reserve_over_the_front_only():
    state = build_reinforce_state(**assign_states("AK HI CA OR WA"))
    assert {order.state: order.count for order in choose_bot_orders(state, "easy")} == {"CA": 2, "OR": 2, "WA": 2}


@pytest.mark.parametrize(("defender_count", "order_type"), [(1, "attack"), (3, "end")])
def test_easy_attacks_only_at_good_odds(defender_count, order_type):
    state = build_state(rest=None, ME=(0, 5), NH=(1, defender_count), MA=(None, 40))
    assert choose_bot_orders(state, "easy")[0].type == order_type


@pytest.mark.parametrize(("order_index", "stack_count"), [(0, 4), (1, 1)])
def test_hard_deploys_for_its_position_in_a_duel(order_index, stack_count):
    state = build_initial_state(seats=2)
    (order,) = choose_bot_orders(state, seat=state.order[order_index])
    GAME.validate_orders(state, state.order[order_index], [order])
    assert sum(count > 1 for count in order.battalions.values()) == stack_count


def test_hard_keeps_its_stack_out_of_a_dead_end_in_a_duel():
    state = build_state(rest=0, GA=(0, 12), FL=(1, 1), SC=(1, 1), NC=(1, 1), VA=(1, 1))
    (order,) = choose_bot_orders(state)
    assert (order.target, order.send) == ("FL", 2)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("reserve", [0, 1, 5])
def test_a_deployment_is_legal_with_a_small_reserve(level, reserve):
    state = replace(build_initial_state(seats=2), reserve=reserve)
    (order,) = choose_bot_orders(state, level)
    assert sum(order.battalions.values()) == 24 + reserve


def test_hard_finishes_a_duel_with_armies_larger_than_the_exact_odds_table():
    assert play_bot_turn(build_state(rest=0, TX=(0, 900), OK=(1, 200), KS=(1, 100))).fallen == [1]


def test_neighbor_masks_match_the_borders():
    states = ["AK", "GA", "MI", "NY", "WY"]
    assert find_neighbors(build_mask(states)) == build_mask({other for code in states for other in NEIGHBORS[code]})


def test_six_bots_play_a_legal_game_to_its_end():
    for played in play_domination_match(["easy", "normal", "hard"] * 2, 0):
        INVARIANTS(played.before, played.step)
    assert GAME.get_end_reason(played.step.state)


def test_a_bot_pays_more_for_the_state_that_finishes_a_region():
    state = build_state(seats=3, rest=None, TX=(0, 1), LA=(0, 1), AR=(0, 7), OK=(1, 3), MS=(2, 1))
    assert choose_bot_orders(state)[0].target == "OK"


def test_a_bot_reinforces_the_threatened_border_of_its_region():
    walls = dict.fromkeys(["ID", "NV"], (None, 40))
    state = build_reinforce_state(rest=None, **assign_states("AK HI CA OR WA"), **walls, AZ=(1, 6))
    assert {order.state for order in choose_bot_orders(state)} == {"CA"}


def test_a_bot_finishes_off_a_weak_rival_for_the_cards():
    state = build_state(seats=3, rest=None, ME=(1, 30), TX=(0, 12), OK=(2, 3), KS=(2, 2), hands=["", "", "AK AL AR AZ"])
    after = play_bot_turn(state)
    assert (after.fallen, len(after.hands[0])) == ([2], 5)


def test_a_bot_trades_its_best_set_and_spares_a_wildcard():
    (order,) = choose_bot_orders(build_reinforce_state(TX=(0, 1), hands=["WILD1 AK AZ AL AR"]))
    assert order.cards == ["AK", "AL", "AR"]


def test_a_safe_bot_keeps_a_poor_set_in_hope_of_a_better():
    state = build_reinforce_state(seats=3, TX=(0, 40), ME=(2, 1), hands=["AK AZ CT"])
    assert {order.type for order in choose_bot_orders(state)} == {"place"}


def test_a_bot_brings_idle_battalions_to_the_front():
    (order,) = choose_bot_orders(build_state(AK=(0, 9), **assign_states("HI WA")))
    assert (order.type, order.source, order.count) == ("move", "AK", 8)
