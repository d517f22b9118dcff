"""Conquest's two state transitions: resolving a turn and resigning a seat."""

from collections.abc import Mapping, Sequence

from conquest.core.errors import RequestError
from conquest.engine.dice import Dice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import Transition
from conquest.games.conquest.events import Event, Resigned
from conquest.games.conquest.orders import Order
from conquest.games.conquest.rules.order_handler import require_living_seat
from conquest.games.conquest.rules.outcome import eliminate_seat, pass_initiative
from conquest.games.conquest.rules.turn_context import TurnContext
from conquest.games.conquest.rules.turn_order import PHASE_INDEX_BY_ORDER_TYPE, PHASES
from conquest.games.conquest.state import Elimination, GameState


def resolve_turn(
    state: GameState, orders: Mapping[int, Sequence[Order]], day: DayInputs, dice: Dice
) -> Transition[GameState, Event]:
    """`orders` must have passed `validate_orders` on submission. Orders of a seat that has resigned are ignored."""
    context = TurnContext(state, orders, day, dice)
    for phase, phase_orders in zip(PHASES, _group_orders_by_phase(context), strict=True):
        if phase.automatic_action:
            phase.automatic_action(context)
        for seat, index, order in phase_orders:
            # A cyberattack removes the order that it wipes.
            if index in context.orders[seat]:
                phase.attempt_order(context, seat, index, order)
    return Transition(context.state, context.ledger)


def _group_orders_by_phase(context: TurnContext) -> list[list[tuple[int, int, Order]]]:
    """Lists each phase's (seat, index, order): by seat from the initiative on, each seat's in submission order."""
    groups: list[list[tuple[int, int, Order]]] = [[] for _ in PHASES]
    for seat, orders in context.orders.items():
        for index, order in orders.items():
            groups[PHASE_INDEX_BY_ORDER_TYPE[order.type]].append((seat, index, order))
    return groups


def resign_seat(before: GameState, seat: int) -> Transition[GameState, Event]:
    """Makes the provinces of `seat` neutral, keeping their garrisons and assets and removing their agents."""
    require_living_seat(before, seat)
    if before.find_winner() is not None:
        raise RequestError("war_over", "The war is already won.")
    state = before.copy()
    provinces = state.get_provinces(seat)
    agents_lost = {id_: agents for id_, province in provinces.items() if (agents := province.remove_agents())}
    for province in provinces.values():
        province.set_owner(None)
    state.resigned[seat] = list(provinces)
    state.fallen += (Elimination(state.turn, (seat,), resigned=True),)

    events: list[Event] = [Resigned(seat, list(provinces), agents_lost), eliminate_seat(state, seat)]
    living = state.get_living_seats()
    if state.initiative == seat or state.find_winner() is not None:
        events += pass_initiative(state, living)
    return Transition(state, events)
