"""A turn's last stage: one tactical move across one border."""

from conquest.games.domination.definitions.geography import NEIGHBORS
from conquest.games.domination.events import BattalionsMoved
from conquest.games.domination.orders import TacticalMove
from conquest.games.domination.rules.validation import require_own_state, validate_movement
from conquest.games.domination.state import GameState


def list_targets(game_state: GameState, seat: int, source: str) -> list[str]:
    return [neighbor for neighbor in NEIGHBORS[source] if game_state.owners[neighbor] == seat]


def apply_move(game_state: GameState, seat: int, order: TacticalMove) -> BattalionsMoved:
    validate_movement(game_state, seat, order.source, order.target, order.count)
    require_own_state(game_state, seat, order.target)
    game_state.battalions[order.source] -= order.count
    game_state.battalions[order.target] += order.count
    return BattalionsMoved(seat=seat, source=order.source, target=order.target, count=order.count)
