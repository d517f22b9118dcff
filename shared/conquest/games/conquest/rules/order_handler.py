"""The handler interface for an order type, and shared validation."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypedDict, TypeVar

from conquest.core.errors import RequestError
from conquest.games.conquest.definitions.fizzle_reasons import FizzleReason
from conquest.games.conquest.definitions.pieces import Agent, Asset
from conquest.games.conquest.orders import Attack, Influence, Missile
from conquest.games.conquest.rules.rival_context import RivalContext
from conquest.games.conquest.rules.turn_context import TurnContext
from conquest.games.conquest.state import GameState, Province

OrderT = TypeVar("OrderT")


class TargetDetails(TypedDict, total=False):
    """The fields of `choices.models.Target` that depend on the order type."""

    progress: int
    decisive: bool
    aims: Sequence[Agent | Asset]


@dataclass(frozen=True, kw_only=True)
class OrderHandler(Generic[OrderT]):
    """The rules of one order type. Submission, the order form, the bots and the resolver all call these functions."""

    validate_order: Callable[[GameState, int, OrderT], None]
    """Takes (state, seat, order). Raises RequestError, which rejects the whole submission."""
    validate_locked_order: Callable[[GameState, int, OrderT], None] | None = None
    """Replaces `validate_order` for an order whose target may have resigned since it was submitted."""
    list_candidates: Callable[[GameState, int, str], Iterable[OrderT]]
    """Takes (state, seat, source province). Returns the valid orders that the order form lists."""
    get_fizzle_reason: Callable[[TurnContext, int, OrderT], FizzleReason | None]
    """Takes (context, seat, order). Returns None if the order can be executed now."""
    execute_order: Callable[[TurnContext, int, int, OrderT], None]
    """Takes (context, seat, order index, order)."""

    # The remaining fields are for the order form only.
    has_source: bool = True
    """If False, `list_candidates` is called once, with EMPIRE as the source."""
    no_target_reason: str | None = None
    """Shown if there are no candidates. None for an order type that takes no target."""
    get_max_count: Callable[[TurnContext, int, OrderT], int | None] = lambda context, seat, order: None
    get_target_details: Callable[[TurnContext, int, OrderT], TargetDetails] = lambda context, seat, order: {}
    is_fizzle_certain: Callable[[TurnContext, OrderT, FizzleReason], bool] = lambda context, order, reason: True
    """False if a rival's purchase this turn can remove the reason."""
    find_warning: Callable[[TurnContext, OrderT], str | None] = lambda context, order: None
    """Returns a sentence if the order may have no effect even when no rival gives orders."""
    find_fizzle_risk: Callable[[RivalContext, OrderT], str | None] = lambda rivals, order: None
    """Returns a clause if rivals' existing pieces can make the order fizzle."""


def require_living_seat(state: GameState, seat: int) -> None:
    if not 0 <= seat < len(state.generals):
        raise RequestError("no_such_seat", "There is no such general at this table.")
    if not state.is_alive(seat):
        raise RequestError("eliminated", "That general has been eliminated.")


def require_province(state: GameState, id_: str) -> Province:
    if id_ not in state.provinces:
        raise RequestError("no_such_province", f"There is no province called {id_}.")
    return state.provinces[id_]


def require_own_province(state: GameState, seat: int, id_: str) -> None:
    if require_province(state, id_).owner != seat:
        raise RequestError("not_held", f"You do not hold {id_}.")


def require_foreign_province(state: GameState, seat: int, id_: str) -> None:
    if require_province(state, id_).owner == seat:
        raise RequestError("own_province", f"{id_} is your own province.")
    require_no_ally(state, seat, state.provinces[id_].owner)


def require_no_ally(state: GameState, seat: int, target_seat: int | None) -> None:
    if state.is_ally(seat, target_seat):
        raise RequestError("allied", "You cannot aim an order at an ally.")


def require_in_reach(state: GameState, order: Attack | Missile | Influence, reach: int) -> None:
    if order.target not in state.geography.find_within(order.source, reach):
        borders = "1 border" if reach == 1 else f"{reach} borders"
        raise RequestError("out_of_reach", f"{order.target} is more than {borders} from {order.source}.")
