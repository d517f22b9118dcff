"""Step 2: territories are ceded."""

from conquest.games.realms.events import LandCeded
from conquest.games.realms.orders import CedeLand
from conquest.games.realms.rules.resolution.context import Resolution


def cede_land(resolution: Resolution) -> None:
    state = resolution.state
    for realm, order in resolution.list_sealed_orders(CedeLand):
        fizzled = not state.realms[order.to].is_playing
        if not fizzled:
            state.update_land(order.territory, owner=order.to)
        resolution.events.append(LandCeded(realm=realm, order=order, fizzled=fizzled))
