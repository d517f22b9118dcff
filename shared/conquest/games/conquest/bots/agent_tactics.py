"""Tactics for agents and missiles. Each adds orders to a `PlanBuilder`."""

from random import Random

from conquest.games.conquest.bots.army_tactics import buy_with_scientist
from conquest.games.conquest.bots.plan_builder import PlanBuilder
from conquest.games.conquest.definitions.geography import MISSILE_REACH
from conquest.games.conquest.definitions.pieces import Agent
from conquest.games.conquest.orders import Assassinate, Build, Cyber, Influence, Missile, Politick, Spy

SCORES_BY_PUSH_COUNT = (0, 20, -99)
"""Indexed by the pushes that a province already has: the second flips it, and a third is wasted."""
ATTACKED_TARGET_PENALTY = 20
MIN_INFLUENCE_SCORE = -40


def add_influence(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Adds one push, preferring a province that it would flip."""
    provinces, seat = draft.forecast.provinces, draft.empire.seat
    pushed = [order.target for order in draft.orders if order.type == "influence"]

    def score_front(front: tuple[str, str]) -> float:
        target = provinces[front[1]]
        pushes = (seat in target.influence) + pushed.count(front[1]) + ("diplomacy" in draft.forecast.cards)
        target_value = min(target.money / 3 + target.soldiers, 20)
        score = SCORES_BY_PUSH_COUNT[min(pushes, 2)] - ATTACKED_TARGET_PENALTY * draft.is_attacking(front[1])
        return score + target_value * rng.uniform(0.5, 1.5)

    candidates = [front for front in draft.empire.neutral_fronts if draft.count_free(front[0], "diplomat")]
    if candidates and score_front(best := max(candidates, key=score_front)) > MIN_INFLUENCE_SCORE:
        draft.add(Influence(*best))
    return draft


def add_politick(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    agent_provinces = [id_ for id_ in draft.empire.provinces if draft.count_free(id_, "politician")]
    if idle := [id_ for id_ in agent_provinces if Politick(id_) not in draft.orders]:
        draft.add(Politick(max(idle, key=lambda id_: draft.forecast.income[id_].money)))
    return draft


def add_sabotage(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Targets a large rival army that can attack this turn."""
    if draft.empire.rival_fronts:
        rival_provinces = [rival_province for _, rival_province in rng.choices(draft.empire.rival_fronts, k=3)]
        draft.add(
            Spy(max(rival_provinces, key=lambda rival_province: draft.forecast.provinces[rival_province].soldiers))
        )
    return draft


def add_cyberattack(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    seat, forecast = draft.empire.seat, draft.forecast
    rivals = draft.empire.rival_seats
    probed = [rival for rival in rivals if rival in forecast.state.generals[seat].probes]
    adjacent = [
        rival
        for rival in rivals
        if any(rival_province in forecast.empires[rival].provinces for _, rival_province in draft.empire.rival_fronts)
    ]
    if rivals:
        draft.add(Cyber(rng.choice(probed or adjacent or rivals)))
    return draft


def add_assassination(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    provinces, seat = draft.forecast.provinces, draft.empire.seat
    sources = [id_ for id_ in draft.empire.provinces if draft.count_free(id_, "assassin")]
    if sources and (targets := draft.empire.assassin_targets):
        targeted = [order.target for order in draft.orders if order.type == "assassinate"]
        plotted = [id_ for id_ in targets if (seat in provinces[id_].plots) + targeted.count(id_) == 1]
        draft.add(Assassinate(rng.choice(sources), rng.choice(plotted or targets)))
    return draft


def add_missile_strike(draft: PlanBuilder, rng: Random, *, can_buy: bool = True) -> PlanBuilder:
    """Targets an asset of a large army: its transport or a source of die modifiers."""
    forecast, empire = draft.forecast, draft.empire
    can_afford = can_buy and draft.count_affordable("missile") and draft.orders_left > 1
    if not (draft.count_free_in_empire("missile") or can_afford):
        return draft
    if not (armed := [id_ for id_ in empire.rival_provinces if forecast.provinces[id_].assets]):
        return draft
    target = max(rng.choices(armed, k=3), key=lambda id_: (draft.is_attacking(id_), forecast.provinces[id_].soldiers))
    if in_reach := [id_ for id_ in forecast.geography.find_within(target, MISSILE_REACH) if id_ in empire.provinces]:
        source, armed_draft = max(in_reach, key=lambda id_: draft.count_free(id_, "missile")), draft.copy()
        if not draft.count_free(source, "missile") and can_buy:
            buy_with_scientist(armed_draft, source, "missile")
        if armed_draft.add(Missile(source, target, rng.choice(sorted(forecast.provinces[target].assets)))):
            return armed_draft
    return draft


def add_diplomat_recruit(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Recruits one or two diplomats. A province is chosen in proportion to the neutrals that it borders."""
    if draft.empire.neutral_fronts:
        province_id = rng.choice(draft.empire.neutral_fronts)[0]
        draft.add(Build(province_id, "diplomat", 2 if rng.random() < 0.4 else None))
    return draft


def add_agent_recruit(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Recruits an agent other than a diplomat, far from rivals. Politicians prefer high income."""
    empire, income = draft.empire, draft.forecast.income
    agents: tuple[Agent, ...] = ("spy", "spy", "politician", "politician", "hacker", "scientist", "assassin")
    agent, sample = rng.choice(agents), rng.choices(list(empire.provinces), k=3)
    income_weight = (agent == "politician") / 8
    province_id = max(sample, key=lambda id_: empire.rival_distances[id_] + income_weight * income[id_].money)
    draft.add(Build(province_id, agent, 2 if agent == "spy" and rng.random() < 0.3 else None))
    return draft
