"""Step 4: Strength is computed once, before movement. Pillage is an Attack, so it is also resolved here."""

from collections import defaultdict

from conquest.games.realms.definitions.pieces import NO_RESOURCES
from conquest.games.realms.events import LandPillaged, StrengthComputed
from conquest.games.realms.orders import ForceMoves, ForceOrder, ForceStrikes
from conquest.games.realms.rules.resolution.context import Resolution


def compute_strengths(resolution: Resolution) -> None:
    state, counts = resolution.state, resolution.strength_counts
    affected = set(counts)
    orders_by_territory: defaultdict[str, list[ForceOrder]] = defaultdict(list)
    for order in list(resolution.orders.values()):
        if isinstance(order, ForceStrikes) and resolution.is_allied_land(order, order.target):
            resolution.cancel_order(order, "allied_land")
        elif isinstance(order, ForceStrikes):
            affected.add(order.target)
            if order.type == "attack":
                counts[order.target]["attacks"] += 1
                orders_by_territory[order.target].append(order)
        elif isinstance(order, ForceMoves):
            affected.update(order.path)
        elif order.type == "fortify":
            counts[state.forces[order.force].at]["fortifies"] += 1
            orders_by_territory[state.forces[order.force].at].append(order)
    _count_garrisons(resolution)
    for territory in sorted(affected):
        orders = orders_by_territory[territory]
        resolution.events.append(
            StrengthComputed(territory=territory, reckoning=resolution.get_strength(territory), orders=orders)
        )
        _resolve_pillage(resolution, territory, orders)


def _count_garrisons(resolution: Resolution) -> None:
    for force in resolution.state.forces.values():
        resolution.strength_counts[force.at]["forces"] += 1
    for territory, land in resolution.state.lands.items():
        if land.strongholds:
            resolution.strength_counts[territory]["strongholds"] = land.strongholds


def _resolve_pillage(resolution: Resolution, territory: str, orders: list[ForceOrder]) -> None:
    state = resolution.state
    attackers = (state.forces[order.force] for order in orders if order.type == "attack")
    realms = sorted({force.realm for force in attackers if force.at == territory})
    if not realms:
        return
    land = state.lands[territory]
    share = land.output.divide_by(len(realms))
    for realm in realms:
        state.credit_treasury(realm, share)
    state.update_land(territory, output=NO_RESOURCES, improvement=None, gateway=False, pillaged=True)
    resolution.events.append(
        LandPillaged(
            territory=territory, realms=realms, share=share, improvement=land.improvement, gateway=land.gateway
        )
    )
