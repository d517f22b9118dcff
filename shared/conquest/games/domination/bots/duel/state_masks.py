"""Sets of states as integer bit masks, because the search evaluates hundreds of sets for each order."""

from collections.abc import Iterable

from conquest.games.domination.definitions.geography import NEIGHBORS, REGIONS, STATES

CHUNK_BITS = 10
CHUNK_MASK = (1 << CHUNK_BITS) - 1
STATE_BITS = {state: 1 << index for index, state in enumerate(STATES)}


def build_mask(states: Iterable[str]) -> int:
    return sum(STATE_BITS[state] for state in states)


NEIGHBOR_MASKS = {state: build_mask(NEIGHBORS[state]) for state in STATES}
REGION_MASKS = {region.name: build_mask(region.states) for region in REGIONS}


def _build_neighbor_table(states: list[str]) -> list[int]:
    """Returns the union of the neighbor masks for each subset of `states`, indexed by the subset's bits."""
    table = [0]
    for state in states:
        table += [mask | NEIGHBOR_MASKS[state] for mask in table]
    return table


_NEIGHBOR_TABLES = [
    _build_neighbor_table(STATES[offset : offset + CHUNK_BITS]) for offset in range(0, len(STATES), CHUNK_BITS)
]


def find_neighbors(mask: int) -> int:
    """Returns the mask of the states that border at least one state in `mask`."""
    neighbors = 0
    for table in _NEIGHBOR_TABLES:
        neighbors |= table[mask & CHUNK_MASK]
        mask >>= CHUNK_BITS
    return neighbors
