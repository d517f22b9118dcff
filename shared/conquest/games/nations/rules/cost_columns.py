"""Which column of the cost table a nation pays in."""

from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.costs import Column, PriceRow
from conquest.games.nations.rules.order_handler import Quote
from conquest.games.nations.state import GameState

COLUMN_SUFFIXES: dict[Column, str] = {
    "home": "",
    "foreign": ", at the foreign price",
    "moon": ", at the Moon's price",
    "station": ", at the Moon's price with a station",
    "alien": "",
}


def get_cost_column(state: GameState, nation: int, land: int) -> Column:
    if nation == state.aliens:
        return "alien"
    nation_state, lunar = state.nations[nation], state.map[land].lunar
    if lunar and nation_state.exiled:
        return "foreign"
    if lunar or nation_state.capital in state.map.moon:
        return "station" if state.has_station(nation) else "moon"
    return "home" if get_price_continent(state, land) in state.get_homes(nation) else "foreign"


def get_price_continent(state: GameState, land: int) -> str:
    """Land inside a border counts as lying where that border's nation began."""
    return state.get_origin(state.borders[land]) if land in state.borders else state.map[land].continent


def is_earth_column(column: Column) -> bool:
    """Whether borders, six points and a nation's size count towards the price."""
    return column in ("home", "foreign")


def is_moon_column(column: Column) -> bool:
    return column in ("moon", "station")


def build_quote(row: PriceRow, column: Column, count: int = 1) -> Quote:
    unit_price, description = row.get_price(column), row.name
    if unit_price != row.home:
        description += COLUMN_SUFFIXES[column]
    if count > 1:
        description += f": {count} × {unit_price}"
    return Quote(unit_price * count, description)


def assign_purse(state: GameState, nation: int, land: int, purse: int, quote: Quote) -> Quote:
    """Sets the quote's `purse`. A colony that is cut off, or has a secondary capital and no fort, pays 150%."""
    if state.map[land].lunar and nation != state.aliens and (purse > 0 or _is_colony_unsettled(state, nation)):
        description = f"{quote.description}, and half as much again for a stranded colony"
        return Quote(costs.ceil_percent(quote.price, costs.STRANDED_PERCENT), description, purse)
    return Quote(quote.price, quote.description, purse)


def _is_colony_unsettled(state: GameState, nation: int) -> bool:
    moon = state.map.moon
    has_secondary = any(state.capitals[land] == nation for land in state.secondary & moon)
    return has_secondary and not any(state.holders.get(land) == nation for land in moon.intersection(state.forts))
