"""Beam search for the best sequence of conquests from one state."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from conquest.games.domination.bots.evaluation import Evaluator
from conquest.games.domination.bots.odds_estimates import estimate_combat

MIN_PATH_PROBABILITY = 0.15
"""A path with a lower probability of success is not extended."""


class AttackPlan(NamedTuple):
    value: float
    send: int
    route: tuple[str, ...]
    """Empty if not attacking is best."""


class AttackPath(NamedTuple):
    gain: float
    route: tuple[str, ...]
    chance: float
    attacker_count: int


def find_best_plan(
    evaluator: Evaluator, source: str, garrison: int, reserved_targets: tuple[str, ...] = ()
) -> AttackPlan:
    """`reserved_targets` are the states that another garrison plans to conquer."""
    best = AttackPlan(-evaluator.estimate_risk(source, garrison, reserved_targets), 0, ())
    for send in _list_attack_sizes(evaluator, source, garrison):
        for path in _search_paths(evaluator, source, send, reserved_targets):
            taken = reserved_targets + path.route
            source_risk = evaluator.estimate_risk(source, garrison - send, taken)
            target_risk = path.chance * evaluator.estimate_risk(path.route[-1], path.attacker_count + 1, taken)
            best = max(best, AttackPlan(path.gain - source_risk - target_risk, send, path.route))
    return best


def _list_attack_sizes(evaluator: Evaluator, source: str, garrison: int) -> list[int]:
    """Returns all spare battalions and, if `source` needs defending, half of the garrison."""
    needs_defense = garrison > 5 and evaluator.estimate_risk(source, 1) > 2
    return [garrison - 1, garrison // 2] if needs_defense else [garrison - 1]


def _search_paths(
    evaluator: Evaluator, source: str, send: int, reserved_targets: tuple[str, ...]
) -> Iterator[AttackPath]:
    paths = [AttackPath(0, (), 1, send)]
    for _ in range(evaluator.config.search_depth):
        extensions = (
            extended for path in paths for extended in _extend_path(evaluator, source, path, reserved_targets)
        )
        paths = nlargest(evaluator.config.beam_width, extensions)
        yield from paths


def _extend_path(
    evaluator: Evaluator, source: str, path: AttackPath, reserved_targets: tuple[str, ...]
) -> Iterator[AttackPath]:
    if path.chance < MIN_PATH_PROBABILITY:
        return
    game_state, taken = evaluator.game_state, reserved_targets + path.route
    for target in evaluator.hostile_neighbors[path.route[-1] if path.route else source]:
        combat = estimate_combat(path.attacker_count, game_state.battalions[target])
        if combat.chance >= evaluator.config.min_win_probability and target not in taken:
            damage_value = combat.killed * evaluator.rival_weights[game_state.owners[target]]
            gain = combat.chance * evaluator.estimate_capture_value(target, taken) + damage_value - combat.lost
            route = (*path.route, target)
            yield AttackPath(path.gain + path.chance * gain, route, path.chance * combat.chance, combat.survivors - 1)
