"""Validates a submission. Conditions that can change during the turn are checked at execution, and cause a fizzle."""

from collections.abc import Mapping, Sequence
from typing import Any

from conquest.core.errors import RequestError
from conquest.games.conquest.orders import Order, OrderType
from conquest.games.conquest.rules import (
    assassinations,
    attacks,
    build_and_buy,
    cyberattacks,
    influence,
    missiles,
    moves,
    politick_and_sabotage,
)
from conquest.games.conquest.rules.order_handler import OrderHandler, require_living_seat
from conquest.games.conquest.state import GameState

ORDER_HANDLERS: Mapping[OrderType, OrderHandler[Any]] = {
    "cyber": cyberattacks.CYBER,
    "assassinate": assassinations.ASSASSINATE,
    "politick": politick_and_sabotage.POLITICK,
    "spy": politick_and_sabotage.SABOTAGE,
    "influence": influence.INFLUENCE,
    "build": build_and_buy.BUILD,
    "buy": build_and_buy.BUY,
    "move": moves.MOVE,
    "missile": missiles.MISSILE,
    "attack": attacks.ATTACK,
}


def validate_orders(state: GameState, seat: int, orders: Sequence[Order], *, already_locked: bool = False) -> None:
    """With `already_locked`, `orders` may target a general who resigned after they were submitted."""
    require_living_seat(state, seat)
    validate_order_count(state, len(orders))
    for number, order in enumerate(orders, 1):
        try:
            validate_order(state, seat, order, already_locked=already_locked)
        except RequestError as error:
            raise RequestError(error.code, f"Order {number} ({order.type}): {error.reason}") from None


def validate_order_count(state: GameState, order_count: int) -> None:
    if order_count > (max_count := state.terms.orders_a_turn):
        raise RequestError("too_many_orders", f"This week allows {max_count} orders a turn, not {order_count}.")


def validate_order(state: GameState, seat: int, order: Order, *, already_locked: bool = False) -> None:
    handler = ORDER_HANDLERS[order.type]
    if already_locked and handler.validate_locked_order:
        handler.validate_locked_order(state, seat, order)
    else:
        handler.validate_order(state, seat, order)
