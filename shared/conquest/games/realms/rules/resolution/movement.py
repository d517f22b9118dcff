"""Step 5: moves and invasions. Entry is checked for all Forces before any Force moves."""

from collections import defaultdict

from conquest.games.realms.events import EntryBid, EntryContested, ForceBlocked, VoidReason
from conquest.games.realms.orders import ForceMoves, ForceOrder, ForceStrikes, ForceSupports
from conquest.games.realms.rules.resolution.context import Resolution

Entry = ForceMoves | ForceStrikes


def resolve_movement(resolution: Resolution) -> None:
    entries = [order for order in resolution.orders.values() if isinstance(order, Entry) and order.type != "attack"]
    allowed = {order.force: order for order in entries if _check_entry(resolution, order)}
    bids: defaultdict[str, defaultdict[int, list[ForceOrder]]] = defaultdict(lambda: defaultdict(list))
    for entry in allowed.values():
        bids[entry.target][resolution.get_order_realm(entry)].append(entry)
    for support in [order for order in resolution.orders.values() if isinstance(order, ForceSupports)]:
        if reason := _get_void_reason(resolution, support, allowed.get(support.leader)):
            resolution.cancel_order(support, reason)
        else:
            invasion = allowed[support.leader]
            bids[invasion.target][resolution.get_order_realm(invasion)].append(support)
    for territory in sorted(bids):
        _resolve_entry(resolution, territory, bids[territory])


def can_move_into(resolution: Resolution, realm: int, territory: str) -> bool:
    state = resolution.state
    owner = state.lands[territory].owner
    if owner == realm or resolution.get_strength(territory).total <= 0:
        return True
    present = (state.forces[force].realm for force in state.list_forces_in(territory))
    return state.is_allied(realm, owner) and not any(state.is_hostile(realm, other) for other in present)


def _check_entry(resolution: Resolution, order: Entry) -> bool:
    # An Invade of allied land was voided in step 4, so the remaining Invades follow the entry rule of a Move.
    for step in order.path if isinstance(order, ForceMoves) else (order.target,):
        if not can_move_into(resolution, resolution.get_order_realm(order), step):
            owner, strength = resolution.state.lands[step].owner, resolution.get_strength(step).total
            resolution.events.append(ForceBlocked(order=order, at=step, owner=owner, strength=strength))
            return False
    return True


def _is_invasion(resolution: Resolution, order: ForceOrder) -> bool:
    """An Invade of the Realm's own land counts as a Move unless the Strength there is 0 or less."""
    return order.type == "invade" and resolution.get_strength(order.target).total <= 0


def _get_void_reason(resolution: Resolution, support: ForceSupports, invasion: Entry | None) -> VoidReason | None:
    state = resolution.state
    if invasion is None or not _is_invasion(resolution, invasion):
        leader_order = resolution.orders.get(support.leader)
        was_blocked = invasion is None and leader_order is not None and leader_order.type == "invade"
        return "invasion_barred" if was_blocked else "no_invasion"
    if invasion.target not in resolution.adjacency[state.forces[support.force].at]:
        return "out_of_reach"
    changes_hands = state.lands[invasion.target].owner != resolution.get_order_realm(invasion)
    return "allied_land" if changes_hands and resolution.is_allied_land(support, invasion.target) else None


def _resolve_entry(resolution: Resolution, territory: str, orders: dict[int, list[ForceOrder]]) -> None:
    state = resolution.state
    totals = {realm: sum(state.forces[order.force].invasion_strength for order in orders[realm]) for realm in orders}
    rallies = {realm: resolution.rallies[territory, realm] for realm in orders}
    totals = {realm: total + rallies[realm] for realm, total in totals.items()}
    bids = []
    for realm, total in sorted(totals.items()):
        enters = all(total > totals[rival] for rival in totals if state.is_hostile(realm, rival))
        bids.append(
            EntryBid(realm=realm, total=total, orders=orders[realm], enters=enters, rallies=rallies[realm] or None)
        )
        if not enters:
            continue
        for order in orders[realm]:
            if order.type != "support":
                state.forces[order.force] = state.forces[order.force].copy_with(at=territory)
            if _is_invasion(resolution, order):
                resolution.invasions.setdefault(territory, {})[realm] = total
    resolution.events.append(EntryContested(territory=territory, bids=bids))
