"""Rules for choosing home faces and placing pieces from stock."""

from collections import Counter
from collections.abc import Sequence

from conquest.core.errors import RequestError
from conquest.games.cube.definitions.geometry import SIDES, Face, Space
from conquest.games.cube.definitions.units import Piece
from conquest.games.cube.events import Event, PieceBlocked, PiecePlaced
from conquest.games.cube.orders import PlacePiece
from conquest.games.cube.state import GameState


def list_free_faces(state: GameState) -> list[Face]:
    return [face for face in state.geometry.faces if face not in state.homes.values()]


def list_open_spaces(visible_state: GameState, seat: int) -> list[Space]:
    """Where the seat may place: its home face in setup, and in play the spaces that it surrounds."""
    geometry = visible_state.geometry
    if visible_state.stage == "setup":
        spaces = geometry.list_spaces(visible_state.homes[seat])
    else:
        own_side_counts = Counter(
            side for space in visible_state.list_spaces(seat) for side in geometry.list_sides(space)
        )
        spaces = [space for space, count in own_side_counts.items() if count == len(SIDES)]
    return [space for space in spaces if space not in visible_state.pieces]


def get_placement_limit(visible_state: GameState, seat: int) -> int:
    return 1 if visible_state.stage == "setup" else visible_state.count_stock(seat)


def validate_placements(visible_state: GameState, seat: int, orders: Sequence[PlacePiece]) -> None:
    spaces, allowed = set(list_open_spaces(visible_state, seat)), visible_state.options.allowed_units
    for order in orders:
        if order.unit not in allowed:
            raise RequestError("not_whitelisted", f"This table allows only: {', '.join(allowed)}.")
        if order.space not in spaces:
            where = "on your home face" if visible_state.stage == "setup" else "with your pieces on all four sides"
            raise RequestError("cannot_place", f"{order.space} is not an empty space {where}.")
        spaces.remove(order.space)
    if len(orders) > (limit := get_placement_limit(visible_state, seat)):
        raise RequestError("too_many_pieces", f"You can place {limit} now, not {len(orders)}.")


def apply_placements(
    state: GameState, seat: int, orders: Sequence[PlacePiece]
) -> tuple[dict[Space, Piece], list[Event]]:
    pieces = dict(state.pieces)
    events: list[Event] = []
    for order in orders:
        if order.space in pieces:
            events.append(PieceBlocked(type="skipped", seat=seat, space=order.space))
        else:
            pieces[order.space] = Piece(seat, order.unit)
            events.append(PiecePlaced(seat=seat, space=order.space, unit=order.unit))
    return pieces, events
