"""A national border grows by one territory a turn, while its nation holds the whole of it."""

from collections.abc import Iterator

from conquest.games.nations.definitions import costs
from conquest.games.nations.orders import LandOrder
from conquest.games.nations.rules.order_handler import OrderHandler, Quote, get_purse_index, require
from conquest.games.nations.state import GameState


def quote_extend(state: GameState, nation: int, order: LandOrder) -> Quote:
    land = order.territory
    border = require_whole_border(state, nation)
    purse = get_purse_index(state, land)
    require(land not in border, "in_border", "It is inside your border already.")
    require_open_to_extension(state, nation, land)
    link_kinds = {kind for other, kind in state.map[land].links.items() if other in border} - {"ocean"}
    require(link_kinds, "not_linked", "A border grows only into land that it is linked to, and never over an ocean.")
    if link_kinds == {"strait"}:
        return Quote(costs.REDRAW_FOREIGN, "Over a strait", purse)
    return quote_redraw(state, nation, land)


def extend_border(state: GameState, nation: int, order: LandOrder) -> None:
    state.turn.redrew_border = True
    previous_owner = state.borders.get(order.territory)
    state.borders[order.territory] = nation
    state.log_event("extended" if previous_owner is None else "pushed_back", nation, previous_owner, order.territory)


def quote_retract(state: GameState, nation: int, order: LandOrder) -> Quote:
    land, border = order.territory, state.get_border(nation)
    purse = get_purse_index(state, land)
    require(land in border, "not_in_border", "It is not inside your border.")
    require(state.capitals.get(land) != nation, "own_capital", "Your capital stays inside your border.")
    component_count = len(state.map.find_components(border - {land}))
    require(
        0 < component_count <= len(state.map.find_components(border)),
        "breaks_border",
        "That would break your border apart.",
    )
    return Quote(costs.RETRACT, "It leaves your border, and you keep it", purse)


def retract_border(state: GameState, nation: int, order: LandOrder) -> None:
    del state.borders[order.territory]
    state.log_event("retracted", nation, place=order.territory)


def require_whole_border(state: GameState, nation: int) -> set[int]:
    require(not state.turn.redrew_border, "once_a_turn", "You may extend, split or merge only once a turn.")
    border, team = state.get_border(nation), state.get_team(nation)
    is_intact = border and all(state.holders.get(land) in team for land in border)
    require(is_intact, "border_broken", "You must hold the whole of your border first.")
    return border


def require_open_to_extension(state: GameState, nation: int, land: int) -> None:
    require(land not in state.nations[nation].fresh, "newly_held", "You must have held it since your last turn ended.")
    require(state.capitals.get(land, nation) == nation, "foreign_capital", "A border never takes in another's capital.")
    if (owner := state.borders.get(land)) is not None:
        occupied = owner in state.list_occupied(*state.get_team(nation))
        require(occupied, "foreign_border", "You can push back only the border of a nation that you occupy.")
        require(len(state.get_border(owner)) > 1, "last_of_border", "A border never loses its last territory.")


def quote_redraw(state: GameState, nation: int, land: int) -> Quote:
    purse = get_purse_index(state, land)
    if state.map[land].continent != state.get_origin(nation):
        return Quote(costs.REDRAW_FOREIGN, "Off the continent where you began", purse)
    return Quote(costs.REDRAW, "Once a turn", purse)


def _list_extend_orders(state: GameState, nation: int) -> Iterator[LandOrder]:
    return (
        LandOrder(type="extend", territory=land) for land in sorted(state.map.get_adjacent(state.get_border(nation)))
    )


def _list_retract_orders(state: GameState, nation: int) -> Iterator[LandOrder]:
    return (LandOrder(type="retract", territory=land) for land in sorted(state.get_border(nation)))


EXTEND = OrderHandler(quote_extend, extend_border, _list_extend_orders)
RETRACT = OrderHandler(quote_retract, retract_border, _list_retract_orders)
