"""Selects a connected subset of the week's board as a war's map."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from math import inf, sqrt, tau
from operator import itemgetter
from statistics import median
from threading import Lock
from typing import NamedTuple

import numpy as np
import shapely
from cachetools import LRUCache, cached

from conquest.engine.dice import Dice, SeededDice
from conquest.engine.map_models import City, Map, Week
from conquest.engine.news_inputs import Board, UnsuitableBoardError, WorldRegion
from conquest.maps.distance import MAX_LAND_BORDER_KM, compute_distance_km
from conquest.maps.layout import Layout
from conquest.maps.projection import PROVINCE_SIDE
from conquest.maps.regions import find_region, get_region_center
from conquest.maps.voronoi import FRAME, MIN_BORDER_LENGTH
from conquest.maps.weekly_board import build_world_layout

SLICE_SIZES = {1: (6, 14), 2: (7, 24)}
"""(Provinces per general, minimum province count), by `Week.board_version`. Records depend on them: add, never edit."""
MAX_SIZE_COUNT = 5
"""If the game accepts no subset of one size, the next size adds one province per general."""
CENTERS_PER_SIZE, SUBSETS_PER_CENTER = 6, 4
FALLBACKS_PER_SIZE = 2

MAX_JITTER_PERCENT = 60
"""Random jitter added to each city's distance, so that one center yields many subsets."""
LOW_COVERAGE_PENALTY_PERCENT = 50
"""The least covered city counts as this many percent farther than the most covered."""
MIN_SPACING_SHARE = 0.45
"""A city closer to the subset than this share of the typical spacing is added only if needed to connect it."""

MAX_SEA_LANE_SHARE = 0.35
"""The maximum share of sea lanes among a subset's borders. Exceeding this or the next three adds a penalty."""
MAX_DEAD_END_SHARE = 0.15
"""The maximum share of provinces with fewer than three neighbors."""
MIN_BORDER_SHARE = 0.85
"""The minimum border length, as a share of MIN_BORDER_LENGTH."""
MIN_BREADTH_SHARE = 0.55
"""The minimum breadth of a province, as a share of PROVINCE_SIDE."""
MAX_PENALTY = 0.08
"""With no penalty allowed, most wars would use the single densest region."""


class CityGraph(NamedTuple):
    neighbors: Mapping[str, list[str]]
    """Ordered by city id."""
    get_distance_km: Callable[[str, str], float]


def select_war_map(
    week: Week,
    seat_count: int,
    wraps: bool,
    seed: bytes,
    accepts_board: Callable[[Board], bool],
    region: WorldRegion | None = None,
) -> Map:
    """The first subset that passes `accepts_board`. Raises UnsuitableBoardError if even the whole board fails."""
    rejected: list[Board] = []
    for layout in _iter_candidate_layouts(week, seat_count, wraps, SeededDice(seed), region):
        if layout.board not in rejected and accepts_board(layout.board):
            return layout.to_map()
        rejected.append(layout.board)
    raise UnsuitableBoardError(
        f"The {len(week.cities)} cities of {week.saturday} have no fair starts for {seat_count} generals."
    )


def count_provinces(week: Week, seat_count: int) -> int:
    """Returns the size of the first subsets that are tried."""
    per_general, minimum = SLICE_SIZES[week.board_version]
    return max(minimum, seat_count * per_general)


def _iter_candidate_layouts(
    week: Week, seat_count: int, wraps: bool, dice: Dice, region: WorldRegion | None
) -> Iterator[Layout]:
    """For each size, yields each center's best subset, those above MAX_PENALTY last. Ends with the whole board."""
    if not week.cities:
        return
    graph, ids = _build_city_graph(week), sorted(week.cities)
    region_ids = _list_region_ids(week.cities, region) if region else ids
    for size in range(count_provinces(week, seat_count), len(ids), seat_count)[:MAX_SIZE_COUNT]:
        fallbacks = []
        for _ in range(CENTERS_PER_SIZE):
            center_id = region_ids[dice.pick("slice:heartland", len(region_ids))]
            subsets = [
                _grow_subset(center_id, size, week.cities, graph, dice, set(region_ids))
                for _ in range(SUBSETS_PER_CENTER)
            ]
            penalty, best = _select_best_layout(subsets, wraps)
            if penalty <= MAX_PENALTY:
                yield best
            else:
                fallbacks.append((penalty, best))
        yield from (layout for _, layout in sorted(fallbacks, key=itemgetter(0))[:FALLBACKS_PER_SIZE])
    yield Layout(week.cities, wraps=wraps)


