"""Plays a `Move` from a position, with the same sequence of steps as a hosted war."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from pydantic import JsonValue

from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import derive_seed, run_bot_actions
from conquest.engine.dice import Dice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import AnyGame, BotAdvisor, BotLevel, Transition
from conquest.engine.scenarios.models import Move, Position, SeatAction
from conquest.engine.validation import parse_request_field

MAX_UNATTENDED_STEP_COUNT = 5
"""The most steps that one move resolves while no seat is awaited. An empty move continues from there."""


@dataclass(frozen=True)
class MoveStep:
    kind: Literal["act", "turn"]
    actor: SeatIndex | None
    before: Any
    transition: Transition[Any, Any]


def play_move(game: AnyGame, position: Position[Any], move: Move) -> list[MoveStep]:
    """Returns at least one step. Raises RequestError, naming the field, if any of the orders is illegal."""
    if game.get_end_reason(position.state):
        raise RequestError("game_over", "The game is over in this position.")
    player = _MovePlayer(game, position, move.dice.create_dice())
    player.apply_actions(move.actions)
    if move.orders is not None or not move.actions:
        player.apply_orders(move.orders or {})
    for _ in range(MAX_UNATTENDED_STEP_COUNT):
        if game.get_end_reason(player.state) or game.get_awaited_seats(player.state):
            break
        player.resolve_turn({})
    return player.steps


def get_next_position(position: Position[Any], steps: list[MoveStep]) -> Position[Any]:
    """The weather stays, but a day's bonuses and its first turn's events apply only once."""
    day = DayInputs(weather=position.day.weather.copy_with(first_turn_today=False))
    return Position(steps[-1].transition.state, day, position.last_turn)


def add_bot_orders(
    game: AnyGame,
    advisor: BotAdvisor[Any, Any],
    position: Position[Any],
    move: Move,
    levels: Mapping[SeatIndex, BotLevel],
    seed: bytes,
) -> Move:
    """Returns `move` with orders for the seats in `levels`. In a sequential game that is one seat's whole turn."""
    player = _MovePlayer(game, position, move.dice.create_dice())
    player.apply_actions(move.actions)
    state, actions, orders = player.state, list(move.actions), move.orders or {}
    is_sealed = takes_sealed_orders(game, state)
    if orders and not is_sealed:
        return move

    def choose_orders(seat: SeatIndex, state: Any, action_index: int) -> Any:
        action_seed = derive_seed(seed, seat, action_index)
        return advisor.choose_orders(state, seat, levels[seat], position.day, action_seed, position.last_turn)

    for seat in sorted(levels.keys() - orders.keys()):
        if seat in game.get_active_seats(state):
            bot_actions, transition = run_bot_actions(game, state, seat, partial(choose_orders, seat), player.dice)
            actions += [SeatAction(seat=seat, orders=game.orders_codec.dump(action)) for action in bot_actions]
            state = transition.state
            if not is_sealed:
                break
    if not is_sealed:
        return move.copy_with(actions=actions, orders=None)
    submissions = {
        seat: [] if game.acts_are_sealed else game.orders_codec.dump(choose_orders(seat, state, 0))
        for seat in game.get_awaited_seats(state)
        if seat in levels and seat not in orders
    }
    return move.copy_with(actions=actions, orders=orders | submissions)


def takes_sealed_orders(game: AnyGame, state: Any) -> bool:
    """False if a seat's orders would apply immediately, as the mover's do in a sequential game."""
    return not (game.is_sequential and game.get_active_seats(state))


def require_living_seat(game: AnyGame, state: Any, seat: int) -> None:
    standing = next((standing for standing in game.get_standings(state) if standing.seat == seat), None)
    if standing is None:
        raise RequestError("no_such_seat", f"There is no seat {seat}.")
    if not standing.alive:
        raise RequestError("eliminated", f"Seat {seat} has been eliminated.")


class _MovePlayer:
    def __init__(self, game: AnyGame, position: Position[Any], dice: Dice) -> None:
        self._game, self._day = game, position.day
        self.state, self.dice = position.state, dice
        self.steps: list[MoveStep] = []

    def apply_actions(self, actions: list[SeatAction]) -> None:
        for index, action in enumerate(actions):
            self._apply_action(action.seat, action.orders, f"actions.{index}.orders")

    def apply_orders(self, orders: Mapping[SeatIndex, JsonValue]) -> None:
        game = self._game
        if orders and not takes_sealed_orders(game, self.state):
            for seat, raw_orders in orders.items():
                self._apply_action(seat, raw_orders, f"orders.{seat}")
            return
        submissions = {}
        for seat, raw_orders in sorted(orders.items()):
            if game.acts_are_sealed and raw_orders != []:
                self._apply_action(seat, raw_orders, f"orders.{seat}")
            # A sequential game has no empty submission: the seat gets the game's default orders.
            if not (game.is_sequential and raw_orders == []):
                submissions[seat] = self._parse_submission(seat, [] if game.acts_are_sealed else raw_orders)
        self.resolve_turn(submissions)

    def resolve_turn(self, submissions: Mapping[SeatIndex, Any]) -> None:
        if not self._game.get_end_reason(self.state):
            self._add_step("turn", None, self._game.resolve_turn(self.state, submissions, self._day, self.dice))

    def _parse_submission(self, seat: SeatIndex, raw_orders: JsonValue) -> Any:
        orders = parse_request_field(self._game.orders_codec, raw_orders, f"orders.{seat}")
        with _name_field_in_errors(f"orders.{seat}"):
            if seat not in self._game.get_awaited_seats(self.state):
                raise RequestError("not_awaited", f"Seat {seat} gives no orders in this position.")
            self._game.validate_orders(self.state, seat, orders)
        return orders

    def _apply_action(self, seat: SeatIndex, raw_orders: JsonValue, field: str) -> None:
        orders = parse_request_field(self._game.orders_codec, raw_orders, field)
        with _name_field_in_errors(field):
            if self._game.get_end_reason(self.state):
                raise RequestError("game_over", "The game is over before these orders.")
            require_living_seat(self._game, self.state, seat)
            self._add_step("act", seat, self._game.apply_action(self.state, seat, orders, self.dice))

    def _add_step(
        self, kind: Literal["act", "turn"], actor: SeatIndex | None, transition: Transition[Any, Any]
    ) -> None:
        self.steps.append(MoveStep(kind, actor, self.state, transition))
        self.state = transition.state


@contextmanager
def _name_field_in_errors(field: str) -> Iterator[None]:
    try:
        yield
    except RequestError as error:
        raise type(error)(error.code, f"{field}: {error.reason}") from None
