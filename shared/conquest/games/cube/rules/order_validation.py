"""Parses orders into a turn. It receives only the visible state, so errors cannot leak hidden information."""

from dataclasses import dataclass, field

from conquest.core.errors import RequestError
from conquest.games.cube.definitions.geometry import Face
from conquest.games.cube.definitions.units import MAX_PIECES_TO_SURRENDER
from conquest.games.cube.orders import ChooseHome, Order, PieceActionOrder, PlacePiece, SelectPiece, SurrenderPieces
from conquest.games.cube.rules import movement, placement
from conquest.games.cube.rules.piece_turn import PieceAction, PieceTurn
from conquest.games.cube.rules.visibility import Visibility
from conquest.games.cube.state import GameState


@dataclass
class Draft:
    home: Face | None = None
    placements: list[PlacePiece] = field(default_factory=list)
    piece_turn: PieceTurn | None = None
    actions: list[PieceAction] = field(default_factory=list)
    surrenders: bool = False


def parse_orders(visible_state: GameState, seat: int, visibility: Visibility, orders: list[Order]) -> Draft:
    """Raises RequestError unless `orders` are a legal turn or a prefix of one."""
    if seat != visible_state.mover:
        raise RequestError("not_your_turn", "It is not your turn.")
    geometry = visible_state.geometry
    for order in orders:
        if isinstance(order, PlacePiece | SelectPiece | PieceActionOrder) and not geometry.has_space(order.space):
            example = f"{geometry.faces[0]}(0,{geometry.size - 1})"
            raise RequestError("no_such_space", f"This game has no space {order.space}. A space is written {example}.")
    surrenders = any(isinstance(order, SurrenderPieces) for order in orders)
    if surrenders and not can_surrender(visible_state, seat):
        raise RequestError(
            "cannot_surrender", f"Surrender is open in play, with {MAX_PIECES_TO_SURRENDER} pieces or fewer."
        )
    draft = _parse_turn(
        visible_state, seat, visibility, [order for order in orders if not isinstance(order, SurrenderPieces)]
    )
    draft.surrenders = surrenders
    return draft


def can_surrender(visible_state: GameState, seat: int) -> bool:
    return visible_state.stage == "play" and len(visible_state.list_spaces(seat)) <= MAX_PIECES_TO_SURRENDER


def find_incomplete_error(visible_state: GameState, draft: Draft) -> RequestError | None:
    """Returns the error for submitting `draft` as it is, or None if it is complete."""
    if visible_state.stage == "homes" and not draft.home:
        return RequestError("home_needed", "Choose a home face.")
    if visible_state.stage == "setup" and not draft.placements:
        return RequestError("piece_needed", "Place a piece on your home face.")
    if draft.piece_turn and not draft.piece_turn.can_land(movement.get_final_progress(draft.piece_turn, draft.actions)):
        return RequestError("cannot_land", "The move must end on an empty space.")
    return None


def _parse_turn(visible_state: GameState, seat: int, visibility: Visibility, orders: list[Order]) -> Draft:
    placements = [order for order in orders if isinstance(order, PlacePiece)]
    action_orders = [order for order in orders if isinstance(order, PieceActionOrder)]
    match visible_state.stage, orders:
        case _, []:
            return Draft()
        case "homes", [ChooseHome(face=face)]:
            if face not in placement.list_free_faces(visible_state):
                raise RequestError("face_not_free", f"{face} is not a free face.")
            return Draft(home=face)
        case "setup" | "play", _ if len(placements) == len(orders):
            placement.validate_placements(visible_state, seat, placements)
            return Draft(placements=placements)
        case "play", [SelectPiece(space=space), *rest] if len(action_orders) == len(rest):
            piece_turn = movement.select_piece(visible_state, seat, space, visibility)
            return Draft(piece_turn=piece_turn, actions=movement.plan_actions(piece_turn, action_orders))
    expected = {
        "homes": "chooses one home face",
        "setup": "places one piece",
        "play": "either selects one piece and acts with it, or places pieces, or passes",
    }
    raise RequestError("not_a_turn", f"A turn now {expected[visible_state.stage]}.")
