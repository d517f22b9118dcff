"""The price of taking a territory. The price of its forts replaces the price of its land."""

from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.costs import Column, PriceRow, ceil_divide
from conquest.games.nations.rules.cost_columns import build_quote, get_cost_column, is_earth_column, is_moon_column
from conquest.games.nations.rules.order_handler import Quote
from conquest.games.nations.state import GameState


def get_take_price(state: GameState, nation: int, target: int, sources: list[int]) -> Quote:
    """`sources` are the paying section's territories that are linked to the target."""
    column, fort_count = get_cost_column(state, nation, target), state.forts.get(target, 0)
    if target in state.capitals:
        return _get_capital_price(state, nation, target, column)
    holder, capitals = state.holders.get(target), _list_adjacent_capitals(state, nation, target, sources)
    if fort_count:
        row = costs.ALIEN_FORT if holder == state.aliens else _get_fort_row(state, nation, target, column, capitals)
        return build_quote(row, column, fort_count)
    if holder == state.aliens:
        return build_quote(costs.ALIEN_LAND_NEAR if capitals and is_earth_column(column) else costs.ALIEN_LAND, column)
    if capitals:
        return build_quote(costs.BESIDE_CAPITAL, column)
    return build_quote(costs.EMPTY_LAND if holder is None else costs.HELD_LAND, column)


def get_wear_down_price(state: GameState, nation: int, target: int, sources: list[int]) -> Quote:
    column = get_cost_column(state, nation, target)
    if state.holders.get(target) == state.aliens:
        return build_quote(costs.ALIEN_FORT_WORN, column)
    if target in state.secondary and not is_moon_column(column):
        return build_quote(costs.SECONDARY_FORT, column)
    capitals = _list_adjacent_capitals(state, nation, target, sources)
    return build_quote(_get_fort_row(state, nation, target, column, capitals), column)


def is_working_secondary(state: GameState, land: int) -> bool:
    return land in state.secondary and state.capitals[land] == state.holders.get(land)


def _list_adjacent_capitals(state: GameState, nation: int, target: int, sources: list[int]) -> list[int]:
    if nation == state.aliens:
        return []
    return [land for land in sources if land in state.capitals and state.map[target].links[land] == "land"]


def _get_fort_row(state: GameState, nation: int, target: int, column: Column, capitals: list[int]) -> PriceRow:
    team, border = state.get_team(nation), state.borders.get(target)
    is_beside_own_capital = any(state.capitals[land] in team or state.map[land].lunar for land in capitals)
    if border is not None and not is_moon_column(column):
        if border in team:
            return costs.NEAR_OWN_BORDER if capitals else costs.FORT_OWN_BORDER
        if state.holders.get(target) in state.get_team(border):
            if any(state.borders.get(land) == border for land in capitals):
                return costs.FORT_FROM_WITHIN
            return costs.NEAR_THEIR_BORDER if is_beside_own_capital else costs.FORT_THEIR_BORDER
    return costs.NEAR_FORT if is_beside_own_capital else costs.FORT


def _get_capital_price(state: GameState, nation: int, target: int, column: Column) -> Quote:
    if state.holders.get(target) != state.capitals[target]:
        return _get_seized_capital_price(state, nation, target, column)
    if target in state.secondary and not is_moon_column(column):
        return _get_secondary_capital_price(state, nation, target, column)
    return _get_full_capital_price(state, target, column)


def _get_seized_capital_price(state: GameState, nation: int, target: int, column: Column) -> Quote:
    """The greater of the capital's price and that of its forts."""
    base_row = costs.ALIEN_CAPITAL if state.holders.get(target) == state.aliens else costs.SEIZED
    fort_row = costs.RETAKEN_FORT if state.capitals[target] == nation else costs.SEIZED_FORT
    return max(build_quote(base_row, column), build_quote(fort_row, column, state.forts.get(target, 0)))


def _get_secondary_capital_price(state: GameState, nation: int, target: int, column: Column) -> Quote:
    """The sum of the capital's price and that of its forts."""
    base_quote = build_quote(costs.SECONDARY, column)
    if not (fort_count := state.forts.get(target, 0)):
        return base_quote
    fort_row = costs.SECONDARY_FORT if column == "alien" else _get_fort_row(state, nation, target, column, capitals=[])
    fort_price = build_quote(fort_row, column, fort_count).price
    return Quote(base_quote.price + fort_price, f"{base_quote.description}, plus {fort_price} for its forts")


def _get_full_capital_price(state: GameState, target: int, column: Column) -> Quote:
    """The greatest of the capital's price, a tenth of its nation's size, and the price of its forts."""
    owner = state.capitals[target]
    is_on_earth = not state.map[target].lunar and not is_moon_column(column)
    is_six_pointed = is_on_earth and state.nations[owner].discoverer
    quote = build_quote(costs.SIX_POINTED if is_six_pointed else costs.CAPITAL, column)
    if is_on_earth and column != "alien":
        size = state.count_earth_lands(owner)
        if (size_price := ceil_divide(size, costs.TERRITORIES_PER_CAPITAL_POINT)) > quote.price:
            quote = Quote(size_price, f"The capital of {size} territories")
    return max(quote, build_quote(costs.CAPITAL_FORT, column, state.forts.get(target, 0)))
