"""Chooses a Realms bot's orders, using only the state that its Realm can see."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from conquest.core.errors import RequestError
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import BotAdvisor, BotLevel
from conquest.games.realms.bots import diplomacy, purchases, search
from conquest.games.realms.bots.evaluation import Evaluator
from conquest.games.realms.bots.plan_generator import Plan, build_cast_order
from conquest.games.realms.bots.search import SearchLimits
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.discoveries import UNKNOWN_SPELLS
from conquest.games.realms.orders import CollectOutput, Order, UseScroll
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.rules.actions.order_dispatch import (
    apply_order,
    apply_orders,
    has_pending_actions,
    list_unordered_forces,
)
from conquest.games.realms.state import GameState


@dataclass(frozen=True)
class LevelConfig:
    search_limits: SearchLimits
    uses_scrolls_and_improvements: bool


LEVEL_CONFIGS: dict[BotLevel, LevelConfig] = {
    "easy": LevelConfig(
        SearchLimits(plan_count=1, sample_count=0, variation_count=0, variation_round_count=0),
        uses_scrolls_and_improvements=False,
    ),
    "normal": LevelConfig(
        SearchLimits(plan_count=4, sample_count=3, variation_count=3, variation_round_count=1),
        uses_scrolls_and_improvements=True,
    ),
    "hard": LevelConfig(
        SearchLimits(plan_count=30, sample_count=12, variation_count=8, variation_round_count=2),
        uses_scrolls_and_improvements=True,
    ),
}
EXPERIMENT_MIN_BEANS = 70
EXPERIMENT_PROBABILITY = 0.5


class RealmsAdvisor:
    def choose_orders(
        self, state: GameState, seat: int, level: BotLevel, day: DayInputs, seed: bytes, last_turn: int | None
    ) -> list[Order]:
        if not has_pending_actions(state, seat):
            return []
        realm_index, rng, config = state.get_realm_index(seat), Random(seed), LEVEL_CONFIGS[level]
        context = apply_orders(state.copy_visible_to(realm_index), seat, [])
        phases_left = min(state.last_phase, last_turn or state.last_phase) - state.phase
        evaluator = Evaluator(context.state.copy_without_resigned(), realm_index, phases_left)
        orders: list[Order] = []

        def add_order(new_order: Order) -> None:
            apply_order(context, new_order)
            orders.append(new_order)

        while answer := diplomacy.choose_offer_response(context):
            add_order(answer)
        if context.has_crest("monarch") and state.realms[realm_index].harvest is not None:
            add_order(CollectOutput())
            if proposal := diplomacy.choose_proposal(context, evaluator, rng):
                add_order(proposal)
            if gift := diplomacy.choose_gift(context):
                add_order(gift)
        forces = list_unordered_forces(state, realm_index) if context.has_crest("general") else []
        for new_order in _plan_force_orders(context, evaluator, forces, config, rng):
            add_order(new_order)
        while purchase := purchases.choose_purchase(context, evaluator, config.uses_scrolls_and_improvements):
            add_order(purchase)
        return orders


def _plan_force_orders(
    context: ActionContext, evaluator: Evaluator, forces: list[str], config: LevelConfig, rng: Random
) -> list[Order]:
    if not forces:
        return []
    affordable_count = context.realm.treasury.beans // prices.SCROLLS["sunder"].beans
    casts_left = prices.MAX_CASTS_PER_PHASE - context.realm.count_orders("cast")
    cast_count = min(affordable_count, casts_left) if config.uses_scrolls_and_improvements else 0
    plan = search.find_best_plan(
        evaluator, forces, cast_count, rng, config.search_limits, lambda plan: bool(_try_plan(context, plan))
    )
    if config.uses_scrolls_and_improvements and rng.random() < EXPERIMENT_PROBABILITY:
        plan = _add_experiment(context, evaluator, plan, rng)
    return list(_expand_plan(plan))


def _add_experiment(context: ActionContext, evaluator: Evaluator, plan: Plan, rng: Random) -> Plan:
    """Spends spare Beans on an unknown scroll, cast on the target of an invasion."""
    spells = [spell for spell in UNKNOWN_SPELLS if spell not in evaluator.spells_by_effect.values()]
    targets = [order.target for order in plan if order.type == "invade"]
    after = _try_plan(context, plan)
    if not (spells and targets and after and after.realm.treasury.beans >= EXPERIMENT_MIN_BEANS):
        return plan
    extended = [*plan, build_cast_order(rng.choice(spells), max(targets, key=evaluator.count_foreign_forces))]
    return extended if _try_plan(context, extended) else plan


def _expand_plan(plan: Plan) -> Iterator[Order]:
    """Precedes each cast with the purchase of its scroll."""
    for order in plan:
        if isinstance(order, UseScroll):
            yield order.copy_with(type="inscribe")
        yield order


def _try_plan(context: ActionContext, plan: Plan) -> ActionContext | None:
    """Returns a copy of `context` after `plan`, or None if the rules refuse it."""
    try:
        return apply_orders(context.state, context.seat, _expand_plan(plan))
    except RequestError:
        return None


ADVISOR: BotAdvisor[GameState, list[Order]] = RealmsAdvisor()
