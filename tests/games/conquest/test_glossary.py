from typing import get_args

import pytest

from conquest.engine.news_inputs import Bonus, CardEffect, LocalEffect
from conquest.games.conquest.definitions.fizzle_reasons import FizzleReason
from conquest.games.conquest.definitions.pieces import Asset, Unit
from conquest.games.conquest.events import PhaseName
from conquest.games.conquest.glossary import GLOSSARY
from conquest.games.conquest.orders import OrderType
from conquest.games.conquest.rules.turn_order import PHASES

SECTIONS = {
    "units": Unit,
    "assets": Asset,
    "orders": OrderType,
    "cards": CardEffect,
    "local_events": LocalEffect,
    "bonuses": Bonus,
    "fizzles": FizzleReason,
}


@pytest.mark.parametrize("section", SECTIONS)
def test_everything_has_an_explanation(section):
    assert getattr(GLOSSARY, section).keys() == set(get_args(SECTIONS[section]))


def test_every_order_has_one_phase():
    assert tuple(phase.name for phase in PHASES) == get_args(PhaseName)
    assert sorted(type_ for phase in PHASES for type_ in phase.orders) == sorted(get_args(OrderType))
