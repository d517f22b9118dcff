"""The handler interface for an order type, and shared validation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from conquest.core.errors import RequestError
from conquest.games.nations.definitions.geography import Territory
from conquest.games.nations.orders import LandOrder, LandOrderType
from conquest.games.nations.state import GameState

OrderT = TypeVar("OrderT")


class Quote(NamedTuple):
    price: int = 0
    description: str = ""
    purse: int = 0


@dataclass(frozen=True)
class OrderHandler(Generic[OrderT]):
    quote: Callable[[GameState, int, OrderT], Quote]
    """Returns the price, or raises RequestError. Does not check that the nation can afford it."""
    apply: Callable[[GameState, int, OrderT], None]
    candidates: Callable[[GameState, int], Iterable[OrderT]]
    """The orders to quote when building choices."""
    off_turn: bool = False


def require(condition: object, code: str, reason: str) -> None:
    if not condition:
        raise RequestError(code, reason)


def require_first_order(state: GameState, action: str) -> None:
    require(not state.turn.begun, "not_first_order", f"{action} must be the first order of your turn.")


def require_phase(state: GameState, phase: int, feature: str) -> None:
    require(state.phase >= phase, "too_early", f"{feature} must wait for Phase {phase}.")


def require_other_free(state: GameState, nation: int, other: int) -> None:
    require(other != state.aliens, "aliens_refuse", "The Hozzlerns do not answer.")
    free = other != nation and other in range(state.aliens) and state.nations[other].status == "free"
    require(free, "not_a_free_nation", "That must be another nation, and a free one.")


def get_territory(state: GameState, number: int) -> Territory:
    if number not in state.map:
        raise RequestError("no_such_territory", f"The map has no territory {number}.")
    return state.map[number]


def get_purse_index(state: GameState, number: int) -> int:
    """The index of the purse whose section contains territory `number`. Raises RequestError if there is none."""
    name = get_territory(state, number).name
    for index, purse in enumerate(state.turn.purses):
        if number in purse.lands:
            return index
    raise RequestError("not_yours", f"You do not hold {name}.")


def list_held_lands(state: GameState) -> list[int]:
    """The territories in all sections of the nation to move."""
    return sorted(land for purse in state.turn.purses for land in purse.lands)


def make_land_candidates(
    kind: LandOrderType, condition: Callable[[GameState, int], object] = lambda state, nation: True
) -> Callable[[GameState, int], Iterable[LandOrder]]:
    """Returns a `candidates` function with one `kind` order per held territory, if `condition` holds."""
    return lambda state, nation: (
        [LandOrder(type=kind, territory=land) for land in list_held_lands(state)] if condition(state, nation) else []
    )


def make_single_candidate(order: OrderT) -> Callable[[GameState, int], Iterable[OrderT]]:
    return lambda state, nation: [order]
