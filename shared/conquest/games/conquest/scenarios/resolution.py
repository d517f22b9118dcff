"""Plays the turn that a scenario describes."""

from conquest.core.errors import RequestError
from conquest.engine.protocol import Transition
from conquest.games.conquest.events import Event
from conquest.games.conquest.rules.order_validation import validate_orders
from conquest.games.conquest.rules.resolver import resolve_turn
from conquest.games.conquest.scenarios.models import Scenario
from conquest.games.conquest.state import GameState


def resolve_scenario(scenario: Scenario) -> Transition[GameState, Event]:
    """Raises RequestError for invalid orders, or if the scenario lists too few dice."""
    state = scenario.to_state()
    for seat, orders in scenario.orders.items():
        try:
            validate_orders(state, seat, orders, already_locked=True)
        except RequestError as error:
            raise RequestError(error.code, f"orders.{seat}: {error.reason}") from None
    return resolve_turn(state, scenario.orders, scenario.to_day(), scenario.dice.create_dice())
