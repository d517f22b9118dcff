import pytest

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.game import GAME
from conquest.games.conquest.scenarios.scenario_format import SCENARIO_FORMAT
from tests.games.conquest.builders import TurnResult, assassinate, attack, create_province, create_state, cyber

WAR = create_state(
    lima=create_province(0, hacker=1, assassin=1, plots=[1]),
    quito=create_province(1, soldier=3, spy=1, tank=1, plots=[0]),
    cusco=create_province(2),
    probes={0: [1]},
    initiative=1,
)
ORDERS_AGAINST_RESIGNED_SEAT = [cyber(1), assassinate("lima", "quito")]


def test_the_garrison_and_assets_stay_and_everything_else_goes():
    after = TurnResult(GAME.resign_seat(WAR, 1))
    assert (after.get_owner("quito"), after.get_pieces("quito")) == (None, {"soldier": 3, "tank": 1})
    assert (after["quito"].plots, after["lima"].plots, after.get_probes(0)) == ((), (), ())
    assert (GAME.get_awaited_seats(after.state), after.state.initiative, after.state.turn) == ([0, 2], 2, 1)


def test_orders_locked_in_before_it_fizzle_in_the_war_and_in_its_record():
    war, seed = GAME.resign_seat(WAR, 1).state, bytes(32)
    orders = {0: ORDERS_AGAINST_RESIGNED_SEAT, 1: [attack("quito", "cusco", 2)]}
    step = GAME.resolve_turn(war, orders, DayInputs(), SeededDice(seed))
    assert (TurnResult(step).fizzles, TurnResult(step).get_owner("cusco"), step.state.resigned) == (
        ["rival_resigned"] * 2,
        2,
        {},
    )
    transcript = SCENARIO_FORMAT.build_transcript(war, orders, DayInputs(), seed, step)
    assert SCENARIO_FORMAT.resolve_scenario(transcript.scenario) == transcript


@pytest.mark.parametrize("order", ORDERS_AGAINST_RESIGNED_SEAT)
def test_the_same_orders_given_afterwards_are_refused(order):
    with pytest.raises(RequestError):
        GAME.validate_orders(GAME.resign_seat(WAR, 1).state, 0, [order])


def test_the_last_general_left_wins_outright_and_cannot_resign():
    after = TurnResult(GAME.resign_seat(GAME.resign_seat(WAR, 0).state, 2))
    assert (after.get_only_event("won").seat, GAME.get_awaited_seats(after.state), after.state.initiative) == (1, [], 1)
    with pytest.raises(RequestError, match="already won"):
        GAME.resign_seat(after.state, 1)
