"""Validates and seals the General's orders to Forces."""

from itertools import pairwise

from conquest.core.errors import RequestError
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.geography import Adjacency, format_territory_name
from conquest.games.realms.orders import ForceMoves, ForceOrder, ForceStays, ForceStrikes, ForceSupports
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState


def apply_force_order(context: ActionContext, order: ForceOrder) -> None:
    context.require_crest("general")
    context.require_force(order.force)
    commanders = context.state.list_commanders(order.force)
    if context.realm_index not in commanders:
        raise RequestError("not_your_force", "You command only your own Forces and your Vassals’.")
    _require_reach(context, order)
    earlier = [existing for existing in context.realm.force_orders if existing.force == order.force]
    if order in earlier:
        return
    if len(earlier) >= prices.MAX_ORDERS_PER_FORCE:
        raise RequestError(
            "too_many_orders", f"A Force takes at most {prices.MAX_ORDERS_PER_FORCE} orders a phase from you."
        )
    if isinstance(order, ForceMoves):
        context.pay_price(prices.get_move_price(len(order.path)))
    context.seal_order(order)
    if not earlier:
        context.informed_realms.update(commanders)


def list_orderable_forces(context: ActionContext) -> list[str]:
    state, ordered_forces = context.state, [order.force for order in context.realm.force_orders]
    commanded = (force for force in state.forces if context.realm_index in state.list_commanders(force))
    return [
        force
        for force in commanded
        if context.has_crest("general") and ordered_forces.count(force) < prices.MAX_ORDERS_PER_FORCE
    ]


def can_support(state: GameState, adjacency: Adjacency, force: str, leader: str) -> bool:
    """Returns whether `force` and `leader` differ and have an adjacent territory in common."""
    return force != leader and not set(adjacency[state.forces[force].at]).isdisjoint(adjacency[state.forces[leader].at])


def _require_reach(context: ActionContext, order: ForceOrder) -> None:
    state = context.state
    start = state.forces[order.force].at
    match order:
        case ForceStrikes(type="attack") if order.target == start:
            return
        case ForceStays(type="investigate") if start not in state.get_rumors():
            raise RequestError("no_rumor", "A Force investigates only the rumour in the territory where it stands.")
        case ForceStrikes():
            _require_path(context, (start, order.target))
        case ForceMoves():
            _require_path(context, (start, *order.path))
        case ForceSupports():
            context.require_force(order.leader)
            if not can_support(state, state.get_adjacency(), order.force, order.leader):
                raise RequestError(
                    "out_of_reach", "A Force supports another’s invasion of land that both of them border."
                )


def _require_path(context: ActionContext, path: tuple[str, ...]) -> None:
    adjacency = context.state.get_adjacency()
    if len(set(path)) < len(path):
        raise RequestError(
            "out_of_reach", "A Force cannot enter a territory where it already stands, or enter one twice."
        )
    for origin, neighbor in pairwise(path):
        context.require_territory(neighbor)
        if neighbor not in adjacency[origin]:
            raise RequestError(
                "out_of_reach",
                f"There is no way from {format_territory_name(origin)} to {format_territory_name(neighbor)}.",
            )
