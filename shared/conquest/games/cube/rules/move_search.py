"""Breadth-first search over the actions that a piece can still take this turn."""

from collections.abc import Iterator, Sequence

from conquest.games.cube.definitions.geometry import Geometry, Space
from conquest.games.cube.definitions.strength import Pieces
from conquest.games.cube.definitions.units import UNITS
from conquest.games.cube.orders import Order, PieceActionOrder
from conquest.games.cube.rules.piece_turn import PieceAction, PieceTurn, TurnProgress

Route = tuple[PieceAction, ...]

MAX_REACH = max(unit.reach for unit in UNITS.values())


def search_routes(piece_turn: PieceTurn, start: TurnProgress, *, steps_only: bool = False) -> Iterator[Route]:
    """Yields routes, shortest first. Each TurnProgress is expanded once, and no route attacks an unseen space."""
    queue: list[tuple[TurnProgress, Route]] = [(start, ())]
    reached = {start}
    for progress, route in queue:
        for action_type, space in piece_turn.list_legal_actions(progress, include_unseen=False):
            if steps_only and action_type != "step":
                continue
            action = piece_turn.simulate_action(progress, action_type, space)
            yield (*route, action)
            is_failed_attack = action.clash is not None and action.clash.verdict == "fails"
            if not is_failed_attack and action.after not in reached:
                reached.add(action.after)
                queue.append((action.after, (*route, action)))


def can_finish(piece_turn: PieceTurn, progress: TurnProgress) -> bool:
    return piece_turn.can_land(progress) or any(
        piece_turn.can_land(route[-1].after) for route in search_routes(piece_turn, progress)
    )


def find_attacker(geometry: Geometry, pieces: Pieces, target: Space) -> Space | None:
    """Returns the space of an enemy that could capture the piece on `target` in one turn, or None."""
    for space in geometry.list_within(target, MAX_REACH):
        attacker = pieces.get(space)
        if (
            attacker
            and attacker.seat != pieces[target].seat
            and space in geometry.list_within(target, UNITS[attacker.unit].reach)
        ):
            piece_turn = PieceTurn(geometry, pieces, space)
            ends = (route[-1].after for route in search_routes(piece_turn, piece_turn.start))
            if any(target in end.vacated and piece_turn.can_land(end) for end in ends):
                return space
    return None


def build_orders(route: Sequence[PieceAction]) -> list[Order]:
    return [PieceActionOrder(type=action.type, space=action.space) for action in route]
