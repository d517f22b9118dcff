"""Finds start positions of nearly equal value, with a randomized search seeded by the dice.

Values are integers, so that the result is the same on every machine.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import combinations, permutations
from typing import NamedTuple

from conquest.engine.dice import Dice, shuffle_items
from conquest.engine.graph import compute_distances
from conquest.engine.news_inputs import Board, UnsuitableBoardError

# The terms of a start's value.
MONEY_WEIGHT, ENERGY_WEIGHT = 1, 1
OWNED_WEIGHT = 120
"""The weight of the yield of a province in the start."""
NEUTRAL_WEIGHT_BY_DISTANCE = {2: 60, 3: 48, 4: 36, 5: 24, 6: 12}
"""The weight of a neutral province's yield. It is divided among the nearest starts."""
LAND_DISTANCE, SEA_DISTANCE = 2, 5
FRONT_DISCOUNT_PERCENT = 4
"""The reduction in a start's value for each rival that it borders by land."""

# The cost of a set of starts is the gap between its highest and lowest value, in thousandths, plus penalties.
MAX_GAP = 80
DUEL_GAPS = {1: (70, MAX_GAP), 2: (250, 310)}
"""(Target gap, maximum gap) by board version. With two seats, the one that acts first gets the start of higher value,
because its rival acts first in turn 2, when contested neutrals flip."""
NO_NEUTRAL_PENALTY = 120
"""For a capital with no neutral land neighbor, which its diplomat and first army need."""
ISOLATION_PENALTY = 60
"""For a start that no rival can reach by land."""
SEA_LINK_PENALTY = 50
"""For each province that is joined to its capital by a sea lane."""
EXPOSED_CAPITAL_PENALTY = 100
"""For a capital that borders a rival's province."""
FRONT_PENALTY = 20
"""For each rival that borders a start by land, and so can attack it in turn 1."""
ACCEPTABLE_COST = 25
INVALID_COST = 10_000

MAX_SEARCH_COUNT, SWAPS_PER_SEAT = 8, 60

MIN_LARGE_TABLE_SEATS = 6
LARGE_TABLE_GAP_WEIGHT = 8
"""Penalties add up over the seats and the gap does not, so at a large table they would outweigh it."""


class Start(NamedTuple):
    capital: str
    provinces: tuple[str, str]

    @property
    def holdings(self) -> tuple[str, ...]:
        return (self.capital, *self.provinces)


class StartProfile(NamedTuple):
    """The properties of a start that do not depend on the other starts."""

    holdings: set[str]
    land_neighbors: set[str]
    distances: list[int]
    """To each province, in the order of their ids."""
    sea_link_count: int


def draw_starts(board: Board, seat_count: int, dice: Dice, initiative: int = 0) -> list[Start]:
    """Returns the starts in seat order. Raises UnsuitableBoardError."""
    evaluator = StartEvaluator(board)
    target_gap, max_gap = DUEL_GAPS[board.version] if seat_count == 2 else (0, MAX_GAP)
    best: list[Start] = []
    min_cost = INVALID_COST
    for _ in range(MAX_SEARCH_COUNT):
        starts, cost = _search_starts(evaluator, seat_count, dice, target_gap, max_gap)
        if cost < min_cost:
            best, min_cost = starts, cost
        # A large table rarely reaches ACCEPTABLE_COST, and each of its searches is slow.
        if min_cost <= ACCEPTABLE_COST or (best and seat_count >= MIN_LARGE_TABLE_SEATS):
            break
    if not best:
        raise UnsuitableBoardError(
            f"These {len(board.provinces)} provinces have no fair starts for {seat_count} generals."
        )
    if seat_count == 2:
        values = evaluator.compute_values(best)
        return best if values[initiative] == max(values) else best[::-1]
    return shuffle_items(best, dice, "starts:seat")


class StartEvaluator:
    """Evaluates starts on one board."""

    def __init__(self, board: Board) -> None:
        provinces = dict(sorted(board.provinces.items()))
        sea_lanes = {frozenset(lane) for lane in board.sea_lanes}
        self.neighbors = _build_adjacency(provinces, board.borders)
        self._land_neighbors = _build_adjacency(
            provinces, [pair for pair in board.borders if frozenset(pair) not in sea_lanes]
        )
        self._yields = [MONEY_WEIGHT * yields.money + ENERGY_WEIGHT * yields.energy for yields in provinces.values()]
        self._distances = {id_: self._compute_distances(id_) for id_ in provinces}
        self._landmass = {id_: self._find_landmass(id_) for id_ in provinces}
        # A search evaluates thousands of sets of starts, which differ in one start each.
        self._split_yield = cache(_split_yield)
        self._get_profile = cache(partial(_build_profile, self._land_neighbors, self._distances))
        self.get_openings = cache(partial(_find_openings, self.neighbors))

    def compute_values(self, starts: Sequence[Start]) -> list[int]:
        """Sums each start's yields and its share of the nearest neutral yields, discounted for its fronts."""
        profiles = list(map(self._get_profile, starts))
        shares_by_province = map(self._split_yield, self._yields, *[profile.distances for profile in profiles])
        return [
            sum(shares) * (100 - FRONT_DISCOUNT_PERCENT * front_count) // 100
            for shares, front_count in zip(zip(*shares_by_province, strict=True), _count_fronts(profiles), strict=True)
        ]

    def compute_gap(self, starts: Sequence[Start]) -> int:
        values = self.compute_values(starts)
        return 1000 * (max(values) - min(values)) // max(1, *values)

    def compute_penalty(self, starts: Sequence[Start]) -> int:
        profiles = list(map(self._get_profile, starts))
        owned = {id_ for profile in profiles for id_ in profile.holdings}
        total = FRONT_PENALTY * sum(_count_fronts(profiles))
        for (capital, provinces), profile in zip(starts, profiles, strict=True):
            rivals = owned - profile.holdings
            if self._land_neighbors[capital] <= owned:
                is_enclosed = all(self._land_neighbors[id_] <= owned for id_ in provinces)
                total += INVALID_COST if is_enclosed else NO_NEUTRAL_PENALTY
            total += ISOLATION_PENALTY * rivals.isdisjoint(self._landmass[capital])
            total += SEA_LINK_PENALTY * profile.sea_link_count
            total += EXPOSED_CAPITAL_PENALTY * (not rivals.isdisjoint(self.neighbors[capital]))
        return total

    def _compute_distances(self, origin: str) -> list[int]:
        """Returns the distance to each province, capped just above the largest distance that has a weight."""
        distances = dict.fromkeys(self.neighbors, max(NEUTRAL_WEIGHT_BY_DISTANCE) + 1) | {origin: 0}
        queue = [origin]
        for current in queue:
            for neighbor in self.neighbors[current]:
                distance = distances[current] + (
                    LAND_DISTANCE if neighbor in self._land_neighbors[current] else SEA_DISTANCE
                )
                if distance < distances[neighbor]:
                    distances[neighbor] = distance
                    queue.append(neighbor)
        return list(distances.values())

    def _find_landmass(self, origin: str) -> set[str]:
        return set(compute_distances([origin], self._land_neighbors.__getitem__))


