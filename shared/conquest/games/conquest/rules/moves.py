"""Phase 8. Moves soldiers between a general's adjacent provinces, by land or sea. One must remain in the source."""

from conquest.core.errors import RequestError
from conquest.games.conquest.definitions.fizzle_reasons import FizzleReason
from conquest.games.conquest.definitions.pieces import add_pieces, remove_pieces
from conquest.games.conquest.orders import Move
from conquest.games.conquest.rules import lazy_events
from conquest.games.conquest.rules.order_handler import (
    OrderHandler,
    require_own_province,
)
from conquest.games.conquest.rules.turn_context import TurnContext
from conquest.games.conquest.state import GameState


def validate_order(state: GameState, seat: int, order: Move) -> None:
    require_own_province(state, seat, order.source)
    require_own_province(state, seat, order.target)
    if not state.geography.are_adjacent(order.source, order.target):
        raise RequestError("not_adjacent", f"{order.source} does not border {order.target}.")


def list_candidates(state: GameState, seat: int, source: str) -> list[Move]:
    neighbors = state.geography.get_neighbors(source)
    return [Move(source, target, 1) for target in neighbors if state.provinces[target].owner == seat]


def get_fizzle_reason(context: TurnContext, seat: int, order: Move) -> FizzleReason | None:
    return None if context.provinces[order.source].spare_soldiers else "no_soldier_to_spare"


def execute_order(context: TurnContext, seat: int, index: int, order: Move) -> None:
    source = context.provinces[order.source]
    count = min(order.count, source.spare_soldiers)
    remove_pieces(source.units, "soldier", count)
    add_pieces(context.provinces[order.target].units, "soldier", count)
    context.ledger.append(lazy_events.Moved(seat, index, order.source, order.target, count, order.count))


def get_max_count(context: TurnContext, seat: int, order: Move) -> int:
    return context.provinces[order.source].spare_soldiers


MOVE = OrderHandler[Move](
    validate_order=validate_order,
    list_candidates=list_candidates,
    get_fizzle_reason=get_fizzle_reason,
    execute_order=execute_order,
    no_target_reason="No province of yours borders this one.",
    get_max_count=get_max_count,
)
