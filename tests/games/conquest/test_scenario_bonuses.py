"""The `bonuses` and `bonus_days` fields of a scenario."""

import pytest
from pydantic import ValidationError

from conquest.engine.capabilities import Transcript
from conquest.engine.dice import SeededDice
from conquest.games.conquest.game import GAME
from conquest.games.conquest.scenarios.audit import AUDITOR
from conquest.games.conquest.scenarios.models import Scenario
from conquest.games.conquest.scenarios.resolution import resolve_scenario
from conquest.games.conquest.scenarios.transcript import dump_scenario
from tests.games.conquest.builders import create_day, create_province, create_state

SCENARIO = {"generals": [{}], "provinces": {"lima": {"owner": 0}}}


def list_paid_bonuses(events):
    return [event.bonus for event in events if event.type == "bonus"]


def resolve_bonuses(**fields):
    return list_paid_bonuses(resolve_scenario(Scenario.model_validate(SCENARIO | fields)).events)


def test_a_bonus_that_is_listed_twice_is_paid_once():
    assert resolve_bonuses(bonuses={"0": ["fake", "clues", "fake"]}) == ["fake", "clues"]


def test_bonus_days_repeats_a_bonus():
    paid = resolve_bonuses(bonuses={"0": ["clues", "fake"]}, bonus_days={"0": {"clues": 2}})
    assert paid == ["clues", "clues", "fake"]


@pytest.mark.parametrize("bonus_days", [{"0": {"clues": 0}}, {"0": {"clues": 101}}, {"0": {"fake": 2}}, {"3": {}}])
def test_invalid_bonus_days_are_rejected(bonus_days):
    with pytest.raises(ValidationError, match="bonus_days"):
        resolve_bonuses(bonuses={"0": ["clues"]}, bonus_days=bonus_days)


@pytest.mark.parametrize("bonuses", [["clues", "marco"], ["clues", "marco", "clues", "marco", "fake"]])
def test_a_recorded_turn_replays_every_bonus(bonuses):
    state = create_state(lima=create_province(0), quito=create_province(1))
    day, seed = create_day(bonuses={0: bonuses}), bytes(32)
    events = GAME.resolve_turn(state, {}, day, SeededDice(seed)).events
    scenario = dump_scenario(state, {}, day, seed)
    assert sorted(list_paid_bonuses(events)) == sorted(bonuses)
    assert ("bonus_days" in scenario) == (len(bonuses) > 2)
    assert resolve_scenario(Scenario.model_validate(scenario)).events == events
    assert sorted(AUDITOR.read_day(Transcript(scenario=scenario, result={})).bonuses[0]) == sorted(bonuses)
