"""Chooses a bot's home face, its initial diamond of four pieces, and the units to place."""

from collections import Counter
from random import Random

from conquest.games.cube.definitions.geometry import Face, Space, get_board, swap_axes
from conquest.games.cube.definitions.units import UNITS, Unit
from conquest.games.cube.orders import ChooseHome, Order, PlacePiece
from conquest.games.cube.rules import placement
from conquest.games.cube.state import GameState

# Airships come first: a piece in the center of a diamond can leave only by jumping or through an airship.
UNIT_SHARES: dict[Unit, int] = {"airship": 3, "vehicle": 4, "airplane": 2, "infantry": 1}


def choose_setup_orders(visible_state: GameState, seat: int, rng: Random) -> list[Order]:
    if visible_state.stage == "homes":
        return [ChooseHome(face=choose_home(visible_state, rng))]
    return build_placements(visible_state, seat, [choose_setup_space(visible_state, seat)])


def build_placements(visible_state: GameState, seat: int, spaces: list[Space]) -> list[Order]:
    units = choose_units(visible_state, seat, len(spaces))
    return [PlacePiece(space=space, unit=unit) for space, unit in zip(spaces, units, strict=True)]


def choose_home(visible_state: GameState, rng: Random) -> Face:
    """Chooses a face far enough from rivals to build up, and near enough to engage before the quiet-round limit."""
    free, dimensions = placement.list_free_faces(visible_state), visible_state.geometry.dimensions
    if dimensions == 3:
        axes = {home[-1] for home in visible_state.homes.values()}
        prefers_opposite = any(UNITS[unit].jumps for unit in visible_state.options.units)
        return rng.choice([face for face in free if (face[-1] in axes) == prefers_opposite] or free)
    links = range(dimensions - 3)
    near = {get_board(swap_axes(home, link)) for home in visible_state.homes.values() for link in links}
    return rng.choice([face for face in free if get_board(face) in near] or free)


def choose_setup_space(visible_state: GameState, seat: int) -> Space:
    geometry = visible_state.geometry
    free = placement.list_open_spaces(visible_state, seat)
    preferred = geometry.list_sides(geometry.get_center(visible_state.homes[seat]))
    return next(space for space in (*preferred, *free) if space in free)


def choose_units(visible_state: GameState, seat: int, count: int) -> list[Unit]:
    """Returns `count` units, each the one furthest below its share in UNIT_SHARES."""
    allowed = [unit for unit in UNIT_SHARES if unit in visible_state.options.units]
    if visible_state.geometry.dimensions == 5:
        allowed = ["airship"]
    unit_counts = Counter(piece.unit for piece in visible_state.pieces.values() if piece.seat == seat)
    chosen: list[Unit] = []
    for _ in range(count):
        chosen.append(min(allowed, key=lambda unit: unit_counts[unit] / UNIT_SHARES[unit]))
        unit_counts[chosen[-1]] += 1
    return chosen
