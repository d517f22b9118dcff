"""Selects one effective order per Force, including the Fortify orders added by Halt or by default."""

from collections import defaultdict

from conquest.games.realms.definitions.pieces import get_force_realm
from conquest.games.realms.events import DuplicatesResolved, FortifiedByDefault
from conquest.games.realms.orders import ForceOrder, ForceStays
from conquest.games.realms.rules.resolution.context import Resolution

ORDER_CLASSES = {"disband": 0, "attack": 1, "fortify": 1, "move": 2, "invade": 2, "support": 2, "investigate": 2}


def choose_orders(resolution: Resolution) -> None:
    state = resolution.state
    orders_by_force: defaultdict[str, list[ForceOrder]] = defaultdict(list)
    for realm in state.realms:
        for order in realm.force_orders:
            orders_by_force[order.force].append(order)
    realms_with_orders = {get_force_realm(force) for force in orders_by_force}
    realms_without_orders = {force.realm for force in state.forces.values()} - realms_with_orders
    resolution.events += [FortifiedByDefault(realm=number) for number in sorted(realms_without_orders)]
    for name in sorted(state.forces):
        if name in resolution.halted or state.forces[name].realm in realms_without_orders:
            orders_by_force[name].append(ForceStays(type="fortify", force=name))
        if orders := orders_by_force[name]:
            resolution.orders[name] = (
                orders[0] if len(set(orders)) == 1 else _resolve_duplicates(resolution, set(orders))
            )


def _resolve_duplicates(resolution: Resolution, orders: set[ForceOrder]) -> ForceOrder:
    ranked = sorted(orders, key=lambda order: (ORDER_CLASSES[order.type], repr(order)))
    earliest = [order for order in ranked if ORDER_CLASSES[order.type] == ORDER_CLASSES[ranked[0].type]]
    outranked = ranked[len(earliest) :]
    counted_index = resolution.dice.pick(f"order:{ranked[0].force}", len(earliest)) if len(earliest) > 1 else 0
    counted = earliest.pop(counted_index)
    resolution.events.append(DuplicatesResolved(counted=counted, outranked=outranked, undrawn=earliest))
    return counted
