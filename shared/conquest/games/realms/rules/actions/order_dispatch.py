"""Routes each order to its handler during a phase. An order is rejected immediately or accepted irrevocably."""

from collections.abc import Iterable

from conquest.core.errors import RequestError
from conquest.games.realms.orders import (
    CedeLand,
    CollectOutput,
    ImproveLand,
    Muster,
    Order,
    Parley,
    PassCrest,
    RoyalGift,
    SpecialOrder,
    UseScroll,
)
from conquest.games.realms.rules.actions import crests, diplomacy, force_orders, purchases, special_orders
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState


def apply_orders(state: GameState, seat: int, orders: Iterable[Order]) -> ActionContext:
    """Applies `orders` to a copy of `state`, and returns the context that holds the copy."""
    context = ActionContext(state.copy(), seat)
    if state.victory or not context.realm.is_playing or seat not in context.realm.seats:
        raise RequestError("not_playing", "You are no longer in this game.")
    _collect_if_monarch(context)
    for order in orders:
        apply_order(context, order)
    return context


def apply_order(context: ActionContext, order: Order) -> None:  # noqa: C901
    match order:
        case CollectOutput():
            context.require_crest("monarch")
        case Muster():
            purchases.order_muster(context, order)
        case SpecialOrder():
            special_orders.give_special_order(context, order)
        case CedeLand():
            purchases.order_cession(context, order)
        case ImproveLand():
            purchases.improve_land(context, order)
        case UseScroll(type="inscribe"):
            purchases.inscribe_scroll(context, order.scroll)
        case UseScroll():
            purchases.cast_scroll(context, order)
        case RoyalGift():
            diplomacy.send_gift(context, order)
        case Parley():
            diplomacy.apply_parley(context, order)
        case PassCrest():
            crests.pass_crest(context, order)
            _collect_if_monarch(context)
        case _:
            force_orders.apply_force_order(context, order)


def is_allowed(context: ActionContext, order: Order) -> bool:
    try:
        apply_order(ActionContext(context.state.copy(), context.seat), order)
    except RequestError:
        return False
    return True


def has_pending_actions(state: GameState, seat: int) -> bool:
    """Returns whether `seat` has yet to collect, order a Force, raise its only Force, or answer an offer."""
    context = ActionContext(state, seat)
    realm = context.realm
    if context.has_crest("monarch") and realm.harvest is not None:
        return True
    if context.has_crest("general") and (
        list_unordered_forces(state, context.realm_index) or _should_raise_force(context)
    ):
        return True
    return any(seat in diplomacy.list_pending_signers(state, offer) for offer in state.offers)


def list_unordered_forces(state: GameState, realm: int) -> list[str]:
    """Returns the Forces of `realm` that neither it nor its Overlord has ordered."""
    ordered = {order.force for order in state.realms[realm].force_orders}
    ordered.update(state.list_forces_ordered_by_others(realm))
    return [force for force in state.list_forces(realm) if force not in ordered]


def _should_raise_force(context: ActionContext) -> bool:
    state, realm_index = context.state, context.realm_index
    has_no_forces = not state.count_paid_forces(realm_index)
    return has_no_forces and context.realm.treasury.can_afford(purchases.get_next_force_price(state, realm_index))


def _collect_if_monarch(context: ActionContext) -> None:
    if context.has_crest("monarch"):
        context.state.collect_harvest(context.realm_index)
