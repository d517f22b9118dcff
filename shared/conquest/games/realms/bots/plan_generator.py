"""Generates one plan greedily, best operation first, with random noise on the values so that plans vary."""

from dataclasses import dataclass
from random import Random

from conquest.games.realms.bots.evaluation import Evaluator
from conquest.games.realms.definitions.pieces import Scroll, Spell
from conquest.games.realms.orders import (
    ForceMoves,
    ForceOrder,
    ForceStays,
    ForceStrikes,
    ForceSupports,
    SealedOrder,
    UseScroll,
)

Plan = list[SealedOrder]
SCROLL_COST_IN_FORCES = 0.3
INVESTIGATION_PROBABILITY = 0.6
WARD_PROBABILITY = 0.6
CONTESTED_ATTACK_PROBABILITY = 0.6
"""The probability that a spare Force Attacks the garrison of a contested target instead of Supporting."""
SIDESTEP_PROBABILITY = 0.4
"""The probability that a Force accepts a Move that brings it no nearer to a target."""

# Each plan draws a `caution` from 0 to 1 for each territory, which selects its assumptions about rivals.
MIN_CAUTION_TO_EXPECT_FORTIFY = 0.55
MIN_CAUTION_TO_EXPECT_SUNDER = 0.5
MIN_CAUTION_TO_SUPPORT, MAX_CAUTION_TO_SUPPORT = 0.35, 0.75

# Factors of an operation's value.
UNFORTIFIED_GARRISON_CHANCE = 0.6
UNOPPOSED_ENTRY_CHANCE = 0.7
RIVAL_LAND_FACTOR = 1.4
DEFENSE_FACTOR = 0.5


@dataclass(frozen=True)
class Operation:
    territory: str
    value: float
    orders: Plan

    @property
    def forces(self) -> list[str]:
        return [order.force for order in self.orders if isinstance(order, ForceOrder)]

    @property
    def cast_count(self) -> int:
        return len(self.orders) - len(self.forces)

    @property
    def value_per_cost(self) -> float:
        return self.value / (len(self.forces) + SCROLL_COST_IN_FORCES * self.cast_count)


def generate_plan(evaluator: Evaluator, forces: list[str], cast_count: int, rng: Random, noise: float) -> Plan:
    passing_forces = [force for force in forces if evaluator.state.has_passage_only(force)]
    free_forces = [force for force in rng.sample(forces, len(forces)) if force not in passing_forces]
    plan: Plan = [_order_march(evaluator, force, rng) for force in passing_forces]
    locations = {force: evaluator.state.forces[force].at for force in forces}
    in_reach = {neighbor for origin in locations.values() for neighbor in (origin, *evaluator.adjacency[origin])}
    fronts = [candidate for candidate in evaluator.targets + evaluator.own_territories if candidate in in_reach]
    random_factors = {territory: (rng.lognormvariate(0, noise), rng.random()) for territory in fronts}
    while free_forces:
        operations = []
        for territory, (_, caution) in random_factors.items():
            adjacent_forces = [force for force in free_forces if locations[force] in evaluator.adjacency[territory]]
            garrison_forces = [force for force in free_forces if locations[force] == territory]
            if evaluator.state.lands[territory].owner == evaluator.realm:
                operations.append(_plan_defense(evaluator, territory, garrison_forces, adjacent_forces, caution))
            elif adjacent_forces:
                operations.append(_plan_invasion(evaluator, territory, adjacent_forces, cast_count, caution))
        best = max(
            filter(None, operations),
            key=lambda candidate: candidate.value_per_cost * random_factors[candidate.territory][0],
            default=None,
        )
        if best is None:
            break
        del random_factors[best.territory]
        plan += best.orders
        cast_count -= best.cast_count
        free_forces = [force for force in free_forces if force not in best.forces]
    return (
        plan
        + [_order_spare_force(evaluator, force, plan, rng) for force in free_forces]
        + _plan_ward(evaluator, cast_count, rng)
    )


