"""Runs a draft through the real phases, with no rival orders and no dice."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from conquest.engine.fixed_dice import FixedDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.orders import Attack, Order
from conquest.games.conquest.rules import attacks
from conquest.games.conquest.rules.turn_context import TurnContext
from conquest.games.conquest.rules.turn_order import PHASES, Phase
from conquest.games.conquest.state import GameState


def _launch_without_dice(context: TurnContext, seat: int, index: int, order: Attack) -> None:
    attacks.launch_assault(context, seat, index, order)


PHASES_WITHOUT_DICE = [
    replace(phase, orders={"attack": replace(attacks.ATTACK, execute_order=_launch_without_dice)})
    if phase.name == "attacks"
    else phase
    for phase in PHASES
    if phase.name != "outcome"
]


def dry_run_draft(
    state: GameState, seat: int, draft: Mapping[int, Order], day: DayInputs
) -> Iterator[tuple[TurnContext, Phase, int | None]]:
    """Yields (context, phase, order index) before each order, and (context, phase, None) after each phase."""
    context = TurnContext(state, {}, day, FixedDice())
    for phase in PHASES_WITHOUT_DICE:
        if phase.automatic_action:
            phase.automatic_action(context)
        for index, order in draft.items():
            if order.type in phase.orders:
                yield context, phase, index
                phase.attempt_order(context, seat, index, order)
        yield context, phase, None
