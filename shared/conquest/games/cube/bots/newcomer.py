"""A greedy scripted player that models a person in a first game. It never considers an enemy's reply."""

from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.games.cube.bots import setup
from conquest.games.cube.bots.candidates import list_distinct_routes, list_goal_spaces
from conquest.games.cube.bots.enemy_distance import DistanceMap
from conquest.games.cube.definitions.units import MAX_STRENGTH
from conquest.games.cube.orders import Order, SelectPiece
from conquest.games.cube.rules import movement, placement
from conquest.games.cube.rules.move_search import Route, build_orders
from conquest.games.cube.rules.piece_turn import PieceTurn
from conquest.games.cube.rules.visibility import filter_state, get_visibility
from conquest.games.cube.state import GameState

TARGET_PIECE_COUNT = MAX_STRENGTH + 1


def choose_newcomer_orders(
    state: GameState, seat: int, day: DayInputs, seed: bytes, last_turn: int | None
) -> list[Order]:
    """Captures if possible. Otherwise builds a chain of TARGET_PIECE_COUNT pieces, then advances it intact."""
    rng, visibility = Random(seed), get_visibility(state, seat)
    visible_state = filter_state(state, visibility)
    if state.stage != "play":
        return setup.choose_setup_orders(visible_state, seat, rng)
    geometry, own_spaces = state.geometry, visible_state.list_spaces(seat)
    distance_map = DistanceMap(geometry, list_goal_spaces(visible_state, seat, visibility), by_airship=False)
    is_building = len(own_spaces) < TARGET_PIECE_COUNT and visible_state.count_stock(seat) > 0

    def get_sort_key(piece_turn: PieceTurn, route: Route) -> tuple[float, ...]:
        start, end = piece_turn.start, route[-1].after
        opens_space = is_building and bool(
            placement.list_open_spaces(visible_state.copy_with(pieces=movement.get_pieces_after(piece_turn, end)), seat)
        )
        steps_gained = distance_map.get_distance(start.space) - distance_map.get_distance(end.space)
        strength = piece_turn.get_force(start, seat, end.space).strength
        return len(end.vacated), opens_space, strength, steps_gained, rng.random()

    piece_turns = [PieceTurn(geometry, visible_state.pieces, space, visibility) for space in own_spaces]
    candidates = [(piece_turn, route) for piece_turn in piece_turns for route in list_distinct_routes(piece_turn)]
    can_capture = any(len(route[-1].after.vacated) > 1 for _, route in candidates)
    if is_building and not can_capture and (open_spaces := placement.list_open_spaces(visible_state, seat)):
        return setup.build_placements(visible_state, seat, open_spaces[: visible_state.count_stock(seat)])
    if not candidates:
        return []
    piece_turn, route = max(candidates, key=lambda candidate: get_sort_key(*candidate))
    return [SelectPiece(space=piece_turn.start.space), *build_orders(route)]
