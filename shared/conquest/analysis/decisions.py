"""Splits a turn into decisions: the orders that a seat gave with no new information between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from conquest.analysis.context import AnalysisContext
from conquest.analysis.history import HistoryStep
from conquest.core.scalar_types import SeatIndex
from conquest.engine.news_inputs import DayInputs


@dataclass(frozen=True)
class Play:
    """What a seat did, or could have done, at a decision."""

    actions: Sequence[Any] = ()
    submission: Any | None = None
    is_timeout: bool = False
    """In a sequential turn, the seat's time ran out after `actions`."""

    @property
    def orders(self) -> list[Any]:
        return [order for orders in (*self.actions, self.submission or ()) for order in orders]


@dataclass(frozen=True)
class Decision:
    seat: SeatIndex
    turn: int
    state: Any
    """The whole state. `DecisionSimulator` removes what is hidden from `seat`."""
    day: DayInputs
    play: Play
    is_simultaneous: bool
    previous_step: int | None


def list_decisions(context: AnalysisContext, turn: int, steps: Sequence[HistoryStep]) -> list[Decision]:
    """`steps` are those of the resolved `turn`."""
    if not steps:
        return []
    game = context.game
    is_simultaneous = not game.is_sequential or len(game.get_awaited_seats(steps[0].before)) > 1
    decisions = (_list_simultaneous if is_simultaneous else _list_sequential)(context, turn, steps)
    return [decision for decision in decisions if context.evaluator.is_judged(decision.state)]


def _list_simultaneous(context: AnalysisContext, turn: int, steps: Sequence[HistoryStep]) -> Iterator[Decision]:
    first, closing = steps[0], steps[-1]
    for seat in context.game.get_awaited_seats(closing.before):
        actions = [step.orders[seat] for step in steps if step.actor == seat]
        play = Play(actions, closing.orders.get(seat) if closing.actor is None else None)
        yield Decision(
            seat, turn, first.before, closing.day, play, is_simultaneous=True, previous_step=first.previous_step
        )


def _list_sequential(context: AnalysisContext, turn: int, steps: Sequence[HistoryStep]) -> Iterator[Decision]:
    """A decision ends with a roll of the dice, or with the seat's turn. Actions out of turn are not judged."""
    game = context.game
    pending: list[HistoryStep] = []
    for step in steps:
        awaited = game.get_awaited_seats(step.before)
        if not awaited or step.actor not in (None, awaited[0]):
            continue
        seat, is_timeout = awaited[0], step.actor is None
        pending = [*(earlier for earlier in pending if earlier.actor == seat), step]
        is_turn_over = game.get_awaited_seats(step.after) != awaited or step is steps[-1]
        if is_timeout or is_turn_over or step.uses_dice(game):
            play = Play([entry.orders[seat] for entry in pending if entry.actor == seat], is_timeout=is_timeout)
            if not is_timeout or context.evaluator.judges_timeouts:
                yield Decision(
                    seat,
                    turn,
                    pending[0].before,
                    step.day,
                    play,
                    is_simultaneous=False,
                    previous_step=pending[0].previous_step,
                )
            pending = []
