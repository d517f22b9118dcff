"""Building forts, each at twice the price of the last, and dismantling them."""

from collections.abc import Iterator

from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.costs import Column, PriceRow
from conquest.games.nations.orders import LandOrder
from conquest.games.nations.rules.cost_columns import assign_purse, build_quote, get_cost_column, is_earth_column
from conquest.games.nations.rules.order_handler import (
    OrderHandler,
    Quote,
    get_purse_index,
    get_territory,
    make_land_candidates,
    require,
)
from conquest.games.nations.state import GameState


def quote_fort(state: GameState, nation: int, order: LandOrder) -> Quote:
    land = order.territory
    capacity, fort_count = get_territory(state, land).fort_capacity, state.forts.get(land, 0)
    is_team_land = state.holders.get(land) in state.get_team(nation)
    is_for_friend = not is_team_land and land in _get_reachable_friendly_lands(state, nation)
    purse = 0 if is_for_friend else get_purse_index(state, land)
    require(fort_count < capacity, "no_room", "There is no room for another fort there.")
    column = get_cost_column(state, nation, land)
    first_price, description, _ = build_quote(_get_price_row(state, nation, land, column), column)
    if fort_count:
        description += f": {first_price}, doubled for each of the {fort_count} standing"
    return assign_purse(state, nation, land, purse, Quote(first_price * 2**fort_count, description))


def build_fort(state: GameState, nation: int, order: LandOrder) -> None:
    land = order.territory
    state.forts[land] = state.forts.get(land, 0) + 1
    holder = state.holders[land]
    state.log_event("fortified", nation, None if holder == nation else holder, land, state.forts[land])


def quote_dismantle(state: GameState, nation: int, order: LandOrder) -> Quote:
    purse = get_purse_index(state, order.territory)
    require(order.territory in state.forts, "no_fort", "No fort stands there.")
    return Quote(description="Nothing is refunded", purse=purse)


def dismantle_fort(state: GameState, nation: int, order: LandOrder) -> None:
    state.forts[order.territory] -= 1
    if not state.forts[order.territory]:
        del state.forts[order.territory]
    state.log_event("dismantled", nation, place=order.territory)


def _get_price_row(state: GameState, nation: int, land: int, column: Column) -> PriceRow:
    owner = state.capitals.get(land)
    if owner is not None and owner != state.holders[land]:
        return costs.FORTIFY_SEIZED
    if owner is not None and land not in state.secondary:
        return costs.FORTIFY_CAPITAL
    in_border = state.borders.get(land) in state.get_team(nation) and is_earth_column(column)
    return costs.BUILD_IN_BORDER if in_border else costs.BUILD_FORT


def _get_reachable_friendly_lands(state: GameState, nation: int) -> set[int]:
    """The lands of `nation`'s master or subjects that are connected to its main section through friendly land."""
    others = state.get_lands(*set(state.list_friends(nation)).difference(state.get_team(nation)))
    main = state.turn.purses[0].lands
    return others & set[int]().union(
        *(component for component in state.map.find_components(main | others) if component & main)
    )


def _list_fort_orders(state: GameState, nation: int) -> Iterator[LandOrder]:
    yield from make_land_candidates("fort")(state, nation)
    yield from (LandOrder(type="fort", territory=land) for land in sorted(_get_reachable_friendly_lands(state, nation)))


FORT = OrderHandler(quote_fort, build_fort, _list_fort_orders)
DISMANTLE = OrderHandler(quote_dismantle, dismantle_fort, make_land_candidates("dismantle"))