def _plan_invasion(
    evaluator: Evaluator, territory: str, adjacent_forces: list[str], cast_count: int, caution: float
) -> Operation | None:
    garrison, rival_count = evaluator.count_foreign_forces(territory), evaluator.threat_counts[territory]
    assumes_fortify = caution > MIN_CAUTION_TO_EXPECT_FORTIFY
    strength = evaluator.get_strength(territory) + garrison * assumes_fortify
    sunder_count = min(cast_count, strength)
    leader, *rest = adjacent_forces
    attackers, spare = rest[: strength - sunder_count], rest[strength - sunder_count :]
    if sunder_count + len(attackers) < strength:
        return None
    supporters = spare[:1] if rival_count and MIN_CAUTION_TO_SUPPORT < caution < MAX_CAUTION_TO_SUPPORT else []
    chance = UNFORTIFIED_GARRISON_CHANCE if garrison and not assumes_fortify else 1
    if rival_count and not supporters:
        chance *= UNOPPOSED_ENTRY_CHANCE
    value_multiplier = 1 if evaluator.state.lands[territory].owner is None else RIVAL_LAND_FACTOR
    orders: Plan = [ForceStrikes(type="invade", force=leader, target=territory)]
    orders += [ForceStrikes(type="attack", force=force, target=territory) for force in attackers]
    orders += [ForceSupports(force=force, leader=leader) for force in supporters]
    return Operation(
        territory,
        evaluator.estimate_capture_value(territory) * value_multiplier * chance,
        orders + [build_cast_order("sunder", territory)] * sunder_count,
    )


def _plan_defense(
    evaluator: Evaluator, territory: str, garrison_forces: list[str], adjacent_forces: list[str], caution: float
) -> Operation | None:
    threat_count = evaluator.threat_counts[territory]
    sunder_count = 1 if caution > MIN_CAUTION_TO_EXPECT_SUNDER else 0
    if not threat_count or threat_count + sunder_count <= evaluator.get_strength(territory):
        return None
    order: ForceOrder
    if garrison_forces:
        order = ForceStays(type="fortify", force=garrison_forces[0])
    elif adjacent_forces:
        order = ForceMoves(force=adjacent_forces[0], path=(territory,))
    else:
        return None
    return Operation(territory, DEFENSE_FACTOR * evaluator.estimate_capture_value(territory), [order])


def _order_spare_force(evaluator: Evaluator, force: str, plan: Plan, rng: Random) -> ForceOrder:
    """Orders a Force that has no operation to investigate, assist an invasion, move toward a target, or Fortify."""
    origin = evaluator.state.forces[force].at
    if origin in evaluator.rumors and rng.random() < INVESTIGATION_PROBABILITY:
        return ForceStays(type="investigate", force=force)
    for order in plan:
        if order.type == "invade" and order.target in evaluator.adjacency[origin]:
            is_contested = evaluator.threat_counts[order.target] > 0
            if evaluator.count_foreign_forces(order.target) and (
                not is_contested or rng.random() < CONTESTED_ATTACK_PROBABILITY
            ):
                return ForceStrikes(type="attack", force=force, target=order.target)
            if is_contested:
                return ForceSupports(force=force, leader=order.force)
    return _order_march(evaluator, force, rng)


def list_passable_neighbors(evaluator: Evaluator, origin: str) -> list[str]:
    neighbors = evaluator.adjacency[origin]
    return [name for name in neighbors if name not in evaluator.targets and name not in evaluator.off_limits]


def _order_march(evaluator: Evaluator, force: str, rng: Random) -> ForceOrder:
    origin = evaluator.state.forces[force].at
    passable = list_passable_neighbors(evaluator, origin)
    nearest = min(passable, key=lambda neighbor: evaluator.distances[neighbor] + rng.random(), default=origin)
    min_gain = 0 if rng.random() < SIDESTEP_PROBABILITY else 1
    if nearest != origin and evaluator.distances[origin] - evaluator.distances[nearest] >= min_gain:
        return ForceMoves(force=force, path=(nearest,))
    return ForceStays(type="fortify", force=force)


def _plan_ward(evaluator: Evaluator, cast_count: int, rng: Random) -> Plan:
    exposed = evaluator.list_exposed_territories()
    if not (cast_count and exposed) or rng.random() < 1 - WARD_PROBABILITY:
        return []
    target = max(exposed, key=lambda territory: evaluator.estimate_capture_value(territory) * rng.uniform(0.5, 1))
    return [build_cast_order("ward", target)]


def build_cast_order(spell: Spell, target: str) -> UseScroll:
    return UseScroll(type="cast", scroll=Scroll(spell=spell, target=target))
