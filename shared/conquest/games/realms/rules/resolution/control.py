"""Steps 6 and 7: invaders take control, and hostile Forces in the claimed territories are destroyed."""

from conquest.games.realms.definitions.geography import CROWN
from conquest.games.realms.definitions.pieces import get_force_number
from conquest.games.realms.events import ClaimTied, ForceDestroyed, LandClaimed, TreasureFound
from conquest.games.realms.rules.resolution.context import Resolution

TREASURE_INVASION_STRENGTH = 2


def claim_land(resolution: Resolution) -> None:
    state = resolution.state
    for territory, totals in resolution.invasions.items():
        strongest = [realm for realm, total in totals.items() if total == max(totals.values())]
        if len(strongest) > 1:
            resolution.events.append(ClaimTied(territory=territory, realms=strongest))
            continue
        land, [realm] = state.lands[territory], strongest
        state.update_land(territory, owner=realm)
        resolution.events.append(
            LandClaimed(territory=territory, realm=realm, loser=land.owner, strongholds=land.strongholds)
        )
        if territory == CROWN and state.treasure:
            _award_treasure(resolution, realm)


def destroy_forces(resolution: Resolution) -> None:
    state = resolution.state
    for claim in [event for event in resolution.events if isinstance(event, LandClaimed)]:
        for force in sorted(state.list_forces_in(claim.territory)):
            if state.is_hostile(claim.realm, state.forces[force].realm):
                del state.forces[force]
                resolution.events.append(ForceDestroyed(force=force, territory=claim.territory, by=claim.realm))


def _award_treasure(resolution: Resolution, realm: int) -> None:
    state = resolution.state
    invasions = (order for order in resolution.orders.values() if order.type == "invade" and order.target == CROWN)
    finder = min(
        (order.force for order in invasions if resolution.get_order_realm(order) == realm), key=get_force_number
    )
    state.forces[finder] = state.forces[finder].copy_with(invasion_strength=TREASURE_INVASION_STRENGTH)
    state.treasure = False
    resolution.events.append(TreasureFound(force=finder))
