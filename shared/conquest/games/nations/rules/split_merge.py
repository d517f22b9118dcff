"""Splitting and merging the territories inside a border, in place of the turn's extension."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from conquest.games.nations.definitions.geography import find_connected_components, get_fort_capacity
from conquest.games.nations.definitions.map_data import MAX_CELL_COUNT
from conquest.games.nations.orders import PairOrder, SplitOrder
from conquest.games.nations.rules import borders
from conquest.games.nations.rules.order_handler import OrderHandler, Quote, get_purse_index, require
from conquest.games.nations.state import GameState


def quote_split(state: GameState, nation: int, order: SplitOrder) -> Quote:
    land, leaving = order.territory, set(order.cells)
    _require_in_border(state, nation, land)
    cells = set(state.map[land].cells)
    require(leaving <= cells - {land}, "not_its_cells", "Name some of its cells, but not the one it is named for.")
    halves = (leaving, cells - leaving)
    connected = all(len(find_connected_components(half, state.map.adjacent_cells.__getitem__)) == 1 for half in halves)
    require(connected, "not_connected", "Each half must be in one piece.")
    require(state.forts.get(land, 0) <= get_fort_capacity(cells - leaving), "no_room", "Its forts would have no room.")
    return borders.quote_redraw(state, nation, land)


def split_territory(state: GameState, nation: int, order: SplitOrder) -> None:
    new = min(order.cells)
    _reassign_cells(state, order.cells, new)
    state.holders[new], state.borders[new] = state.holders[order.territory], nation
    state.turn.purses[get_purse_index(state, order.territory)].lands.add(new)
    if order.territory in state.turn.reunited:
        state.turn.reunited.add(new)
    state.log_event("split", nation, place=order.territory, detail=state.map[new].name)


def quote_merge(state: GameState, nation: int, order: PairOrder) -> Quote:
    land, other = order.territory, order.other
    _require_in_border(state, nation, land)
    get_purse_index(state, other)
    first, second = state.map[land], state.map[other]
    touching = first.links.get(other) == "land" and first.continent == second.continent
    require(touching, "not_linked", "They must touch by land, on one continent.")
    require(state.holders[land] == state.holders[other], "two_holders", "One nation must hold both.")
    if state.borders.get(other) != nation:
        borders.require_open_to_extension(state, nation, other)
    cells, both = first.cells + second.cells, {land, other}
    require(len(cells) <= MAX_CELL_COUNT, "too_large", f"A territory has at most {MAX_CELL_COUNT} cells.")
    forts = sum(state.forts.get(member, 0) for member in both)
    has_duplicate = any(both.issubset(built) for built in (state.silos, state.spaceports, state.capitals))
    require(
        forts <= get_fort_capacity(cells) and not has_duplicate,
        "no_room",
        "There would be no room for all that stands in them.",
    )
    return borders.quote_redraw(state, nation, land)


def merge_territories(state: GameState, nation: int, order: PairOrder) -> None:
    target, source = (order.other, order.territory) if order.other in state.capitals else (order.territory, order.other)
    state.log_event("merged", nation, place=target, detail=state.map[source].name)
    _reassign_cells(state, state.map[source].cells, target)
    state.borders[target] = nation
    state.borders.pop(source, None)
    del state.holders[source]
    if source in state.forts:
        state.forts[target] = state.forts.get(target, 0) + state.forts.pop(source)
    state.silos = [target if land == source else land for land in state.silos]
    state.spaceports = {target if land == source else land for land in state.spaceports}
    turn = state.turn
    turn.fired = [f"silo {target}" if launcher == f"silo {source}" else launcher for launcher in turn.fired]
    for open_turn in state.turns:
        for lands in (open_turn.refuges, open_turn.reunited, *(purse.lands for purse in open_turn.purses)):
            lands.discard(source)


def _require_in_border(state: GameState, nation: int, land: int) -> None:
    border = borders.require_whole_border(state, nation)
    require(land in border, "not_in_border", "Only a territory inside your border can be redrawn.")


def _reassign_cells(state: GameState, cells: Iterable[int], anchor: int) -> None:
    state.turn.redrew_border = True
    state.regrouped.update(dict.fromkeys(cells, anchor))
    state.invalidate_map()


def _list_split_orders(state: GameState, nation: int) -> Iterator[SplitOrder]:
    for land in _list_redrawable_lands(state, nation):
        others = [cell for cell in state.map[land].cells if cell != land]
        for count in range(1, len(others) + 1):
            yield from (SplitOrder(territory=land, cells=list(cells)) for cells in combinations(others, count))


def _list_merge_orders(state: GameState, nation: int) -> Iterator[PairOrder]:
    for land in _list_redrawable_lands(state, nation):
        yield from (PairOrder(type="merge", territory=land, other=other) for other in state.map[land].links)


def _list_redrawable_lands(state: GameState, nation: int) -> list[int]:
    return [] if state.turn.redrew_border else sorted(state.get_border(nation))


SPLIT = OrderHandler(quote_split, split_territory, _list_split_orders)
MERGE = OrderHandler(quote_merge, merge_territories, _list_merge_orders)
