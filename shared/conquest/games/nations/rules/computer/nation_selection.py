"""Chooses a nation for a bot or a timed-out seat."""

from conquest.games.nations.rules import income
from conquest.games.nations.state import GameState

EXPANSION_RADIUS = 3


def evaluate_nation(state: GameState, nation: int) -> int:
    """Scores income, land, and the empty land near the capital that borders no other nation."""
    capital = state.nations[nation].capital
    near, ring = set[int](), set() if capital is None else {capital}
    for _ in range(EXPANSION_RADIUS):
        ring = state.map.get_adjacent(ring).difference(near, state.holders)
        ring = {land for land in ring if set(state.list_neighbors([land])) <= {nation}}
        near |= ring
    return 3 * income.compute_income(state, nation) + len(state.get_lands(nation)) + len(near)


def choose_best_nation(state: GameState, candidates: list[int]) -> int:
    return max(candidates, key=lambda nation: evaluate_nation(state, nation))