@cached(LRUCache(2), key=lambda week: tuple(week.cities.items()), lock=Lock())
def _build_city_graph(week: Week) -> CityGraph:
    """Cached, because every war that starts in a week uses the same cities."""
    cities = dict(sorted(week.cities.items()))
    neighbors: dict[str, list[str]] = {id_: [] for id_ in cities}
    for a, b in build_world_layout(week).borders:
        neighbors[a].append(b)
        neighbors[b].append(a)
    return CityGraph(neighbors, cache(lambda a, b: compute_distance_km(cities[a], cities[b])))


def _select_best_layout(subsets: list[dict[str, City]], wraps: bool) -> tuple[float, Layout]:
    """Returns the first layout with the lowest penalty, and that penalty. Skips those that cannot be it."""
    candidates = []
    for cities in {frozenset(cities): cities for cities in subsets}.values():
        layout = Layout(cities, wraps=wraps)
        candidates.append((penalty := compute_penalty(layout), layout))
        if penalty == 0:
            break
    return min(candidates, key=itemgetter(0))


def _list_region_ids(cities: Mapping[str, City], region: WorldRegion) -> list[str]:
    """Returns the sorted ids of the cities in `region`, or that of the nearest city if it has none."""
    ids, center = sorted(cities), get_region_center(region)
    nearest_id = min(ids, key=lambda id_: compute_distance_km(center, cities[id_]))
    return [id_ for id_ in ids if find_region(cities[id_]) == region] or [nearest_id]


def _grow_subset(
    center_id: str,
    size: int,
    cities: Mapping[str, City],
    graph: CityGraph,
    dice: Dice,
    region_ids: set[str],
) -> dict[str, City]:
    """Expands from `center_id` along `graph`, preferring `region_ids`, then near cities and land borders."""
    ids = list(graph.neighbors)
    distance_scores = {
        id_: graph.get_distance_km(center_id, id_)
        * (100 + dice.pick("slice:wander", MAX_JITTER_PERCENT + 1) + LOW_COVERAGE_PENALTY_PERCENT * rank // len(ids))
        for rank, id_ in enumerate(sorted(ids, key=lambda id_: -cities[id_].stories))
    }
    selected: dict[str, City] = {}
    spacing = MIN_SPACING_SHARE * _estimate_spacing_km(cities, sorted(ids, key=distance_scores.__getitem__)[:size])
    if len(region_ids) < len(ids):
        spacing = 0  # Skipping close cities would spread the map far outside the chosen region.
    nearest_km = {center_id: inf}  # From each city on the frontier to the nearest selected one.
    while len(selected) < size:
        next_id = min(
            nearest_km,
            key=lambda id_: (
                id_ not in region_ids,
                nearest_km[id_] < spacing,
                nearest_km[id_] > MAX_LAND_BORDER_KM,
                distance_scores[id_],
                id_,
            ),
        )
        selected[next_id] = cities[next_id]
        del nearest_km[next_id]
        for id_, km in nearest_km.items():
            nearest_km[id_] = min(km, graph.get_distance_km(id_, next_id))
        for id_ in graph.neighbors[next_id]:
            if id_ not in selected and id_ not in nearest_km:
                nearest_km[id_] = min([graph.get_distance_km(id_, other) for other in selected])
    return selected


def _estimate_spacing_km(cities: Mapping[str, City], nearest_first: list[str]) -> float:
    """The spacing if the nearer half of `nearest_first` were spread evenly over a circle around the first city."""
    center = cities[nearest_first[0]]
    radius = median(compute_distance_km(center, cities[id_]) for id_ in nearest_first)
    return radius * sqrt(tau / len(nearest_first))


def compute_penalty(layout: Layout) -> float:
    """The total amount by which `layout` violates the quality limits; 0 if it meets them all."""
    board, cells, count = layout.board, layout.cells, len(layout.cities)
    ends = [id_ for border in board.borders for id_ in border]
    sea_share = len(board.sea_lanes) / max(1, len(board.borders))
    dead_end_share = sum(ends.count(id_) < 3 for id_ in layout.cities) / count
    breadth = float(np.min(4 * shapely.area(layout.outlines) / shapely.length(layout.outlines))) / PROVINCE_SIDE
    touches_itself = bool((cells.owner == cells.neighbor).any())
    sides = np.hypot(*(cells.end - cells.start).T)
    shortest = float(sides[cells.neighbor != FRAME].min(initial=MIN_BORDER_LENGTH)) / MIN_BORDER_LENGTH
    shortfalls = (
        sea_share - MAX_SEA_LANE_SHARE,
        dead_end_share - MAX_DEAD_END_SHARE,
        MIN_BREADTH_SHARE - breadth,
        MIN_BORDER_SHARE - shortest,
        touches_itself,
    )
    return round(sum(max(0.0, shortfall) for shortfall in shortfalls), 6)
