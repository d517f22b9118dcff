"""States with one clearly best tactic."""

from dataclasses import replace
from random import Random

import pytest

from conquest.engine.combat_odds import compute_odds
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.bots.advisor import ADVISOR
from conquest.games.conquest.bots.odds_estimates import estimate_assault
from conquest.games.conquest.bots.search import PlanSearch
from conquest.games.conquest.bots.simulation import TurnSimulator
from conquest.games.conquest.bots.turn_forecast import TurnForecast
from conquest.games.conquest.bots.valuation import Valuation
from conquest.games.conquest.game import GAME
from tests.games.conquest.bots.bot_matches import create_grid_state, get_winners, play_war
from tests.games.conquest.bots.edge_case_scenarios import create_edge_case_scenario
from tests.games.conquest.builders import (
    assassinate,
    buy,
    create_card,
    create_day,
    create_neutral,
    create_province,
    create_state,
    cyber,
    influence,
    missile,
    play_turn,
    politick,
    spy,
)

every_level = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
RICH = (12, 5)


def choose_orders(level, state, day_inputs=None, last_turn=None):
    return ADVISOR.choose_orders(state, 0, level, day_inputs or DayInputs(), b"seed", last_turn)


def list_attack_targets(orders):
    return [order.target for order in orders if order.type == "attack"]


@every_level
def test_it_finishes_off_a_weak_rival(level):
    assert "quito" in list_attack_targets(
        choose_orders(level, create_state(lima=create_province(0, soldier=12), quito=create_province(1, soldier=1)))
    )


@every_level
def test_it_does_not_attack_a_much_larger_army(level):
    assert (
        list_attack_targets(
            choose_orders(level, create_state(lima=create_province(0, soldier=3), quito=create_province(1, soldier=30)))
        )
        == []
    )


@every_level
def test_it_buys_a_ship_to_cross_a_strait(level):
    state = create_state(
        lima=create_province(0, soldier=12), suva=create_province(1, soldier=1), sea=[("lima", "suva")]
    )
    state.generals[0].money, state.generals[0].energy = 50, 20
    orders = choose_orders(level, state)
    assert buy("lima", "ship") in orders
    assert "suva" in list_attack_targets(orders)


@every_level
def test_it_makes_the_second_push(level):
    state = create_state(
        lima=create_province(0, soldier=1, diplomat=1),
        quito=create_neutral(soldier=9, yields=RICH, pushes=[0]),
        suva=create_province(1, soldier=1),
    )
    assert influence("lima", "quito") in choose_orders(level, state)


@every_level
def test_it_puts_a_politician_to_work(level):
    state = create_state(
        lima=create_province(0, soldier=1, politician=1, yields=RICH),
        quito=create_neutral(soldier=9),
        suva=create_province(1, soldier=1),
    )
    assert politick("lima") in choose_orders(level, state)


@every_level
def test_an_assassin_inside_strikes(level):
    state = create_state(
        lima=create_province(0, soldier=1, assassin=1),
        quito=create_neutral(soldier=9),
        suva=create_province(1, spy=1, plots=[0]),
    )
    assert assassinate("lima", "suva") in choose_orders(level, state)


@every_level
def test_it_spends_nothing_on_the_last_turn_that_cannot_score(level):
    """Two neutrals keep each capital out of reach of a plane."""
    state = create_state(
        lima=create_province(0, soldier=1),
        quito=create_neutral(soldier=90),
        oslo=create_neutral(soldier=90),
        suva=create_province(1, soldier=90),
        purse=(200, 80),
    )
    assert choose_orders(level, state, last_turn=1) == []


def test_hard_opens_an_assault_with_a_missile_and_a_spy():
    state = create_state(
        lima=create_province(0, soldier=12, missile=1, spy=1),
        quito=create_province(1, soldier=12, satellite_defensive=1),
    )
    assert {missile("lima", "quito", "satellite_defensive"), spy("quito")} <= set(choose_orders("hard", state))


def test_hard_breaches_a_rival_who_is_about_to_strike():
    state = create_state(lima=create_province(0, soldier=2, hacker=1), quito=create_province(1, soldier=12))
    assert cyber(1) in choose_orders("hard", state, create_day(create_card("cyber")))


def test_hard_spends_a_probe_late_in_a_crowded_war():
    state = create_state(
        lima=create_province(0, soldier=12, hacker=1),
        quito=create_province(1, soldier=30),
        suva=create_province(2, soldier=30),
        oslo=create_province(3),
        turn=30,
    )
    state.generals[0].probes = (1,)
    assert cyber(1) in choose_orders("hard", state)


def test_hard_does_not_attack_piecemeal():
    state = create_state(lima=create_province(0, soldier=9), quito=create_province(1, soldier=1))
    for seed in range(4):
        assert list_attack_targets(ADVISOR.choose_orders(state, 0, "hard", DayInputs(), bytes([seed]), 1)) == ["quito"]


