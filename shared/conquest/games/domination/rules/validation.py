"""Validation shared by several order types."""

from conquest.core.errors import RequestError
from conquest.games.domination.definitions.geography import NAMES, NEIGHBORS
from conquest.games.domination.state import GameState


def require_own_state(game_state: GameState, seat: int, state: str) -> None:
    if game_state.owners[state] != seat:
        raise RequestError("not_yours", f"You do not hold {NAMES[state]}.")


def validate_movement(game_state: GameState, seat: int, source: str, target: str, count: int) -> None:
    require_own_state(game_state, seat, source)
    if target not in NEIGHBORS[source]:
        raise RequestError("no_border", f"{NAMES[source]} does not border {NAMES[target]}.")
    spare = game_state.battalions[source] - 1
    if not spare:
        raise RequestError("last_battalion", f"{NAMES[source]} has one battalion, which must stay.")
    require_in_range("count", f"The number leaving {NAMES[source]}", count, 1, spare)


def require_in_range(code: str, label: str, count: int, minimum: int, maximum: int) -> None:
    if not minimum <= count <= maximum:
        allowed = str(maximum) if minimum == maximum else f"from {minimum} to {maximum}"
        raise RequestError(code, f"{label} must be {allowed}, not {count}.")
