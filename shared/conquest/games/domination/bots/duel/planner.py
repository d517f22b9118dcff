"""Chooses the placements and the next attack in a duel."""

from collections import Counter
from math import ceil

from conquest.games.domination.bots.attack import get_battalions_to_risk
from conquest.games.domination.bots.duel.evaluation import DuelEvaluator
from conquest.games.domination.bots.duel.path_search import find_best_path
from conquest.games.domination.bots.duel.state_masks import NEIGHBOR_MASKS
from conquest.games.domination.orders import AttackState
from conquest.games.domination.rules.attack import MIN_GARRISON, get_min_garrison

ATTACK_BEAM_WIDTH = 5
PLACEMENT_BEAM_WIDTH = 2
MAX_STACK_COUNT = 3
MIN_STACK_SIZE = 2
DEAD_END_ATTACKER_COUNT = 2
"""Sent against a lone defender with no targets behind it, so that fewer battalions have to stay there."""


def choose_placements(evaluator: DuelEvaluator, reserve: int) -> Counter[str]:
    """Returns the best division of `reserve` into at most MAX_STACK_COUNT equal stacks."""
    max_stack_count = max(1, min(MAX_STACK_COUNT, reserve // MIN_STACK_SIZE, len(evaluator.front)))
    divisions = [_place_stacks(evaluator, reserve, stack_count) for stack_count in range(1, max_stack_count + 1)]
    return max(divisions, key=lambda division: division[0])[1]


def _place_stacks(evaluator: DuelEvaluator, reserve: int, stack_count: int) -> tuple[float, Counter[str]]:
    """Returns (value, placements). Each stack is placed greedily, assuming that the earlier stacks' paths succeed."""
    placed: Counter[str] = Counter()
    value, own_mask = evaluator.weights.stack * reserve * stack_count, evaluator.own_mask
    for stacks_left in range(stack_count, 0, -1):
        size = ceil((reserve - placed.total()) / stacks_left)
        options = []
        for state in evaluator.front:
            if state not in placed:
                garrison = evaluator.battalions[state]
                before = find_best_path(evaluator, state, garrison, own_mask, PLACEMENT_BEAM_WIDTH)
                after = find_best_path(evaluator, state, garrison + size, own_mask, PLACEMENT_BEAM_WIDTH)
                options.append((after.value - before.value, state, after.own_mask))
        gain, state, own_mask = max(options)
        placed[state] = size
        value += gain
    return value, placed


def choose_attack(evaluator: DuelEvaluator) -> AttackState | None:
    """Returns the first attack of a garrison's best path. Large garrisons and those with few targets go first."""
    battalions, own_mask = evaluator.battalions, evaluator.own_mask

    def count_targets(state: str) -> int:
        return (NEIGHBOR_MASKS[state] & ~own_mask).bit_count()

    sources = [state for state in evaluator.front if battalions[state] > 1]
    sources.sort(key=lambda state: count_targets(state) - evaluator.weights.size_priority * battalions[state])
    for source in sources:
        if target := find_best_path(evaluator, source, battalions[source], own_mask, ATTACK_BEAM_WIDTH).first_target:
            send = battalions[source] - 1
            if battalions[target] == 1 and not count_targets(target) and count_targets(source) > 1:
                send = DEAD_END_ATTACKER_COUNT if send > MIN_GARRISON else send
            leave = send if count_targets(target) else get_min_garrison(send)
            return AttackState(source=source, target=target, send=send, risk=get_battalions_to_risk(send), leave=leave)
    return None
