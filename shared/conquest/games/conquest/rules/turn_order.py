"""The eleven phases of a turn, in order."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from conquest.games.conquest.events import Fizzled, PhaseName
from conquest.games.conquest.orders import Order, OrderType
from conquest.games.conquest.rules import (
    assassinations,
    attacks,
    build_and_buy,
    cyberattacks,
    income,
    influence,
    missiles,
    moves,
    outcome,
    politick_and_sabotage,
    weather,
)
from conquest.games.conquest.rules.order_handler import OrderHandler
from conquest.games.conquest.rules.turn_context import TurnContext


@dataclass(frozen=True)
class Phase:
    name: PhaseName
    title: str
    why: str
    """The explanation of the phase's position in the turn, shown to players."""
    orders: Mapping[OrderType, OrderHandler[Any]] = field(default_factory=dict)
    automatic_action: Callable[[TurnContext], None] | None = None
    """The action of a phase that takes no orders."""

    def attempt_order(self, context: TurnContext, seat: int, index: int, order: Order) -> None:
        handler = self.orders[order.type]
        if cause := handler.get_fizzle_reason(context, seat, order):
            context.ledger.append(Fizzled(seat, index, order, cause, self.name))
        else:
            handler.execute_order(context, seat, index, order)


# fmt: off
PHASES = (
    Phase("events", "World and local events", "The day's news sets the terms before anyone acts.",
          automatic_action=weather.apply_weather),
    Phase("cyberattacks", "Cyberattacks", "Ahead of every other order, so that a wiped one never happens.",
          {"cyber": cyberattacks.CYBER}),
    Phase("assassinations", "Assassinations", "Ahead of the other agents, so that the dead do no work tonight.",
          {"assassinate": assassinations.ASSASSINATE}),
    Phase("politick_and_sabotage", "Politick and sabotage", "Ahead of the income and the dice that they change.",
          {"politick": politick_and_sabotage.POLITICK, "spy": politick_and_sabotage.SABOTAGE}),
    Phase("income", "Income", "Before any province changes hands, and in time to be spent tonight.",
          automatic_action=income.pay_income),
    Phase("influence", "Influence", "Diplomats get their chance before the armies do.",
          {"influence": influence.INFLUENCE}),
    Phase("build_and_buy", "Recruit and buy", "After income, and in time to move, fire and fight tonight.",
          {"build": build_and_buy.BUILD, "buy": build_and_buy.BUY}),
    Phase("moves", "Moves", "Every reinforcement arrives before the first shot.",
          {"move": moves.MOVE}),
    Phase("missiles", "Missiles", "Ahead of the attacks, which then face only what is left.",
          {"missile": missiles.MISSILE}),
    Phase("attacks", "Attacks", "The last orders, fought with all that the night has brought.",
          {"attack": attacks.ATTACK}),
    Phase("outcome", "Outcome", "Only when the fighting is over is it known who still stands.",
          automatic_action=outcome.finish_turn),
)
# fmt: on
PHASE_INDEX_BY_ORDER_TYPE = {order_type: index for index, phase in enumerate(PHASES) for order_type in phase.orders}
