"""Plays a whole game in memory, with the same step sequence as a hosted war."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import derive_seed
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import AnyGame, InvariantError, Transition

MAX_STEPS_PER_TURN = 5000

OrderChooser = Callable[[Any, int, DayInputs, bytes], Any]
"""Returns a seat's orders, given (state, seat, day, seed)."""


@dataclass(frozen=True)
class PlayedStep:
    before: Any
    orders: dict[SeatIndex, Any]
    """One seat's action, or every seat's submission."""
    step: Transition[Any, Any]


def play_game(
    game: AnyGame,
    state: Any,
    choose_orders: OrderChooser,
    seed: bytes,
    last_turn: int | None = None,
    get_day: Callable[[int], DayInputs] = lambda turn: DayInputs(),
) -> Iterator[PlayedStep]:
    """Yields each step until the game ends or `last_turn` has been played."""
    turn_start_index = 0
    for step_index in count():
        turn = game.get_turn_number(state)
        if game.get_end_reason(state) or (last_turn is not None and turn > last_turn):
            return
        if step_index - turn_start_index > MAX_STEPS_PER_TURN:
            raise InvariantError(f"Turn {turn} never ends.")
        played = _play_step(game, state, choose_orders, derive_seed(seed, step_index), get_day(turn))
        yield played
        state = played.step.state
        if game.get_turn_number(state) != turn:
            turn_start_index = step_index


def _play_step(game: AnyGame, state: Any, choose_orders: OrderChooser, seed: bytes, day: DayInputs) -> PlayedStep:
    dice = SeededDice(seed)
    actors = game.get_active_seats(state)[:1]
    orders = {
        seat: choose_orders(state, seat, day, derive_seed(seed, "mind", seat))
        for seat in actors or game.get_awaited_seats(state)
    }
    if actors:
        return PlayedStep(state, orders, game.apply_action(state, actors[0], orders[actors[0]], dice))
    for seat, seat_orders in orders.items():
        game.validate_orders(state, seat, seat_orders)
    return PlayedStep(state, orders, game.resolve_turn(state, orders, day, dice))
