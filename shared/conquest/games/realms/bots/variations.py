"""Varies a plan with the orders that the plan generator does not use. The search simulates each variation."""

from collections.abc import Iterator
from heapq import nlargest
from random import Random

from conquest.games.realms.bots.evaluation import Evaluator
from conquest.games.realms.bots.plan_generator import Plan, build_cast_order, list_passable_neighbors
from conquest.games.realms.definitions.pieces import Spell
from conquest.games.realms.definitions.prices import MAX_MOVE_STEPS
from conquest.games.realms.orders import (
    CedeLand,
    ForceMoves,
    ForceOrder,
    ForceStays,
    ForceStrikes,
    SealedOrder,
    SpecialOrder,
)
from conquest.games.realms.rules.actions.special_orders import list_available_orders

BLIGHT_MIN_OUTPUT = 30


def list_variations(evaluator: Evaluator, plan: Plan, rng: Random) -> list[Plan]:
    """Returns plans that differ from `plan` by one change, in random order. Some may be illegal or unaffordable."""
    variations = [
        *_vary_force_orders(evaluator, plan),
        *([*plan, order] for order in _list_extra_orders(evaluator, plan)),
        *_replace_sunders(evaluator, plan),
        *_add_lone_invasions(evaluator, plan),
    ]
    rng.shuffle(variations)
    return variations


def _vary_force_orders(evaluator: Evaluator, plan: Plan) -> Iterator[Plan]:
    """Extends a Move, investigates, pillages hostile land, or salvages what an overwhelming attack would take."""
    state = evaluator.state
    for order in plan:
        if not isinstance(order, ForceOrder):
            continue
        force, territory = order.force, state.forces[order.force].at
        alternatives: list[ForceOrder] = []
        if isinstance(order, ForceMoves):
            alternatives += _extend_move(evaluator, order)
        if territory in evaluator.rumors:
            alternatives.append(ForceStays(type="investigate", force=force))
        if territory in evaluator.targets or _is_overwhelmed(evaluator, territory):
            alternatives.append(ForceStrikes(type="attack", force=force, target=territory))
        if _is_overwhelmed(evaluator, territory):
            alternatives.append(ForceStays(type="disband", force=force))
        for alternative in alternatives:
            if alternative != order:
                yield [alternative if other is order else other for other in plan]


def _extend_move(evaluator: Evaluator, order: ForceMoves) -> list[ForceMoves]:
    """Returns `order` with one more step, if a step brings its Force nearer to a target."""
    distances = evaluator.distances
    step = min(list_passable_neighbors(evaluator, order.target), key=distances.__getitem__, default=order.target)
    is_useful = distances[step] < distances[order.target] and len(order.path) < MAX_MOVE_STEPS
    return [order.copy_with(path=(*order.path, step))] if is_useful else []


def _list_extra_orders(evaluator: Evaluator, plan: Plan) -> Iterator[SealedOrder]:
    state, realm = evaluator.state, evaluator.realm
    invaded = [order.target for order in plan if order.type == "invade"]
    exposed = evaluator.list_exposed_territories()
    contested = {*invaded, *exposed}
    rival_forces = [
        name
        for name, force in state.forces.items()
        if state.is_hostile(realm, force.realm) and not contested.isdisjoint(evaluator.adjacency[force.at])
    ]
    yield from (build_cast_order("halt", force) for force in rival_forces)
    if "sabotage" in list_available_orders(state, realm):
        yield from (SpecialOrder(type="sabotage", territory=territory) for territory in invaded)
    for territory in exposed:
        if _is_overwhelmed(evaluator, territory):
            yield from (CedeLand(territory=territory, to=ally) for ally in evaluator.allies)
    targets_by_effect = {
        "bulwark": exposed,
        "quake": invaded,
        "rally": [territory for territory in invaded if evaluator.threat_counts[territory]],
        "mire": list(dict.fromkeys(state.forces[force].at for force in rival_forces)),
        "bounty": nlargest(1, evaluator.own_territories, key=evaluator.distances.__getitem__),
        "blight": _list_blight_targets(evaluator),
    }
    for effect, spell in evaluator.spells_by_effect.items():
        yield from (build_cast_order(spell, territory) for territory in targets_by_effect[effect])


def _list_blight_targets(evaluator: Evaluator) -> list[str]:
    lands = evaluator.state.lands
    outputs = {
        name: lands[name].output.coins + lands[name].output.beans
        for name in evaluator.targets
        if lands[name].owner is not None
    }
    richest = max(outputs, key=outputs.__getitem__, default=None)
    return [richest] if richest and outputs[richest] >= BLIGHT_MIN_OUTPUT else []


def _replace_sunders(evaluator: Evaluator, plan: Plan) -> Iterator[Plan]:
    """Replaces the Sunders on one territory by a Quake."""
    quake: Spell | None = evaluator.spells_by_effect.get("quake")
    if quake is None:
        return
    for sunder in dict.fromkeys(order for order in plan if order.type == "cast" and order.scroll.spell == "sunder"):
        yield [*(order for order in plan if order != sunder), build_cast_order(quake, sunder.scroll.target)]


def _add_lone_invasions(evaluator: Evaluator, plan: Plan) -> Iterator[Plan]:
    """Sends one Force against the most valuable defended territory that a Sabotage or a Quake opens."""
    quake = evaluator.spells_by_effect.get("quake")
    has_sabotage = "sabotage" in list_available_orders(evaluator.state, evaluator.realm)
    max_strength = 2 if quake else int(has_sabotage)
    targets = {name for name in evaluator.targets if 0 < evaluator.get_strength(name) <= max_strength}
    for order in plan:
        if not isinstance(order, ForceOrder):
            continue
        in_reach = [name for name in evaluator.adjacency[evaluator.state.forces[order.force].at] if name in targets]
        if target := max(in_reach, key=evaluator.estimate_capture_value, default=None):
            invasion = ForceStrikes(type="invade", force=order.force, target=target)
            changed = [invasion if other is order else other for other in plan]
            if quake:
                yield [*changed, build_cast_order(quake, target)]
            if has_sabotage and evaluator.get_strength(target) == 1:
                yield [*changed, SpecialOrder(type="sabotage", territory=target)]


def _is_overwhelmed(evaluator: Evaluator, territory: str) -> bool:
    """Returns whether hostile Forces can take `territory` even if its whole garrison Fortifies."""
    return evaluator.threat_counts[territory] > evaluator.get_strength(territory) + len(evaluator.garrisons[territory])
