"""Cached combat estimates derived from the exact odds."""

from functools import lru_cache
from typing import NamedTuple

from conquest.engine.combat_odds import compute_odds

MAX_EXACT_ARMY_SIZE = 63
"""Larger armies are scaled down to this size, which makes the estimate conservative."""
DEFEAT_KILL_RATIO = 0.55
"""Defenders killed in a failed attack, as a fraction of the smaller army."""


class CombatEstimate(NamedTuple):
    chance: float
    survivors: int
    """The expected number of surviving attackers, given a win."""
    lost: float
    killed: float


@lru_cache(maxsize=16384)
def estimate_combat(attackers: int, defenders: int) -> CombatEstimate:
    if attackers < 1:
        return CombatEstimate(0, 0, 0, 0)
    scale = max(1, max(attackers, defenders) / MAX_EXACT_ARMY_SIZE)
    exact = compute_odds(max(1, round(attackers / scale)), max(1, round(defenders / scale)), 0)
    survivors = min(attackers, exact.survivors * scale)
    killed = exact.chance * defenders + (1 - exact.chance) * DEFEAT_KILL_RATIO * min(attackers, defenders)
    return CombatEstimate(
        exact.chance, round(survivors / exact.chance) if exact.chance else 0, attackers - survivors, killed
    )


def interpolate_combat(attackers: float, defenders: int) -> tuple[float, float, float]:
    """Returns (chance, lost, killed) for a fractional number of `attackers`, by linear interpolation."""
    fraction = attackers % 1
    lower, upper = estimate_combat(int(attackers), defenders), estimate_combat(int(attackers) + 1, defenders)
    return (
        lower.chance + fraction * (upper.chance - lower.chance),
        lower.lost + fraction * (upper.lost - lower.lost),
        lower.killed + fraction * (upper.killed - lower.killed),
    )


def estimate_rival_attackers(garrison: int, income: int) -> int:
    """A rival is expected to attack with the spare battalions of `garrison` and two thirds of its `income`."""
    return garrison - 1 + income * 2 // 3
