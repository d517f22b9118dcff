"""Estimates assault odds in constant time. Armies above MAX_EXACT_ARMY are scaled down."""

from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from conquest.engine.combat_odds import MAX_EFFECTIVE_MODIFIER, OddsTable, compute_round_odds
from conquest.engine.dice_combat import MAX_ATTACK_DICE, MAX_DEFENSE_DICE

MAX_EXACT_ARMY = 48


class AssaultEstimate(NamedTuple):
    chance: float
    survivors: int
    """Conditional on success."""
    defenders_left: int
    """Conditional on failure."""


@lru_cache(maxsize=8192)
def estimate_assault(column: int, defenders: int, net_modifier: int) -> AssaultEstimate:
    scale = max(1.0, column / MAX_EXACT_ARMY, defenders / MAX_EXACT_ARMY)
    odds = _get_table(_clamp_modifier(net_modifier)).get_odds(round(column / scale), round(defenders / scale))
    if scale > 1 and odds.chance > 0.99:
        survivors = column - defenders * compute_loss_ratio(net_modifier)
    else:
        survivors = scale * odds.survivors / max(odds.chance, 1e-9)
    # A failed assault kills fewer defenders than the unconditional expectation.
    killed = column / compute_loss_ratio(net_modifier) * (1 - odds.chance / 2)
    return AssaultEstimate(odds.chance, max(1, round(survivors)), max(1, round(defenders - killed)))


@lru_cache(maxsize=4096)
def find_min_column(defenders: int, net_modifier: int, chance: float) -> int:
    """Returns the smallest column that wins with a probability of at least `chance`."""
    columns = range(1, 12 * defenders + 12)
    return 1 + bisect_left(columns, chance, key=lambda column: estimate_assault(column, defenders, net_modifier).chance)


@lru_cache(maxsize=64)
def compute_loss_ratio(net_modifier: int) -> float:
    """Returns the expected attackers lost per defender killed, with three dice against two."""
    outcomes = compute_round_odds(MAX_ATTACK_DICE, MAX_DEFENSE_DICE, _clamp_modifier(net_modifier))
    lost = sum(chance * outcome[0] for outcome, chance in outcomes.items())
    return lost / (MAX_DEFENSE_DICE - lost)


@cache
def _get_table(net_modifier: int) -> OddsTable:
    return OddsTable(MAX_EXACT_ARMY, MAX_EXACT_ARMY, net_modifier)


def _clamp_modifier(net_modifier: int) -> int:
    return max(-MAX_EFFECTIVE_MODIFIER, min(MAX_EFFECTIVE_MODIFIER, net_modifier))
