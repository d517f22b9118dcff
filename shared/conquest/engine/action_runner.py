"""Combines consecutive actions into one transition, for live wars, simulations and record verification."""

import hmac
from collections.abc import Callable, Iterable
from typing import Any

from conquest.core.scalar_types import SeatIndex
from conquest.engine.dice import Dice
from conquest.engine.protocol import AnyGame, Transition

MAX_BOT_ACTION_COUNT = 200


def derive_seed(key: bytes, *labels: object) -> bytes:
    return hmac.digest(key, ":".join(map(str, labels)).encode(), "sha256")


def apply_actions(
    game: AnyGame, state: Any, seat: SeatIndex, actions: Iterable[Any], dice: Dice
) -> Transition[Any, Any]:
    """Applies several actions by `seat` as one transition."""
    combined: Transition[Any, Any] = Transition(state, [], frozenset())
    for orders in actions:
        combined = _merge_transitions(combined, game.apply_action(combined.state, seat, orders, dice))
    return combined


def run_bot_actions(
    game: AnyGame, state: Any, seat: SeatIndex, choose_action: Callable[[Any, int], Any], dice: Dice
) -> tuple[list[Any], Transition[Any, Any]]:
    """Applies a bot's actions until it has none left this turn, and returns them with the combined transition.

    No other seat can act in between, so one dice secret serves all of them.
    `choose_action` receives the state and the index of the action.
    """
    actions: list[Any] = []
    combined: Transition[Any, Any] = Transition(state, [], frozenset())
    turn = game.get_turn_number(state)
    while len(actions) < MAX_BOT_ACTION_COUNT and _can_continue(game, combined.state, seat, turn):
        actions.append(choose_action(combined.state, len(actions)))
        combined = _merge_transitions(combined, game.apply_action(combined.state, seat, actions[-1], dice))
    return actions, combined


def _can_continue(game: AnyGame, state: Any, seat: SeatIndex, turn: int) -> bool:
    return (
        game.get_end_reason(state) is None
        and game.get_turn_number(state) == turn
        and seat in game.get_active_seats(state)
    )


def _merge_transitions(first: Transition[Any, Any], second: Transition[Any, Any]) -> Transition[Any, Any]:
    visible_to_seats = (
        None
        if first.visible_to_seats is None or second.visible_to_seats is None
        else first.visible_to_seats | second.visible_to_seats
    )
    return Transition(second.state, first.events + second.events, visible_to_seats)
