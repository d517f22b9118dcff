"""Negative funds. No debt carries over: it is paid in land."""

from collections import Counter

from conquest.games.nations.rules import ownership, upkeep
from conquest.games.nations.state import GameState


def apply_bankruptcy(state: GameState, nation: int, debt: int) -> None:
    for bill in upkeep.list_bills(state, nation):
        bill.on_unpaid()
    if nation == state.aliens:
        return
    state.log_event("ruined", nation, amount=debt)
    capital = state.nations[nation].capital
    if capital is None or capital in state.secondary or state.holders.get(capital) != nation:
        ownership.eliminate_nation(state, nation, recipient=None)
    elif state.get_lands(nation) == {capital}:
        _collapse_nation(state, nation, capital)
    else:
        for land in _sort_lands_to_forfeit(state, nation, capital)[:debt]:
            _forfeit_land(state, nation, land)


def _sort_lands_to_forfeit(state: GameState, nation: int, capital: int) -> list[int]:
    distances = state.map.compute_distances(capital)
    lands = (state.get_lands(nation) & state.map.earth).difference(state.list_own_capitals(nation))
    return sorted(lands, key=lambda land: (state.borders.get(land) == nation, -distances.get(land, 0), land))


def _forfeit_land(state: GameState, nation: int, land: int) -> None:
    links = Counter(state.holders.get(other) for other in state.map[land].links)
    candidates = [other for other in state.list_neighbors([land]) if other != nation]
    recipient = max(candidates, key=links.__getitem__, default=None)
    state.log_event("shed", nation, recipient, land)
    ownership.transfer_lands(state, [land], recipient)


def _collapse_nation(state: GameState, nation: int, capital: int) -> None:
    neighbors = state.list_neighbors([capital])
    if neighbors and capital in state.map.earth:
        ownership.submit_to_victor(state, nation, max(neighbors, key=state.count_earth_lands))
    else:
        state.log_event("missed_turn", nation)
        state.turn.over = True
