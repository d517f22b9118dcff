"""Chooses a bot's next attack and its tactical move."""

from conquest.engine.dice_combat import MAX_ATTACK_DICE
from conquest.engine.graph import compute_distances
from conquest.games.domination.bots.attack_paths import AttackPlan, find_best_plan
from conquest.games.domination.bots.evaluation import Evaluator
from conquest.games.domination.bots.odds_estimates import estimate_combat
from conquest.games.domination.definitions.geography import NEIGHBORS
from conquest.games.domination.orders import AttackState, TacticalMove
from conquest.games.domination.rules.attack import get_min_garrison

APPROACH_STEP_VALUE = 0.35
"""The value of moving one battalion one state nearer to the front."""


def choose_attack(evaluator: Evaluator) -> AttackState | None:
    battalions = evaluator.game_state.battalions
    plans = {state: find_best_plan(evaluator, state, battalions[state]) for state in evaluator.front}
    gains = {
        state: plan.value + evaluator.estimate_risk(state, battalions[state])
        for state, plan in plans.items()
        if plan.route
    }
    if not gains:
        return None
    source = max(gains, key=gains.__getitem__)
    _, send, (target, *_) = plans[source]
    leave = _choose_garrison(evaluator, source, plans[source])
    return AttackState(source=source, target=target, send=send, risk=get_battalions_to_risk(send), leave=leave)


def get_battalions_to_risk(send: int) -> int:
    """Makes an attack retreat, to be replanned, before the attackers are too few to roll MAX_ATTACK_DICE."""
    return send - (MAX_ATTACK_DICE - 1) if send > MAX_ATTACK_DICE else send


def _choose_garrison(evaluator: Evaluator, source: str, plan: AttackPlan) -> int:
    """Returns how many battalions to leave in the target: all, unless some are more valuable in `source`."""
    send, taken = plan.send, plan.route[:1]
    battalions = evaluator.game_state.battalions
    survivors = estimate_combat(send, battalions[taken[0]]).survivors

    def evaluate_garrison(leave: int) -> float:
        staying = min(leave, survivors)
        ahead = find_best_plan(evaluator, taken[0], staying, taken)
        behind = find_best_plan(evaluator, source, battalions[source] - send + survivors - staying, taken + ahead.route)
        return ahead.value + behind.value

    if set(evaluator.hostile_neighbors[source]) <= set(taken) and evaluator.hostile_neighbors[taken[0]]:
        return send
    if not evaluator.hostile_neighbors[taken[0]]:
        return get_min_garrison(send)
    return max((send, max(get_min_garrison(send), survivors // 2), get_min_garrison(send)), key=evaluate_garrison)


def choose_move(evaluator: Evaluator) -> TacticalMove | None:
    battalions, front_distances = evaluator.game_state.battalions, _compute_front_distances(evaluator)

    def evaluate_move(source: str, target: str, count: int) -> float:
        estimate_risk = evaluator.estimate_risk
        before = estimate_risk(source, battalions[source]) + estimate_risk(target, battalions[target])
        after = estimate_risk(source, battalions[source] - count) + estimate_risk(target, battalions[target] + count)
        return before - after + APPROACH_STEP_VALUE * count * (front_distances[source] - front_distances[target])

    moves = [
        (evaluate_move(source, target, count), source, target, count)
        for source in evaluator.own_states
        for target in NEIGHBORS[source]
        if target in front_distances
        for count in {battalions[source] - 1, battalions[source] // 2} - {0}
    ]
    best, source, target, count = max(moves, default=(0, "", "", 0))
    return TacticalMove(source=source, target=target, count=count) if best > 0 else None


def _compute_front_distances(evaluator: Evaluator) -> dict[str, int]:
    """Returns each own state's distance to a rival border. A border with a neutral state has distance 1."""
    owners = evaluator.game_state.owners

    def list_own_neighbors(state: str) -> list[str]:
        return [neighbor for neighbor in NEIGHBORS[state] if owners[neighbor] == evaluator.seat]

    contested = [
        own
        for own in evaluator.front
        if any(owners[neighbor] is not None for neighbor in evaluator.hostile_neighbors[own])
    ]
    neutrals = [state for state, owner in owners.items() if owner is None]
    distance_by_state = compute_distances([*contested, *neutrals], list_own_neighbors)
    return {state: distance_by_state[state] for state in evaluator.own_states}
