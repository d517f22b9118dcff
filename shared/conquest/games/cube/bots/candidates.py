"""Generates candidate turns, each with a heuristic value."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from conquest.games.cube.bots.enemy_distance import DistanceMap
from conquest.games.cube.definitions.geometry import Space
from conquest.games.cube.definitions.units import MAX_STRENGTH
from conquest.games.cube.rules import placement
from conquest.games.cube.rules.move_search import Route, search_routes
from conquest.games.cube.rules.piece_turn import PieceTurn, TurnProgress
from conquest.games.cube.rules.visibility import Visibility
from conquest.games.cube.state import GameState

CAPTURE_VALUE = 100.0
UNCERTAIN_CAPTURE_VALUE = 55.0
NEW_PIECE_VALUE = 70.0
STRENGTH_VALUE = 7.0
TOUCH_VALUE = 1.5
APPROACH_STEP_VALUE = 3.0
MAX_APPROACH_STEPS = 4
ENCLOSURE_VALUES = (0.0, 0.0, 0.03, 0.12, 0.55)
"""The value of an empty space as a fraction of a new piece, indexed by its number of own side neighbors."""
CAPTURE_VALUES = {"captures": CAPTURE_VALUE, "unknown": UNCERTAIN_CAPTURE_VALUE, "fails": 0}
SURPLUS_PIECE_SHARE = 0.06
"""The share of NEW_PIECE_VALUE that a piece has once the army has reached its target size."""
WEAK_APPROACH_SHARE = 0.4
"""The share of APPROACH_STEP_VALUE that applies while the army is too small for a full chain."""
QUIET_ROUNDS_PER_APPROACH_STEP = 10
"""The value of approaching grows by its base value for each this many rounds with no capture or placement."""
SEARCH_ROUNDS_PER_SIZE = 5
"""In Blind, a bot searches one unseen face for this many rounds times the size of the cube."""
POOL_SIZE_FACTOR = 8
"""A large army is first sampled down to this many times the number of pieces to select."""
MIN_PIECE_COUNT_TO_CROSS = 12
"""A smaller army that is still growing keeps its chain together instead of sending one piece across a link."""


@dataclass
class Plan:
    value: float
    piece_turn: PieceTurn
    route: Route

    @property
    def end(self) -> TurnProgress:
        return self.route[-1].after


def list_distinct_routes(piece_turn: PieceTurn) -> Iterator[Route]:
    """Yields the shortest route to each distinct (final space, captures) result."""
    results = {(piece_turn.start.space, piece_turn.start.vacated)}
    for route in search_routes(piece_turn, piece_turn.start):
        end = route[-1].after
        if (end.space, end.vacated) not in results and piece_turn.can_land(end):
            results.add((end.space, end.vacated))
            yield route


def estimate_capture_value(route: Route) -> float:
    return sum(CAPTURE_VALUES[action.clash.verdict] for action in route if action.clash)


def list_goal_spaces(visible_state: GameState, seat: int, visibility: Visibility) -> list[Space]:
    """Returns the visible enemies' spaces or, in Blind with none, the center of an unseen face, rotating by round."""
    if enemy_spaces := [space for space, piece in visible_state.pieces.items() if piece.seat != seat]:
        return enemy_spaces
    geometry = visible_state.geometry
    homes = [home for other_seat, home in visible_state.homes.items() if other_seat in visible_state.living_seats]
    faces = [face for face in geometry.faces if face not in (visibility.faces or ())]
    faces.sort(key=lambda face: face not in homes)
    rounds_per_face = SEARCH_ROUNDS_PER_SIZE * geometry.size
    return [geometry.get_center(faces[visible_state.round // rounds_per_face % len(faces)])]


class Planner:
    def __init__(self, visible_state: GameState, seat: int, visibility: Visibility, target_piece_count: float) -> None:
        self.visible_state = visible_state
        self.seat = seat
        self.visibility = visibility
        self.geometry = visible_state.geometry
        self.own_spaces = visible_state.list_spaces(seat)
        self._owned = set(self.own_spaces)
        goals = list_goal_spaces(visible_state, seat, visibility)
        self._ground_distances = DistanceMap(self.geometry, goals, by_airship=False)
        self._air_distances = (
            DistanceMap(self.geometry, goals, by_airship=True)
            if self.geometry.dimensions == 5
            else self._ground_distances
        )
        piece_share = 1 if len(self.own_spaces) < target_piece_count else SURPLUS_PIECE_SHARE
        self.new_piece_value = NEW_PIECE_VALUE * piece_share if visible_state.count_stock(seat) else 0
        self._can_cross = len(self.own_spaces) >= min(MIN_PIECE_COUNT_TO_CROSS, target_piece_count)
        is_weak = len(self.own_spaces) < min(MAX_STRENGTH, target_piece_count)
        self._approach_weight = APPROACH_STEP_VALUE * (WEAK_APPROACH_SHARE if is_weak else 1)
        self._approach_weight *= 1 + (visible_state.round - visible_state.stirred) / QUIET_ROUNDS_PER_APPROACH_STEP

    def generate_plans(self, max_piece_count: int, rng: Random) -> list[Plan]:
        plans = []
        for start in self._select_pieces(max_piece_count, rng):
            piece_turn = PieceTurn(self.geometry, self.visible_state.pieces, start, self.visibility)
            plans += [
                Plan(self._evaluate_route(piece_turn, route), piece_turn, route)
                for route in list_distinct_routes(piece_turn)
            ]
        return plans

    def list_placement_spaces(self) -> list[Space]:
        limit = placement.get_placement_limit(self.visible_state, self.seat)
        return placement.list_open_spaces(self.visible_state, self.seat)[:limit]

    def _select_pieces(self, max_piece_count: int, rng: Random) -> list[Space]:
        """Returns up to `max_piece_count` pieces: half nearest to the enemy, and half sampled from the rest."""
        if len(self.own_spaces) <= max_piece_count:
            return self.own_spaces
        pool_size, half_count = POOL_SIZE_FACTOR * max_piece_count, max_piece_count // 2
        pool = self.own_spaces if len(self.own_spaces) < pool_size else rng.sample(self.own_spaces, pool_size)
        by_distance = sorted(pool, key=self._air_distances.get_distance)
        return by_distance[:half_count] + rng.sample(by_distance[half_count:], half_count)

    def _evaluate_route(self, piece_turn: PieceTurn, route: Route) -> float:
        start, end = piece_turn.start, route[-1].after
        before = piece_turn.get_force(start, self.seat, start.space)
        after = piece_turn.get_force(start, self.seat, end.space)
        distance_map = self._air_distances if piece_turn.unit == "airship" else self._ground_distances
        steps_gained = distance_map.get_distance(start.space) - distance_map.get_distance(end.space)
        clamped_steps = max(-MAX_APPROACH_STEPS, min(MAX_APPROACH_STEPS, steps_gained))
        value = estimate_capture_value(route) + self._approach_weight * clamped_steps
        value += TOUCH_VALUE * (after.touching - before.touching)
        # Pieces cross a link one at a time, so crossing ignores the chain: otherwise the first piece would return.
        if abs(steps_gained) <= MAX_APPROACH_STEPS or not self._can_cross:
            value += STRENGTH_VALUE * (after.strength - before.strength)
        elif steps_gained > 0:
            value += 2 * STRENGTH_VALUE
        if self.new_piece_value:
            value += self.new_piece_value * self._estimate_enclosure_gain(start.space, end.space)
        return value

    def _estimate_enclosure_gain(self, start: Space, end: Space) -> float:
        """Returns the change in ENCLOSURE_VALUES over nearby empty spaces if a piece moves from `start` to `end`."""
        if start == end:
            return 0.0
        sides, pieces, owned = self.geometry.list_sides, self.visible_state.pieces, self._owned
        gain = 0.0
        for space in dict.fromkeys((start, end, *sides(start), *sides(end))):
            if space in pieces and space != start:
                continue
            around = sides(space)
            own_side_count = len(owned.intersection(around))
            if space != start:
                gain -= ENCLOSURE_VALUES[own_side_count]
            if space != end:
                gain += ENCLOSURE_VALUES[own_side_count - (start in around) + (end in around)]
        return gain
