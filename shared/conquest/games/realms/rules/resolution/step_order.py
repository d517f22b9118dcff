"""The order in which a phase resolves. Each module's docstring names its step in the rules, from 1 to 7."""

from collections.abc import Callable

from conquest.engine.dice import Dice
from conquest.games.realms.rules.resolution import (
    alliance_conditions,
    cessions,
    control,
    duplicate_orders,
    investigations,
    movement,
    recruitment,
    special_orders,
    spells,
    strength,
)
from conquest.games.realms.rules.resolution.context import Resolution
from conquest.games.realms.state import GameState

STEPS: tuple[Callable[[Resolution], None], ...] = (
    spells.cast_spells,
    duplicate_orders.choose_orders,
    cessions.cede_land,
    special_orders.resolve_special_orders,
    recruitment.resolve_recruitment,
    alliance_conditions.enforce_conditions,
    strength.compute_strengths,
    movement.resolve_movement,
    control.claim_land,
    control.destroy_forces,
    investigations.investigate_sites,
)


def resolve_orders(state: GameState, dice: Dice) -> Resolution:
    """Runs all steps on a copy of `state`, and returns the Resolution that holds the copy."""
    resolution = Resolution(state.copy(), dice, state.get_adjacency())
    for step in STEPS:
        step(resolution)
    return resolution
