"""Tactics for armies. Each adds a few orders to a `PlanBuilder`, chosen at random among plausible ones."""

from dataclasses import dataclass
from random import Random

from conquest.games.conquest.bots.odds_estimates import estimate_assault, find_min_column
from conquest.games.conquest.bots.plan_builder import ALL_SOLDIERS, PlanBuilder
from conquest.games.conquest.definitions.geography import ATTACK_REACH
from conquest.games.conquest.definitions.pieces import Asset
from conquest.games.conquest.orders import Attack, Build, Buy, Move, Spy


@dataclass(frozen=True, slots=True)
class AttackStyle:
    """The parameters of `plan_assault`."""

    min_chance: float = 0.7
    target_chance: float = 0.9
    expected_reinforcements: int = 0
    """Added to the defenders of a rival's province."""
    sabotages: bool = True
    assets: tuple[Asset, ...] = ("tank",)
    gathers: bool = True
    sends_all: bool = True


def choose_random_style(draft: PlanBuilder, rng: Random) -> AttackStyle:
    chances: dict[Asset, float] = {"drone": 0.4, "tank": 0.25, "satellite_offensive": 0.15, "rocket": 0.1}
    return AttackStyle(
        min_chance=0.35,
        target_chance=rng.choice((0.6, 0.8, 0.9, 0.97)),
        expected_reinforcements=rng.choice((0, 0, 0, 1, 2)) * draft.forecast.terms.recruits_an_order // 2,
        sabotages=rng.random() < 0.55,
        assets=tuple(asset for asset, chance in chances.items() if rng.random() < chance),
        gathers=rng.random() < 0.6,
        sends_all=rng.random() < 0.6,
    )


def plan_assault(before: PlanBuilder, source: str, target: str, style: AttackStyle) -> PlanBuilder:
    """Adds an attack and its supporting orders. Returns `before` if `style.min_chance` cannot be reached."""
    draft, target_province = before.copy(), before.forecast.provinces[target]
    if not _ensure_transport(draft, source, target):
        return before
    defenders = target_province.soldiers + (0 if target_province.owner is None else style.expected_reinforcements)
    if style.gathers:
        _gather_soldiers(draft, source)
    if defenders > 2:
        _equip_assault(draft, source, target, style)
    net_modifier = draft.get_net_modifier(source, target)
    required_count = find_min_column(defenders, net_modifier, style.target_chance)
    while draft.orders_left > 1 and draft.count_spare(source) < required_count:
        if not draft.recruit(source, ALL_SOLDIERS if style.sends_all else required_count - draft.count_spare(source)):
            break
    column = draft.count_spare(source) if style.sends_all else min(required_count, draft.count_spare(source))
    if not column or estimate_assault(column, defenders, net_modifier).chance < style.min_chance:
        return before
    sent = style.sends_all and draft.add(Attack(source, target, ALL_SOLDIERS))
    return draft if sent or draft.add(Attack(source, target, min(required_count, column))) else before


def _ensure_transport(draft: PlanBuilder, source: str, target: str) -> bool:
    if draft.has_transport(source, target):
        return True
    if draft.forecast.geography.is_sea_lane(source, target):
        return draft.add(Buy(source, "ship"))
    return buy_with_scientist(draft, source, "plane")


def _gather_soldiers(draft: PlanBuilder, source: str) -> None:
    own_neighbors = [id_ for id_ in draft.forecast.neighbors[source] if id_ in draft.empire.provinces]
    largest = max(own_neighbors, key=draft.count_spare, default=None)
    if largest and draft.orders_left > 1 and draft.count_spare(largest) > 1 and not draft.is_fully_committed(largest):
        draft.add(Move(largest, source, draft.count_spare(largest)))


def _equip_assault(draft: PlanBuilder, source: str, target: str, style: AttackStyle) -> None:
    # One order is kept for the attack and, if `source` has no spare soldier, one for recruits.
    reserved_order_count = 1 if draft.count_spare(source) else 2
    if style.sabotages and draft.orders_left > reserved_order_count:
        draft.add(Spy(target))
    for asset in style.assets:
        is_useful = not draft.count_free(source, asset) and (
            asset != "rocket" or draft.forecast.provinces[target].assets
        )
        if is_useful and draft.orders_left > reserved_order_count:
            draft.add(Buy(source, asset))


