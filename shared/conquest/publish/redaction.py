"""Removing the sealed orders of a turn that never resolved from a finished war's log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import apply_actions
from conquest.engine.dice import SeededDice
from conquest.engine.protocol import AnyGame
from conquest.store.models.step import StoredStep


class OrderIndex(NamedTuple):
    step: int
    move: int
    order: int
    """-1 stands for the action itself, which can change the state even with no orders."""


def redact_unresolved_orders(game: AnyGame, log: Iterable[StoredStep]) -> Iterator[StoredStep]:
    """Yields `log`. After the last resolve it keeps only the orders that the public events and standings depend on."""
    if not game.acts_are_sealed:
        yield from log
        return
    state = None
    unresolved: list[StoredStep] = []
    for step in log:
        if step.kind in ("setup", "turn"):
            yield from (*unresolved, step)
            state, unresolved = step.state, []
        else:
            unresolved.append(step.copy_with(state=None))
    if unresolved:
        yield from _minimize_orders(game, game.state_codec.load(state), unresolved)


def _minimize_orders(game: AnyGame, state: Any, steps: Sequence[StoredStep]) -> list[StoredStep]:
    """Removes ranges of orders, bisecting any range without which `steps` no longer replay from `state`."""
    indexes = [
        OrderIndex(step_index, move_index, order_index)
        for step_index, step in enumerate(steps)
        for move_index, orders in enumerate(step.action_orders)
        for order_index in range(-1, len(_to_order_list(orders)))
    ]
    if not _can_replay(game, state, steps):  # Written by an older rules version, so `verify` cannot replay them either.
        return _select_orders(steps, set())
    retained, ranges = set(indexes), [indexes]
    while ranges:
        candidates = ranges.pop()
        if _can_replay(game, state, _select_orders(steps, retained.difference(candidates))):
            retained.difference_update(candidates)
        elif middle := len(candidates) // 2:
            ranges += [candidates[:middle], candidates[middle:]]
    return _select_orders(steps, retained)


def _select_orders(steps: Sequence[StoredStep], retained: set[OrderIndex]) -> list[StoredStep]:
    """Returns `steps` with only the `retained` orders. A private step with none is omitted."""
    retained_moves = {(index.step, index.move) for index in retained}
    selected = []
    for step_index, step in enumerate(steps):
        moves = [
            [order for index, order in enumerate(_to_order_list(orders)) if (step_index, move_index, index) in retained]
            for move_index, orders in enumerate(step.action_orders)
            if (step_index, move_index) in retained_moves
        ]
        if moves or not step.private_step_index:
            selected.append(step.copy_with(action_orders=moves))
    return selected


def _can_replay(game: AnyGame, state: Any, steps: Sequence[StoredStep]) -> bool:
    for step in steps:
        try:
            if step.resigned is not None:
                outcome = game.resign_seat(state, step.resigned)
            else:
                outcome = apply_actions(
                    game,
                    state,
                    step.actor or SeatIndex(0),
                    map(game.orders_codec.load, step.action_orders),
                    SeededDice(b""),
                )
        except RequestError:
            return False
        state = outcome.state
        if (game.events_codec.dump(outcome.events), game.get_standings(state)) != (step.events, step.standings):
            return False
    return True


def _to_order_list(orders: object) -> list[Any]:
    return orders if isinstance(orders, list) else []
