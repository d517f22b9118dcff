"""Adjacency and distance between provinces."""

from collections import defaultdict
from functools import lru_cache

from conquest.engine.news_inputs import Border

INFLUENCE_REACH = 1
ATTACK_REACH = 2
MISSILE_REACH = 3


class Geography:
    def __init__(self, borders: tuple[Border, ...], sea_lanes: tuple[Border, ...]) -> None:
        self._sea_lanes = {*sea_lanes, *((b, a) for a, b in sea_lanes)}
        self._neighbors: defaultdict[str, set[str]] = defaultdict(set)
        for a, b in borders + sea_lanes:
            self._neighbors[a].add(b)
            self._neighbors[b].add(a)
        self._reach_cache: dict[tuple[str, int], dict[str, int]] = {}

    def are_adjacent(self, a: str, b: str) -> bool:
        return b in self._neighbors[a]

    def is_sea_lane(self, a: str, b: str) -> bool:
        return (a, b) in self._sea_lanes

    def get_neighbors(self, province: str) -> dict[str, int]:
        return self.find_within(province, 1)

    def find_within(self, province: str, reach: int) -> dict[str, int]:
        """Returns distances to other provinces within `reach`, sorted by distance, then ID. Cached: do not mutate."""
        if (distances := self._reach_cache.get((province, reach))) is not None:
            return distances
        distances, seen, frontier = {}, {province}, {province}
        for distance in range(1, reach + 1):
            frontier = set().union(*[self._neighbors[inner] for inner in frontier]) - seen
            seen |= frontier
            distances.update(dict.fromkeys(sorted(frontier), distance))
        self._reach_cache[province, reach] = distances
        return distances


get_geography = lru_cache(maxsize=32)(Geography)
