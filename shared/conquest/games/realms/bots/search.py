"""Selects a plan by simulating each candidate against sampled rival orders."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from math import ceil
from random import Random

from conquest.engine.dice import SeededDice
from conquest.games.realms.bots.evaluation import COIN_VALUE, Evaluator
from conquest.games.realms.bots.plan_generator import Plan, generate_plan
from conquest.games.realms.bots.variations import list_variations
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.pieces import NO_RESOURCES, Resources
from conquest.games.realms.orders import CedeLand, ForceMoves, SealedOrder, SpecialOrder, UseScroll
from conquest.games.realms.rules.resolution.step_order import resolve_orders
from conquest.games.realms.state import GameState

PLAN_NOISE = 0.45
DISTANCE_PENALTY = 2.0
FULL_SEARCH_FORCE_COUNT = 24
RIEL_IN_COINS = 10
TIEBREAK_COIN_VALUE = 0.0001
ALLY_WEIGHT = 0.5
"""An ally's weight in the evaluation, relative to a hostile Realm's."""


@dataclass(frozen=True)
class SearchLimits:
    plan_count: int
    sample_count: int
    variation_count: int
    """The number of variations of the best plan that are simulated in each round."""
    variation_round_count: int

    def scale_to(self, force_count: int) -> "SearchLimits":
        """Tries fewer plans when `force_count` exceeds FULL_SEARCH_FORCE_COUNT, because each simulation costs more."""
        factor = min(1, FULL_SEARCH_FORCE_COUNT / force_count)
        return replace(
            self, plan_count=ceil(self.plan_count * factor), variation_count=ceil(self.variation_count * factor)
        )


def find_best_plan(
    evaluator: Evaluator,
    forces: list[str],
    cast_count: int,
    rng: Random,
    limits: SearchLimits,
    is_legal: Callable[[Plan], bool],
) -> Plan:
    limits = limits.scale_to(len(evaluator.state.forces))
    generated = [
        generate_plan(evaluator, forces, rng.choice([cast_count, cast_count, 0]), rng, PLAN_NOISE * bool(n))
        for n in range(limits.plan_count)
    ]
    candidates = list({frozenset(plan): plan for plan in generated}.values())
    if not limits.sample_count:
        return candidates[0]
    rivals = [Evaluator(evaluator.state, rival, evaluator.phases_left) for rival in _list_nearby_rivals(evaluator)]
    samples = [_sample_rival_orders(evaluator.state, rivals, rng) for _ in range(limits.sample_count if rivals else 1)]
    best = _select_plan(evaluator, candidates, samples)
    for _ in range(limits.variation_round_count):
        variations = islice(filter(is_legal, list_variations(evaluator, best, rng)), limits.variation_count)
        previous, best = best, _select_plan(evaluator, [best, *variations], samples, keeps_first=True)
        if best is previous:
            break
    return best


def _select_plan(
    evaluator: Evaluator, candidates: list[Plan], samples: list[GameState], *, keeps_first: bool = False
) -> Plan:
    """Returns the best of `candidates`. With `keeps_first`, the first one is simulated against every sample."""
    if len(candidates) == 1:
        return candidates[0]
    # Successive halving: drop the worse half of the plans after every third sample.
    scored = [(0.0, plan) for plan in candidates]
    for tried_count, sample in enumerate(samples, 1):
        scored = [(score + _simulate_plan(evaluator, sample, plan), plan) for score, plan in scored]
        scored.sort(key=lambda entry: -entry[0])
        if tried_count % 3 == 0:
            kept_count = max(2, len(scored) // 2)
            scored[kept_count:] = [entry for entry in scored[kept_count:] if keeps_first and entry[1] is candidates[0]]
    return scored[0][1]


def _list_nearby_rivals(evaluator: Evaluator) -> list[int]:
    state = evaluator.state
    occupied = {*evaluator.own_territories, *(state.forces[force].at for force in state.list_forces(evaluator.realm))}
    nearby = occupied.union(*(evaluator.adjacency[territory] for territory in occupied))
    near = {force.realm for force in state.forces.values() if not nearby.isdisjoint(evaluator.adjacency[force.at])}
    return sorted(near - {evaluator.realm})


def _sample_rival_orders(state: GameState, rivals: list[Evaluator], rng: Random) -> GameState:
    sample = state.copy()
    for rival in rivals:
        cast_count = rng.choice([0, 0, 1, 1, 2]) * (state.phase > 1)
        plan = generate_plan(rival, state.list_forces(rival.realm), cast_count, rng, PLAN_NOISE)
        sample.update_realm(rival.realm, orders=tuple(plan))
    return sample


def _simulate_plan(evaluator: Evaluator, sample: GameState, plan: Plan) -> float:
    sample = sample.copy()
    sample.update_realm(evaluator.realm, orders=(*sample.realms[evaluator.realm].orders, *plan))
    after = resolve_orders(sample, SeededDice(b"")).state
    coins = _convert_to_coins(after.realms[evaluator.realm].treasury)
    coins -= sum(_convert_to_coins(_get_price(sample, order)) for order in plan)
    coins += prices.DISBAND_REFUND.beans * sum(order.type == "disband" for order in plan)
    return _evaluate_state(evaluator, after) + coins * (COIN_VALUE if evaluator.phases_left else TIEBREAK_COIN_VALUE)


def _get_price(state: GameState, order: SealedOrder) -> Resources:
    match order:
        case UseScroll():
            return prices.get_scroll_price(order.scroll.spell)
        case ForceMoves() if len(order.path) > 1:
            return prices.get_move_price(len(order.path))
        case CedeLand():
            return prices.get_cession_price(state.lands[order.territory])
        case SpecialOrder(type="sabotage"):
            return prices.SABOTAGE
    return NO_RESOURCES


def _convert_to_coins(resources: Resources) -> int:
    return resources.coins + resources.beans + RIEL_IN_COINS * resources.riel


def _evaluate_state(evaluator: Evaluator, after: GameState) -> float:
    """Returns own value minus rivals' value. A rival's weight is 1 with two Realms, and less with more."""
    rival_weight = max(0.3, 1 / (len(after.list_active_realms()) - 1))
    weights = [1.0 if realm == evaluator.realm else -rival_weight for realm in range(len(after.realms))]
    for ally in evaluator.allies:
        weights[ally] *= ALLY_WEIGHT
    value, lands_before = 0.0, evaluator.state.lands
    for name, land in after.lands.items():
        if land.owner is not None:
            value += weights[land.owner] * evaluator.territory_values[name]
            if land.output is not lands_before[name].output:
                value += weights[land.owner] * evaluator.estimate_output_value(land.output - lands_before[name].output)
    if after.discovery and evaluator.state.discovery:
        new_finds = after.discovery.finds[len(evaluator.state.discovery.finds) :]
        value += evaluator.site_value * sum(weights[find.realm] for find in new_finds)
    for force in after.forces.values():
        value += weights[force.realm] * evaluator.force_value
        if force.realm == evaluator.realm and evaluator.phases_left:
            value -= DISTANCE_PENALTY * evaluator.distances[force.at]
    return value