def with_purse(state, money, energy):
    state.generals[0].money, state.generals[0].energy = money, energy
    return state


def list_recruited_units(orders):
    return {order.unit for order in orders if order.type == "build"}


def test_hard_buys_a_missile_to_sink_the_ship_of_an_invasion():
    state = create_state(
        lima=create_province(0, soldier=3, scientist=1),
        suva=create_province(1, soldier=60, ship=1),
        sea=[("lima", "suva")],
    )
    assert choose_orders("hard", with_purse(state, 150, 75)) == [
        buy("lima", "missile"),
        missile("lima", "suva", "ship"),
    ]


def test_hard_hires_a_hacker_when_great_armies_meet_but_not_for_a_skirmish():
    def list_recruits_by_army_size(soldiers):
        state = create_state(
            oslo=create_province(0, soldier=1),
            lima=create_province(0, soldier=soldiers),
            quito=create_province(1, soldier=soldiers),
        )
        return list_recruited_units(
            choose_orders("hard", with_purse(replace(state, turn=16), 200, 80), create_day(create_card("cyber")))
        )

    assert "hacker" in list_recruits_by_army_size(150)
    assert "hacker" not in list_recruits_by_army_size(4)


def test_hard_spends_idle_coin_on_an_assassin_if_there_is_someone_to_kill():
    def list_recruits_against(**agents):
        state = create_state(
            lima=create_province(0, soldier=400, spy=2, hacker=1),
            quito=create_neutral(soldier=2000),
            oslo=create_neutral(soldier=2000),
            suva=create_province(1, soldier=400, **agents),
            turn=16,
        )
        return list_recruited_units(choose_orders("hard", with_purse(state, 9000, 4000)))

    assert "assassin" in list_recruits_against(spy=1)
    assert "assassin" not in list_recruits_against()


def test_hard_flies_over_a_large_garrison_to_a_capital():
    state = create_state(
        lima=create_province(0, soldier=8, plane=1),
        quito=create_neutral(soldier=60),
        suva=create_province(1, soldier=1),
    )
    assert list_attack_targets(choose_orders("hard", state)) == ["suva"]


def test_hard_accounts_for_a_card_that_favours_the_attacker():
    state = create_state(
        lima=create_province(0, soldier=8),
        quito=create_neutral(soldier=10, yields=RICH),
        oslo=create_neutral(soldier=99),
        suva=create_province(1),
    )
    assert list_attack_targets(choose_orders("hard", state, create_day(create_card("defense", 2)))) == []
    assert list_attack_targets(choose_orders("hard", state, create_day(create_card("attack", 4)))) == ["quito"]


def test_hard_spends_a_hoard_before_inflation_shrinks_it():
    state = create_state(
        lima=create_province(0, soldier=1),
        quito=create_neutral(soldier=90),
        suva=create_province(1, soldier=90),
        purse=(15, 6),
        turn=7,
    )

    def evaluate_unspent_funds(turn):
        return Valuation(TurnForecast(replace(state, turn=turn), DayInputs(), None)).evaluate_funds(0, 15, 6)

    assert evaluate_unspent_funds(7) < 0.7 * evaluate_unspent_funds(5)
    assert play_turn(state, {0: choose_orders("hard", state)}).state.generals[0].money == 0


def test_a_simulated_turn_without_assaults_matches_the_resolver():
    for seed in range(60):
        scenario = create_edge_case_scenario(seed, soldiers=9)
        before, forecast = scenario.to_state(), TurnForecast(scenario.to_state(), scenario.to_day(), None)
        profile = PlanSearch(forecast, Random(seed)).sample_profile()
        plans = {seat: [o for o in plan if o.type not in ("attack", "cyber")] for seat, plan in profile.items()}
        simulated = TurnSimulator(forecast, Random(seed)).run(plans, 0)[0]
        real = GAME.resolve_turn(before, plans, scenario.to_day(), SeededDice(b"")).state
        assert (simulated.provinces, simulated.generals) == (real.provinces, real.generals)


@pytest.mark.parametrize(("column", "defenders"), [(5, 3), (200, 100), (100, 200), (120, 135)])
def test_large_armies_are_judged_nearly_as_the_exact_odds_judge_them(column, defenders):
    assert estimate_assault(column, defenders, 0).chance == pytest.approx(
        compute_odds(column, defenders, 0).chance, abs=0.05
    )


@pytest.mark.parametrize(
    ("better", "worse", "wars"), [("easy", "hoarder", 10), ("normal", "easy", 20), ("hard", "swarm", 3)]
)
def test_the_better_player_wins_most_duels(better, worse, wars):
    won = 0
    for number in range(wars):
        players = [better, worse] if number % 2 == 0 else [worse, better]
        won += get_winners(play_war(create_grid_state(number), players, number)) == [number % 2]
    assert won > 0.6 * wars
