"""Building links over water."""

from collections.abc import Iterator
from math import hypot

from conquest.core.errors import RequestError
from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.map_data import Crossing, Link
from conquest.games.nations.orders import LandOrder, PairOrder
from conquest.games.nations.rules.order_handler import (
    OrderHandler,
    Quote,
    get_purse_index,
    list_held_lands,
    make_land_candidates,
    require,
    require_phase,
)
from conquest.games.nations.state import GameState


def quote_port(state: GameState, nation: int, order: PairOrder) -> Quote:
    purse = min(get_purse_index(state, order.territory), get_purse_index(state, order.other))
    require(order.other not in state.map[order.territory].links, "already_linked", "They are linked already.")
    kind = _find_crossing(state, order).kind
    return Quote(costs.PORTS[kind], f"A {kind} crossing. Each end that was not a port earns 1 a turn", purse)


def build_port(state: GameState, nation: int, order: PairOrder) -> None:
    first, other, kind = _find_crossing(state, order)
    _add_link(state, Link(first, other, "river" if kind == "river" else "strait"))
    state.log_event("port", nation, place=order.territory, detail=state.map[order.other].name)


def quote_ocean_port(state: GameState, nation: int, order: LandOrder) -> Quote:
    require_phase(state, 2, "An ocean port")
    purse = get_purse_index(state, order.territory)
    far_end = state.map.anchors[_find_ocean_route(state, order.territory).other]
    return Quote(costs.PORTS["ocean"], f"An ocean link to {state.map[far_end].name}", purse)


def build_ocean_port(state: GameState, nation: int, order: LandOrder) -> None:
    route = _find_ocean_route(state, order.territory)
    _add_link(state, route)
    state.log_event("ocean_port", nation, place=order.territory, detail=state.map[state.map.anchors[route.other]].name)


def _find_crossing(state: GameState, order: PairOrder) -> Crossing:
    anchors, ends = state.map.anchors, {order.territory, order.other}
    crossings = [
        candidate
        for candidate in state.map_data.crossings
        if anchors[candidate.one] in ends and anchors[candidate.other] in ends
    ]
    crossings = [candidate for candidate in crossings if anchors[candidate.one] != anchors[candidate.other]]
    require(crossings, "no_crossing", "No river, lake or narrow sea lies between them.")
    return min(crossings, key=lambda crossing: costs.PORTS[crossing.kind])


def _find_ocean_route(state: GameState, land: int) -> Link:
    """To the nearest port on the same sea that it has no link to yet."""
    cells, territory, width = state.map_data.cells, state.map[land], state.map_data.width

    def get_length(route: Link) -> float:
        dx = abs(cells[route.one].x - cells[route.other].x)
        return hypot(min(dx, width - dx), cells[route.one].y - cells[route.other].y)

    routes = [
        Link(shore, port_cell, "ocean")
        for shore in territory.cells
        if (basin := cells[shore].basin)
        for port_cell in state.map.port_cells_by_basin[basin]
        if (port := state.map.anchors[port_cell]) != land and port not in territory.links
    ]
    if not routes:
        raise RequestError("no_sea_route", f"{territory.name} has no shore with a port to sail to.")
    return min(routes, key=get_length)


def _add_link(state: GameState, link: Link) -> None:
    state.built_links.append(link)
    state.invalidate_map()


def _list_port_orders(state: GameState, nation: int) -> Iterator[PairOrder]:
    anchors, lands = state.map.anchors, set(list_held_lands(state))
    ends = {(anchors[crossing.one], anchors[crossing.other]) for crossing in state.map_data.crossings}
    pairs = sorted({(min(pair), max(pair)) for pair in ends if lands.issuperset(pair)})
    return (PairOrder(type="port", territory=first, other=other) for first, other in pairs)


PORT = OrderHandler(quote_port, build_port, _list_port_orders)
OCEAN_PORT = OrderHandler(
    quote_ocean_port, build_ocean_port, make_land_candidates("ocean_port", lambda state, nation: state.phase > 1)
)
