"""Passing crests between the two seats of a Realm."""

from conquest.core.errors import RequestError
from conquest.games.realms.definitions.pieces import Crest
from conquest.games.realms.orders import PassCrest
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState

CRESTS: tuple[Crest, ...] = ("monarch", "general")


def list_crest_candidates() -> list[PassCrest]:
    return [PassCrest(type=order_type, crest=crest) for order_type in ("lend", "recall") for crest in CRESTS]


def pass_crest(context: ActionContext, order: PassCrest) -> None:
    realm = context.realm
    if len(realm.seats) < len(CRESTS):
        raise RequestError("no_partner", "You hold both crests, and have no partner to lend one to.")
    owner = realm.seats[CRESTS.index(order.crest)]
    if context.seat != owner:
        raise RequestError("not_your_crest", f"Only the {order.crest.title()} lends or recalls that crest.")
    if context.has_crest(order.crest) != (order.type == "lend"):
        raise RequestError(
            "crest_unmoved", f"That crest is already {'lent' if order.type == 'lend' else 'in your hands'}."
        )
    holder = next(seat for seat in realm.seats if seat != realm.crests[order.crest])
    context.state.update_realm(context.realm_index, crests=realm.crests | {order.crest: holder})


def vacate_seat(state: GameState, seat: int) -> None:
    """Removes `seat` from its Realm. A remaining partner receives both crests."""
    realm_index = state.get_realm_index(seat)
    remaining_seats = tuple(other for other in state.realms[realm_index].seats if other != seat)
    state.update_realm(realm_index, seats=remaining_seats)
    if remaining_seats:
        state.update_realm(realm_index, crests=dict.fromkeys(CRESTS, remaining_seats[0]))
