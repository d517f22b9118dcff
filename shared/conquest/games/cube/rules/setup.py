"""Creates the initial state. The seats choose their home faces and place pieces afterwards, in `placement`."""

from conquest.engine.dice import Dice, shuffle_items
from conquest.games.cube.definitions.options import CubeOptions
from conquest.games.cube.state import GameState


def create_initial_state(options: CubeOptions, seat_count: int, dice: Dice) -> GameState:
    order = shuffle_items(range(seat_count), dice, "order")
    return GameState(options=options, order=order, mover=order[0], captures=[0] * seat_count)
