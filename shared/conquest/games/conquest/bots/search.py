"""Local search for the plan that scores best against several profiles of rival plans.

A plan is mutated by deleting some of its orders and applying randomly chosen tactics.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from random import Random

from conquest.games.conquest.bots import agent_tactics, army_tactics
from conquest.games.conquest.bots.evaluation import StateEvaluator
from conquest.games.conquest.bots.greedy import build_greedy_plan
from conquest.games.conquest.bots.plan_builder import ALL_SOLDIERS, Plan, PlanBuilder
from conquest.games.conquest.bots.simulation import TurnSimulator
from conquest.games.conquest.bots.turn_forecast import TurnForecast
from conquest.games.conquest.orders import Attack, Order

TACTICS: dict[Callable[[PlanBuilder, Random], PlanBuilder], int] = {
    army_tactics.add_attack: 40,
    army_tactics.add_recruits: 24,
    army_tactics.add_move: 7,
    army_tactics.add_attack_support: 8,
    army_tactics.add_air_attack: 4,
    army_tactics.add_satellite: 1,
    agent_tactics.add_influence: 30,
    agent_tactics.add_diplomat_recruit: 8,
    agent_tactics.add_sabotage: 4,
    agent_tactics.add_agent_recruit: 2,
    agent_tactics.add_politick: 3,
    agent_tactics.add_cyberattack: 2,
    agent_tactics.add_assassination: 2,
    agent_tactics.add_missile_strike: 2,
}
_TACTICS, _WEIGHTS = list(TACTICS), list(accumulate(TACTICS.values()))

INVESTMENTS = (
    agent_tactics.add_agent_recruit,
    agent_tactics.add_agent_recruit,
    agent_tactics.add_diplomat_recruit,
    agent_tactics.add_missile_strike,
    army_tactics.add_air_attack,
    army_tactics.add_satellite,
)
INVESTMENT_PROBABILITY = 0.22
"""The probability of funding one of INVESTMENTS first. Recruiting soldiers rarely leaves enough for it."""

PRUNING_MARGIN = 4
"""How far a partly evaluated plan may trail the best plan, in soldiers, before it is discarded."""
ORDER_COST = 0.3
"""A penalty per order, in money, so that useless orders are dropped."""

PlanProfile = dict[int, Plan]
"""One plan per seat."""


@dataclass(frozen=True)
class ScoredPlan:
    plan: Plan
    leads: list[float]
    """The lead against each profile."""

    @property
    def total(self) -> float:
        return sum(self.leads)


class PlanSearch:
    def __init__(self, forecast: TurnForecast, rng: Random, *, merges_columns: bool = False) -> None:
        self.forecast, self.rng, self._merges_columns = forecast, rng, merges_columns
        self._simulator, self._evaluator = TurnSimulator(forecast, rng), StateEvaluator(forecast)
        price = forecast.terms.prices["soldier"]
        self._soldier_price = price.money + price.energy

    def sample_profile(self) -> PlanProfile:
        """Returns a greedy plan for every seat, each with a random `AttackStyle`."""
        return {seat: self._build_greedy_plan(seat) for seat in self.forecast.empires}

    def find_response(self, seat: int, profiles: Sequence[PlanProfile], trial_count: int) -> Plan:
        """Searches from the plans of `seat` in `profiles`, and from some random plans."""
        random_plans = [self._mutate_plan(seat, ()) for _ in range(trial_count // 10)]
        return self.improve_plan(seat, profiles, [*(profile[seat] for profile in profiles), *random_plans], trial_count)

    def improve_plan(
        self, seat: int, profiles: Sequence[PlanProfile], initial_plans: Sequence[Plan], trial_count: int
    ) -> Plan:
        """Returns the best plan found in about `trial_count` simulated turns."""
        best = ScoredPlan(
            initial_plans[0],
            [
                self._evaluate_plan(seat, initial_plans[0], profile, profile_index)
                for profile_index, profile in enumerate(profiles)
            ],
        )
        seen, pending = {best.plan}, list(initial_plans[1:])
        trials_left = trial_count - len(profiles)
        while trials_left > 0:
            plan = pending.pop() if pending else self._mutate_plan(seat, best.plan)
            if self._merges_columns:
                plan = _merge_columns(plan)
            trials_left -= 1
            if plan not in seen:
                seen.add(plan)
                scored, trials_used = self._evaluate_with_pruning(seat, plan, profiles, best)
                best, trials_left = scored or best, trials_left - trials_used
        return best.plan

    def _evaluate_with_pruning(
        self, seat: int, plan: Plan, profiles: Sequence[PlanProfile], best: ScoredPlan
    ) -> tuple[ScoredPlan | None, int]:
        """Returns (the scored plan if it beats `best`, trials used). Stops early if `plan` trails too far."""
        count, first = len(profiles), self.rng.randrange(len(profiles))
        leads, advantage = [0.0] * count, 0.0
        for step in range(count):
            profile_index = (first + step) % count
            leads[profile_index] = self._evaluate_plan(seat, plan, profiles[profile_index], profile_index)
            advantage += leads[profile_index] - best.leads[profile_index]
            if advantage <= -PRUNING_MARGIN * self._soldier_price * (count - 1 - step) / count:
                return None, step + 1
        return ScoredPlan(plan, leads), count

    def _evaluate_plan(self, seat: int, plan: Plan, profile: PlanProfile, profile_index: int) -> float:
        state, corrections = self._simulator.run(profile | {seat: plan}, profile_index)
        return self._evaluator.evaluate_lead(state, corrections, seat) - ORDER_COST * len(plan)

    def _build_greedy_plan(self, seat: int) -> Plan:
        style = army_tactics.choose_random_style(PlanBuilder.from_orders(self.forecast, seat), self.rng)
        return build_greedy_plan(self.forecast, seat, replace(style, min_chance=0.6), self.rng)

    def _mutate_plan(self, seat: int, plan: Plan) -> Plan:
        rng, orders = self.rng, list(plan)
        attacks = [order for order in orders if order.type == "attack"]
        if attacks and rng.random() < 0.2:
            attack = rng.choice(attacks)
            orders[orders.index(attack)] = self._mutate_attack(seat, attack)
            return PlanBuilder.from_orders(self.forecast, seat, orders).build_plan()
        for _ in range(min(len(orders), rng.choice((0, 1, 1, 1, 2, 2, 3)))):
            del orders[rng.randrange(len(orders))]
        if rng.random() < INVESTMENT_PROBABILITY:
            bought = rng.choice(INVESTMENTS)(PlanBuilder.from_orders(self.forecast, seat), rng).orders
            while orders and len(bought) + len(orders) > self.forecast.terms.orders_a_turn:
                del orders[rng.randrange(len(orders))]
            orders = [*bought, *orders]
        draft = PlanBuilder.from_orders(self.forecast, seat, orders)
        for tactic in rng.choices(_TACTICS, cum_weights=_WEIGHTS, k=rng.choice((0, 1, 1, 3, 3, 6)) if plan else 10):
            if draft.orders_left:
                draft = tactic(draft, rng)
        return draft.build_plan()

    def _mutate_attack(self, seat: int, order: Attack) -> Attack:
        rng = self.rng
        targets = [target for source, target in self.forecast.empires[seat].fronts if source == order.source]
        if targets and rng.random() < 0.4:
            return replace(order, target=rng.choice(targets))
        if order.count == ALL_SOLDIERS:
            defenders = self.forecast.provinces[order.target].soldiers
            return replace(order, count=defenders + rng.randint(1, 6))
        return replace(
            order, count=rng.choice((ALL_SOLDIERS, order.count + 1, order.count + 3, max(1, order.count - 1)))
        )


def _merge_columns(plan: Plan) -> Plan:
    """Merges attacks with the same source and target at the last one's index. Split columns roll fewer dice."""
    orders: list[Order] = []
    columns: dict[tuple[str, str], Attack] = {}
    for order in plan:
        if order.type != "attack":
            orders.append(order)
            continue
        earlier = columns.pop((order.source, order.target), None)
        merged = replace(order, count=min(ALL_SOLDIERS, earlier.count + order.count)) if earlier else order
        columns[order.source, order.target] = merged
    return (*orders, *columns.values())
