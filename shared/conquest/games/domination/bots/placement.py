"""Chooses a bot's card trades and battalion placements."""

from collections import Counter
from heapq import nlargest
from itertools import cycle, islice

from conquest.games.domination.bots.attack_paths import find_best_plan
from conquest.games.domination.bots.evaluation import Evaluator
from conquest.games.domination.choices.builder import list_tradable_sets
from conquest.games.domination.definitions.cards import FORCED_TRADE_HAND_SIZE
from conquest.games.domination.orders import TradeSet

MAX_STACK_COUNT = 4
MAX_CANDIDATE_COUNT = 8
MIN_TRADE_VALUE = 8
MIN_SAFE_ARMY_SIZE = 25
"""Below this battalion count a bot trades at once, because its cards reward rivals for eliminating it."""


def choose_trade(evaluator: Evaluator) -> TradeSet | None:
    """Returns the best set, or None if there is none or it is below MIN_TRADE_VALUE and the trade can wait."""
    game_state, seat = evaluator.game_state, evaluator.seat
    best = next(iter(list_tradable_sets(game_state, seat)), None)
    if best is None:
        return None
    is_urgent = (
        len(game_state.list_living_seats()) == 2
        or game_state.count_battalions(seat) < MIN_SAFE_ARMY_SIZE
        or evaluator.rounds_left < 2
    )
    is_valuable = best.value + sum(best.seals.values()) >= MIN_TRADE_VALUE
    return (
        TradeSet(cards=best.cards)
        if is_urgent or is_valuable or len(game_state.hands[seat]) >= FORCED_TRADE_HAND_SIZE
        else None
    )


def choose_placements(evaluator: Evaluator) -> Counter[str]:
    config = evaluator.config
    if not config.concentrates_battalions:
        return _spread_over_front(evaluator)
    garrison_bonus = config.deployed_garrison_bonus if evaluator.game_state.stage == "deploy" else 0
    return _place_stacks(evaluator, Counter((evaluator.own_states * garrison_bonus)[: evaluator.game_state.reserve]))


def _spread_over_front(evaluator: Evaluator) -> Counter[str]:
    """Distributes the reserve round-robin over the front, starting next to the most valuable targets."""

    def get_best_target_value(state: str) -> float:
        return max(evaluator.estimate_capture_value(target, ()) for target in evaluator.hostile_neighbors[state])

    states = sorted(evaluator.front, key=get_best_target_value, reverse=True)
    return Counter(islice(cycle(states), evaluator.game_state.reserve))


def _place_stacks(evaluator: Evaluator, placed: Counter[str]) -> Counter[str]:
    """Adds up to MAX_STACK_COUNT stacks to `placed`, greedily by gain per battalion, reserving their targets."""
    reserved_targets: tuple[str, ...] = ()
    candidates = evaluator.front
    for stacks_left in reversed(range(MAX_STACK_COUNT)):
        remaining = evaluator.game_state.reserve - placed.total()
        if not remaining:
            break
        sizes = {remaining, *(size for size in (remaining // 2, remaining // 4) if size >= 2 and stacks_left)}
        evaluations = {
            state: _evaluate_placement(evaluator, state, placed[state], sizes, reserved_targets) for state in candidates
        }
        candidates = nlargest(MAX_CANDIDATE_COUNT, evaluations, key=evaluations.__getitem__)
        _, size, route = evaluations[candidates[0]]
        placed[candidates[0]] += size
        reserved_targets += route
    return placed


def _evaluate_placement(
    evaluator: Evaluator, state: str, placed: int, sizes: set[int], reserved_targets: tuple[str, ...]
) -> tuple[float, int, tuple[str, ...]]:
    """Returns (gain per battalion, stack size, attack route) for the best of `sizes` in `state`."""
    garrison = evaluator.game_state.battalions[state] + placed
    base_value = find_best_plan(evaluator, state, garrison, reserved_targets).value
    plans = {size: find_best_plan(evaluator, state, garrison + size, reserved_targets) for size in sizes}
    return max(((plan.value - base_value) / size, size, plan.route) for size, plan in plans.items())
