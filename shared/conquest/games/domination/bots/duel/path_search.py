"""Beam search for one garrison's best sequence of conquests, with fractional expected survivors."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from conquest.games.domination.bots.duel.evaluation import DuelEvaluator
from conquest.games.domination.bots.duel.state_masks import NEIGHBOR_MASKS, STATE_BITS
from conquest.games.domination.bots.odds_estimates import interpolate_combat
from conquest.games.domination.definitions.geography import NEIGHBORS
from conquest.games.domination.rules.attack import MIN_GARRISON

SEARCH_DEPTH = 12
MIN_WIN_PROBABILITY = 0.1
MIN_PATH_WEIGHT = 0.15
"""A path with a lower `weight` is not extended."""


class DuelPath(NamedTuple):
    value: float
    """`gain` plus the value of the battalions left at the end of the path."""
    gain: float
    weight: float
    """The probability that every attack succeeds, discounted for each attack."""
    attacker_count: float
    position_value: float
    own_mask: int
    state: str
    """Where the attackers are."""
    first_target: str
    """Empty for the path with no attack."""


def find_best_path(evaluator: DuelEvaluator, source: str, garrison: int, own_mask: int, beam_width: int) -> DuelPath:
    idle_value = evaluator.evaluate_spare_battalions(source, garrison - 1, own_mask)
    best = DuelPath(idle_value, 0, 1, garrison - 1, evaluator.evaluate_position(own_mask, source), own_mask, source, "")
    paths = [best]
    for _ in range(SEARCH_DEPTH):
        paths = nlargest(beam_width, [extended for path in paths for extended in _extend_path(evaluator, source, path)])
        if not paths:
            break
        if paths[0].value > best.value:
            best = paths[0]
    return best


def _extend_path(evaluator: DuelEvaluator, source: str, path: DuelPath) -> Iterator[DuelPath]:
    if path.weight < MIN_PATH_WEIGHT or path.attacker_count <= 0:
        return
    weights = evaluator.weights
    for target in NEIGHBORS[path.state]:
        if (target_bit := STATE_BITS[target]) & path.own_mask:
            continue
        chance, lost, killed = interpolate_combat(path.attacker_count, evaluator.battalions[target])
        if chance < MIN_WIN_PROBABILITY:
            continue
        own_mask, survivors = path.own_mask | target_bit, (path.attacker_count - lost) / chance
        position_value = evaluator.evaluate_position(own_mask, source)
        gain = chance * (position_value - path.position_value) - lost
        gain += weights.kill * killed * bool(target_bit & evaluator.rival_mask)
        gain += weights.single_die_attack * (round(path.attacker_count) <= 1)
        if NEIGHBOR_MASKS[target] & ~own_mask or survivors <= MIN_GARRISON:
            state, attacker_count = target, survivors - 1
        else:
            # The target has no further targets, so all but the minimum garrison return.
            state, attacker_count = path.state, survivors - MIN_GARRISON
            gain += chance * (MIN_GARRISON - 1) * weights.idle_battalion
        total_gain, weight = path.gain + path.weight * gain, path.weight * chance
        yield DuelPath(
            total_gain + weight * evaluator.evaluate_spare_battalions(state, attacker_count, own_mask),
            total_gain,
            weight * weights.discount,
            attacker_count,
            position_value,
            own_mask,
            state,
            path.first_target or target,
        )
