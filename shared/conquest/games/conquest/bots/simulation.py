"""Simulates a turn with the real rules, except that each assault is decided by one draw against its odds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from conquest.engine.fixed_dice import FixedDice
from conquest.engine.news_inputs import DayInputs, Weather
from conquest.games.conquest.bots.odds_estimates import estimate_assault
from conquest.games.conquest.bots.plan_builder import Plan
from conquest.games.conquest.bots.turn_forecast import TurnForecast
from conquest.games.conquest.orders import Attack, Build, Buy, Cyber, Order, Politick, Spy
from conquest.games.conquest.rules import attacks
from conquest.games.conquest.rules.turn_context import TurnContext
from conquest.games.conquest.rules.turn_order import PHASE_INDEX_BY_ORDER_TYPE, PHASES, Phase
from conquest.games.conquest.state import GameState

GOLDEN_RATIO_FRACTION = 0.6180339887


class LuckCorrection(NamedTuple):
    """The difference between an assault's sampled outcome and its expectation."""

    seat: int
    rival: int | None
    target: str
    probability_error: float
    """The win probability, minus 1 if the assault succeeded."""
    survivors: int
    defenders_left: int


class TrialDice:
    """The draws of one trial. They are independent of the orders, so that plans are compared on equal terms.

    Each province's draws form a low-discrepancy sequence over `trial_index`.
    """

    def __init__(self, offsets: Mapping[str, float], trial_index: int) -> None:
        self._offsets, self._shift = offsets, trial_index * GOLDEN_RATIO_FRACTION
        self.corrections: list[LuckCorrection] = []

    def get_draw(self, province: str) -> float:
        return (self._offsets[province] + self._shift) % 1

    def pick(self, label: str, option_count: int) -> int:
        return int(self._shift % 1 * option_count)

    def roll(self, label: str) -> int:
        return self.pick(label, 6) + 1


def _resolve_attack_by_odds(context: TurnContext, seat: int, index: int, order: Attack) -> None:
    assert isinstance(context.dice, TrialDice)
    assault = attacks.launch_assault(context, seat, index, order)
    if assault.defenders:
        chance, survivors, defenders_left = estimate_assault(assault.column, assault.defenders, assault.edge)
        won = context.dice.get_draw(order.target) < chance
        assault.survivors, assault.defenders_left = (survivors, 0) if won else (0, defenders_left)
        context.dice.corrections.append(
            LuckCorrection(seat, assault.rival, order.target, chance - won, survivors, defenders_left)
        )
    attacks.apply_assault_result(context, assault)


PHASE_BY_ORDER_TYPE = {order_type: (index, PHASES[index]) for order_type, index in PHASE_INDEX_BY_ORDER_TYPE.items()}
PHASE_BY_ORDER_TYPE["attack"] = (
    PHASE_BY_ORDER_TYPE["attack"][0],
    replace(
        PHASE_BY_ORDER_TYPE["attack"][1],
        orders={"attack": replace(attacks.ATTACK, execute_order=_resolve_attack_by_odds)},
    ),
)

ScheduledOrder = tuple[int, int, int, int, Order, Phase]
"""(Phase index, the seat's index in the acting order, order index, seat, order, phase). Sorts in execution order."""


class CompiledPlan(NamedTuple):
    plan: Plan
    schedule: list[ScheduledOrder]
    province_ids: set[str]
    """The provinces that `plan` can change."""


class TrialContext(TurnContext):
    """A context that shares with `base` everything that a trial does not change, to make it cheap to create."""

    def __init__(self, base: TurnContext, plans: Mapping[int, CompiledPlan], dice: TrialDice) -> None:
        self.provinces, self.generals = base.provinces.copy(), [general.copy() for general in base.generals]
        for compiled in plans.values():
            for id_ in compiled.province_ids:
                self.provinces[id_] = base.provinces[id_].copy()
        self.state = replace(base.state, generals=self.generals, provinces=self.provinces)
        self.geography, self.terms, self.seats = base.geography, base.terms, base.seats
        self.weather, self.card_effects, self.bonuses, self.dice = base.weather, base.card_effects, base.bonuses, dice
        self.orders = {seat: dict(enumerate(plans[seat].plan)) if seat in plans else {} for seat in self.seats}
        self.busy_agents, self.politicked, self.saboteurs, self.ledger = defaultdict(int), set(), {}, []


class TurnSimulator:
    """Starts from `forecast.state`, because the weather and the base income do not depend on orders."""

    def __init__(self, forecast: TurnForecast, rng: Random) -> None:
        self._forecast = forecast
        self._offsets = {id_: rng.random() for id_ in sorted(forecast.provinces)}
        combat_events = [event for event in forecast.weather.local if event.effect in ("attack", "defense")]
        cards = [card for card in forecast.weather.cards if card.effect not in ("money", "energy")]
        day = DayInputs(weather=Weather(cards=cards, local=combat_events))
        self._base = TurnContext(forecast.state, {}, day, FixedDice())
        self._compiled_plans: dict[tuple[int, int], CompiledPlan] = {}
        """By (seat, `id` of the plan), because hashing a plan is slow. An entry keeps its plan alive."""

    def run(self, plans: Mapping[int, Plan], trial_index: int) -> tuple[GameState, list[LuckCorrection]]:
        """The returned state shares provinces with other trials: do not mutate it."""
        compiled_plans = {seat: self._compile_plan(seat, plan) for seat, plan in plans.items()}
        dice = TrialDice(self._offsets, trial_index)
        context = TrialContext(self._base, compiled_plans, dice)
        schedule = sorted([entry for compiled in compiled_plans.values() for entry in compiled.schedule])
        for _, _, index, seat, order, phase in schedule:
            if index not in context.orders[seat]:
                continue
            if order.type == "politick":
                self._attempt_politick(context, seat, index, order, phase)
            else:
                phase.attempt_order(context, seat, index, order)
        return context.state, dice.corrections

    def _compile_plan(self, seat: int, plan: Plan) -> CompiledPlan:
        if compiled := self._compiled_plans.get((seat, id(plan))):
            return compiled
        compiled = self._compiled_plans[seat, id(plan)] = CompiledPlan(plan, [], set())
        acting_index = self._base.seats.index(seat)
        for index, order in enumerate(plan):
            phase_index, phase = PHASE_BY_ORDER_TYPE[order.type]
            compiled.schedule.append((phase_index, acting_index, index, seat, order, phase))
            compiled.province_ids.update(_list_changed_provinces(order))
        return compiled

    def _attempt_politick(self, context: TurnContext, seat: int, index: int, order: Politick, phase: Phase) -> None:
        """Also pays the extra income, because the income phase is not simulated."""
        was_politicked = order.province in context.politicked
        phase.attempt_order(context, seat, index, order)
        if not was_politicked and order.province in context.politicked:
            gain = self._forecast.politick_gains[order.province]
            context.generals[seat].money += gain.money
            context.generals[seat].energy += gain.energy


def _list_changed_provinces(order: Order) -> tuple[str, ...]:
    if isinstance(order, (Build, Buy)):
        return (order.province,)
    return () if isinstance(order, (Cyber, Politick, Spy)) else (order.source, order.target)
