"""A greedy scripted player that models a person in a first game. It shares no strategy with the bot levels."""

from conquest.engine.news_inputs import DayInputs
from conquest.games.realms.definitions.geography import CROWN
from conquest.games.realms.orders import ForceMoves, ForceStays, ForceStrikes, Muster, Order, Parley
from conquest.games.realms.rules.actions.order_dispatch import apply_orders, has_pending_actions, list_unordered_forces
from conquest.games.realms.rules.actions.purchases import get_next_force_price
from conquest.games.realms.state import GameState


def choose_newcomer_orders(
    state: GameState, seat: int, day: DayInputs, seed: bytes, last_turn: int | None
) -> list[Order]:
    """Raises whenever affordable. Each Force invades the richest undefended land, moves toward some, or Fortifies."""
    if not has_pending_actions(state, seat):
        return []
    realm_index = state.get_realm_index(seat)
    state = state.copy_visible_to(realm_index)
    adjacency, own = state.get_adjacency(), state.list_territories(realm_index)
    empty = [
        name
        for name, land in state.lands.items()
        if land.owner != realm_index and not land.strongholds and not state.list_forces_in(name)
    ]
    frontier = [name for name in own if set(adjacency[name]) & set(empty)]
    orders: list[Order] = [Parley(type="refuse", terms=offer.terms) for offer in state.offers]
    for force in list_unordered_forces(state, realm_index):
        borders = adjacency[state.forces[force].at]
        if targets := [name for name in empty if name in borders]:
            target = max(targets, key=lambda name: state.lands[name].output.coins)
            empty.remove(target)
            orders.append(ForceStrikes(type="invade", force=force, target=target))
        elif steps := [name for name in frontier if name in borders]:
            orders.append(ForceMoves(force=force, path=(steps[0],)))
        else:
            orders.append(ForceStays(type="fortify", force=force))
    while (context := apply_orders(state, seat, orders)).realm.treasury.can_afford(
        get_next_force_price(context.state, realm_index)
    ):
        orders.append(Muster(type="raise", territory=[*frontier, *own, CROWN][0]))
    return orders
