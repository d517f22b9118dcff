"""The secret, simultaneous deployment before the first round."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from conquest.core.errors import RequestError
from conquest.games.domination.definitions.geography import NAMES
from conquest.games.domination.events import ForcesDeployed
from conquest.games.domination.orders import DeployForces, Order
from conquest.games.domination.rules.validation import require_own_state
from conquest.games.domination.state import GameState


def validate_deployment(game_state: GameState, seat: int, orders: Sequence[Order]) -> DeployForces:
    if game_state.stage != "deploy":
        raise RequestError("already_deployed", "Deployment is over. Orders now apply at once, on your turn.")
    if len(orders) != 1 or not isinstance(order := orders[0], DeployForces):
        raise RequestError("deploy_first", "The game opens with one order from each general: a deployment.")
    for state in order.battalions:
        require_own_state(game_state, seat, state)
    for state in game_state.list_states(seat):
        if not order.battalions.get(state):
            raise RequestError("empty_state", f"{NAMES[state]} needs at least one battalion.")
    total, expected_total = sum(order.battalions.values()), game_state.count_battalions(seat) + game_state.reserve
    if total != expected_total:
        raise RequestError("deployment_total", f"Deploy exactly {expected_total} battalions, not {total}.")
    return order


def spread_evenly(game_state: GameState, seat: int) -> Counter[str]:
    """Distributes the reserve round-robin over the states of `seat`."""
    return Counter(islice(cycle(game_state.list_states(seat)), game_state.reserve))


def build_deployment(game_state: GameState, seat: int, added: Counter[str]) -> DeployForces:
    return DeployForces(battalions={state: 1 + added[state] for state in game_state.list_states(seat)})


def complete_deployment(game_state: GameState, seat: int, order: DeployForces) -> DeployForces:
    """Distributes the battalions that `order` leaves unplaced round-robin over the states of `seat`."""
    states = game_state.list_states(seat)
    battalions = Counter(dict.fromkeys(states, 1) | order.battalions)
    unplaced_count = game_state.count_battalions(seat) + game_state.reserve - battalions.total()
    battalions.update(islice(cycle(states), max(0, unplaced_count)))
    return order.copy_with(battalions=dict(battalions))


def apply_deployment(game_state: GameState, seat: int, order: DeployForces | None) -> ForcesDeployed:
    order = order or build_deployment(game_state, seat, spread_evenly(game_state, seat))
    game_state.battalions |= order.battalions
    return ForcesDeployed(seat=seat, battalions=dict(sorted(order.battalions.items())))
