from dataclasses import replace

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.bots.advisor import ADVISOR
from conquest.games.conquest.bots.simulation import TurnSimulator
from conquest.games.conquest.game import GAME
from tests.games.conquest.bots.bot_matches import create_grid_state
from tests.games.conquest.bots.edge_case_scenarios import create_edge_case_scenario

LEVELS = ["easy", "normal", "hard"]
SECOND_ATTEMPTS = {"target_is_own", "no_longer_neutral", "nothing_to_hit"}


@pytest.mark.parametrize(("level", "scenarios"), [("easy", 150), ("normal", 150), ("hard", 12)])
def test_every_order_is_legal_in_any_valid_scenario_and_none_fizzles_for_lack_of_resources(level, scenarios):
    order_count = 0
    for seed in range(scenarios):
        scenario = create_edge_case_scenario(seed, soldiers=None if seed % 10 == 0 else 20)
        state = scenario.to_state()
        for seat in state.get_living_seats()[:1]:
            orders = ADVISOR.choose_orders(state, seat, level, scenario.to_day(), b"seed", scenario.last_turn)
            GAME.validate_orders(state, seat, GAME.orders_codec.load(GAME.orders_codec.dump(orders)))
            ledger = GAME.resolve_turn(state, {seat: orders}, scenario.to_day(), SeededDice(b"dice")).events
            assert {entry.cause for entry in ledger if entry.type == "fizzled"} <= SECOND_ATTEMPTS
            assert state == scenario.to_state()
            order_count += len(orders)
    assert order_count > scenarios


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_fixes_the_orders_however_the_provinces_are_listed(level):
    initial_state = create_grid_state(1)
    reordered = replace(initial_state, provinces=dict(reversed(initial_state.provinces.items())))
    assert ADVISOR.choose_orders(initial_state, 0, level, DayInputs(), b"a", 15) == ADVISOR.choose_orders(
        reordered, 0, level, DayInputs(), b"a", 15
    )


@pytest.mark.parametrize("level", LEVELS)
def test_other_seeds_give_other_orders(level):
    initial_state = create_grid_state(3)
    assert (
        len(
            {tuple(ADVISOR.choose_orders(initial_state, 0, level, DayInputs(), bytes([seed]), 15)) for seed in range(5)}
        )
        > 1
    )


def test_a_larger_board_gets_fewer_trials(monkeypatch):
    def count_trials(provinces):
        runs.clear()
        state = create_edge_case_scenario(1, provinces, seats=5, soldiers=100, borders_per_province=3).to_state()
        ADVISOR.choose_orders(state, state.get_living_seats()[0], "hard", DayInputs(), b"seed", None)
        return len(runs)

    runs, run = [], TurnSimulator.run
    monkeypatch.setattr(TurnSimulator, "run", lambda *arguments: runs.append(1) or run(*arguments))
    assert 0 < 4 * count_trials(200) < count_trials(20)