def buy_with_scientist(draft: PlanBuilder, province: str, asset: Asset) -> bool:
    """Buys `asset`, first recruiting a scientist if the empire has none. Returns whether it was bought."""
    if not draft.count_free_in_empire("scientist"):
        scientist, price = draft.forecast.terms.prices["scientist"], draft.forecast.terms.prices[asset]
        if draft.money < scientist.money + price.money or draft.energy < scientist.energy + price.energy:
            return False
        draft.add(Build(max(draft.empire.provinces, key=draft.empire.rival_distances.__getitem__), "scientist"))
    return draft.add(Buy(province, asset))


def add_attack(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    if not draft.empire.fronts:
        return draft
    sample = rng.choices(draft.empire.fronts, k=rng.choice((1, 2, 3)))
    source, target = max(sample, key=lambda front: score_assault(draft, *front))
    return plan_assault(draft, source, target, choose_random_style(draft, rng))


def score_assault(draft: PlanBuilder, source: str, target: str) -> float:
    """Returns a heuristic value of the assault, in soldiers."""
    target_province = draft.forecast.provinces[target]
    lacks_ship = draft.forecast.geography.is_sea_lane(source, target) and not draft.has_transport(source, target)
    penalty = 10 * draft.is_attacking(target) + 6 * lacks_ship
    return (
        min(draft.count_spare(source) - target_province.soldiers, 6)
        + target_province.money / 4
        + 2 * (target_province.owner is not None)
        - penalty
    )


def add_air_attack(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Adds an attack by plane on a province within ATTACK_REACH."""
    source = max(
        rng.choices(list(draft.empire.provinces), k=3),
        key=lambda id_: (draft.count_free(id_, "plane"), draft.count_spare(id_)),
    )
    if not draft.count_free(source, "plane") and not draft.count_affordable("plane"):
        return draft
    forecast, targets = draft.forecast, draft.empire.targets
    if not (in_reach := [id_ for id_ in forecast.geography.find_within(source, ATTACK_REACH) if id_ in targets]):
        return draft
    capitals = [general.capital for general in forecast.state.generals]
    target = max(rng.choices(in_reach, k=3), key=lambda id_: score_assault(draft, source, id_) + 8 * (id_ in capitals))
    armed = draft.copy()
    if not armed.count_free(source, "plane") and not buy_with_scientist(armed, source, "plane"):
        return draft
    attacking = plan_assault(armed, source, target, choose_random_style(draft, rng))
    return draft if attacking is armed else attacking


def add_recruits(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Recruits soldiers at a front, or at the source of a drafted attack."""
    attack_sources = [order.source for order in draft.orders if order.type == "attack"]
    fronts = draft.empire.rival_fronts if draft.empire.rival_fronts and rng.random() < 0.8 else draft.empire.fronts
    if attack_sources and rng.random() < 0.5:
        draft.recruit(rng.choice(attack_sources))
    elif fronts:
        draft.recruit(rng.choice(fronts)[0])
    return draft


def add_move(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    source = max(rng.choices(list(draft.empire.provinces), k=3), key=draft.count_spare)
    own_neighbors = [id_ for id_ in draft.forecast.neighbors[source] if id_ in draft.empire.provinces]
    if own_neighbors and (spare := draft.count_spare(source)):
        target = min(rng.choices(own_neighbors, k=2), key=draft.empire.rival_distances.__getitem__)
        draft.add(Move(source, target, spare if rng.random() < 0.75 else rng.randint(1, spare)))
    return draft


def add_attack_support(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    """Adds a sabotage or an asset purchase to a drafted attack."""
    if assaults := [order for order in draft.orders if order.type == "attack"]:
        order = rng.choice(assaults)
        assets: tuple[Asset, ...] = ("drone", "drone", "tank", "tank", "satellite_offensive", "rocket")
        if not (rng.random() < 0.5 and draft.add(Spy(order.target))):
            draft.add(Buy(order.source, rng.choice(assets)))
    return draft


def add_satellite(draft: PlanBuilder, rng: Random) -> PlanBuilder:
    if draft.empire.rival_fronts:
        province = max(rng.choices(draft.empire.rival_fronts, k=2), key=lambda front: draft.count_spare(front[0]))[0]
        buy_with_scientist(draft, province, "satellite_defensive" if rng.random() < 0.7 else "satellite_offensive")
    return draft