def _find_openings(neighbors: Mapping[str, set[str]], *others: Start) -> tuple[set[str], list[str]]:
    """Returns the provinces that `others` hold, and the possible capitals of one more start."""
    owned = {id_ for start in others for id_ in start.holdings}
    excluded = owned.union(*(neighbors[start.capital] for start in others))
    return owned, [id_ for id_, adjacent in neighbors.items() if id_ not in excluded and len(adjacent - owned) >= 2]


def _build_profile(
    land_neighbors: Mapping[str, set[str]], distances: Mapping[str, list[int]], start: Start
) -> StartProfile:
    return StartProfile(
        holdings=set(start.holdings),
        land_neighbors={neighbor for id_ in start.holdings for neighbor in land_neighbors[id_]},
        distances=list(map(min, *(distances[id_] for id_ in start.holdings))),
        sea_link_count=len(set(start.provinces) - land_neighbors[start.capital]),
    )


def _split_yield(yield_: int, *distances: int) -> list[int]:
    """Returns each start's share of a province's weighted yield, given the starts' `distances` to that province."""
    nearest = min(distances)
    weight = NEUTRAL_WEIGHT_BY_DISTANCE.get(nearest, 0) if nearest else OWNED_WEIGHT
    share = yield_ * weight // distances.count(nearest)
    return [share if distance == nearest else 0 for distance in distances]


def _count_fronts(profiles: Sequence[StartProfile]) -> list[int]:
    """Returns, for each start, the number of others that it borders by land."""
    front_counts = [0] * len(profiles)
    for first, second in combinations(range(len(profiles)), 2):
        if not profiles[first].land_neighbors.isdisjoint(profiles[second].holdings):
            front_counts[first] += 1
            front_counts[second] += 1
    return front_counts


def _build_adjacency(provinces: Iterable[str], borders: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    neighbors: dict[str, set[str]] = {id_: set() for id_ in provinces}
    for border in borders:
        for current, neighbor in permutations(border):
            neighbors[current].add(neighbor)
    return neighbors


def _search_starts(
    evaluator: StartEvaluator, seat_count: int, dice: Dice, target_gap: int, max_gap: int
) -> tuple[list[Start], int]:
    """Redraws one start at a time, keeping changes that do not raise the cost. Returns (starts, cost)."""
    starts: list[Start] = []
    cost = INVALID_COST * (seat_count + 2)
    gap_weight = LARGE_TABLE_GAP_WEIGHT if seat_count >= MIN_LARGE_TABLE_SEATS else 1
    for _ in range(SWAPS_PER_SEAT * seat_count):
        trial = starts.copy()
        if trial:
            del trial[dice.pick("starts:swap", seat_count)]
        while len(trial) < seat_count and (start := _draw_start(trial, evaluator, dice)):
            trial.append(start)
        if len(trial) < seat_count or (penalty := evaluator.compute_penalty(trial)) > cost:
            continue
        gap = evaluator.compute_gap(trial)
        gap_cost = abs(gap - target_gap) + (gap_weight - 1) * max(0, gap - MAX_GAP // 2)
        if (trial_cost := penalty + gap_cost + INVALID_COST * (gap > max_gap)) <= cost:
            starts, cost = trial, trial_cost
        if cost <= ACCEPTABLE_COST:
            break
    return starts, cost


def _draw_start(others: Sequence[Start], evaluator: StartEvaluator, dice: Dice) -> Start | None:
    """Draws a start that shares no province with `others`, and whose capital borders none of their capitals."""
    owned, capitals = evaluator.get_openings(*others)
    if not capitals:
        return None
    capital = capitals[dice.pick("starts:capital", len(capitals))]
    free = sorted(evaluator.neighbors[capital] - owned)
    first, second = sorted([free.pop(dice.pick("starts:province", len(free))) for _ in range(2)])
    return Start(capital, (first, second))
