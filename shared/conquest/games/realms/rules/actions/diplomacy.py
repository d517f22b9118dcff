"""Gifts, alliances and vassalage. An offer is secret; a pact is public, and holds from the next phase."""

from collections.abc import Iterator

from conquest.core.errors import RequestError
from conquest.games.realms.definitions.pieces import NO_RESOURCES, RealmOffer, RealmPact, RealmTerms, Resources
from conquest.games.realms.events import RealmPactChanged
from conquest.games.realms.orders import Parley, RoyalGift
from conquest.games.realms.rules.actions.alliance_conditions import (
    find_enemy_conflict,
    require_not_common_enemy,
    validate_conditions,
)
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState


def send_gift(context: ActionContext, order: RoyalGift) -> None:
    context.require_crest("monarch")
    context.require_other_realm(order.to)
    require_not_common_enemy(context, order.to)
    gift = Resources(coins=order.coins, beans=order.beans, riel=order.riel)
    if gift == NO_RESOURCES:
        raise RequestError("empty_gift", "A gift needs at least one Coin, Bean or Riel.")
    context.pay_price(gift)
    context.state.credit_treasury(order.to, gift)
    context.send_letter(order.to, order)


def apply_parley(context: ActionContext, order: Parley) -> None:
    if context.realm_index not in order.terms.realms:
        raise RequestError("not_your_pact", "Your Realm is no party to that.")
    context.require_other_realm(order.terms.get_partner(context.realm_index))
    if order.type == "refuse":
        _refuse_offer(context, order)
    elif order.reason:
        raise RequestError("unexpected_reason", "Only a refusal gives a reason.")
    else:
        {"propose": _propose_pact, "sign": _sign_offer, "end": _end_pact}[order.type](context, order.terms)


def list_pending_signers(state: GameState, offer: RealmOffer) -> list[int]:
    """Returns the seats yet to sign: all seats of a would-be Vassal, and otherwise the Monarch's crest holder."""
    seats = []
    for realm_index in offer.terms.realms:
        realm = state.realms[realm_index]
        if _is_vassal_party(offer.terms, realm_index):
            seats += [seat for seat in realm.seats if seat not in offer.signed]
        elif realm_index not in offer.sealed:
            seats.append(realm.crests["monarch"])
    return seats


def settle_offers(state: GameState) -> list[RealmPactChanged]:
    """Converts fully signed offers to pacts, and removes offers that are no longer possible."""
    sealed = []
    for offer in state.offers:
        if not list_pending_signers(state, offer) and not _find_pact_conflict(state, offer.terms):
            last = None if offer.terms.phases is None else state.phase + offer.terms.phases
            state.pacts.append(RealmPact(terms=offer.terms, first=state.phase + 1, last=last))
            sealed.append(RealmPactChanged(change="sealed", terms=offer.terms))
    state.offers = [offer for offer in state.offers if not _find_pact_conflict(state, offer.terms)]
    return sealed


def _propose_pact(context: ActionContext, terms: RealmTerms) -> None:
    state = context.state
    _require_authority(context, terms)
    if terms.kind == "vassalage" and terms.phases:
        raise RequestError("no_term", "Vassalage has no term: it lasts until the Overlord releases the Vassal.")
    validate_conditions(context, terms)
    if conflict := _find_pact_conflict(state, terms):
        raise RequestError("pact_impossible", conflict)
    if any(offer.terms.kind == terms.kind and offer.terms.is_between(*terms.realms) for offer in state.offers):
        raise RequestError(
            "already_offered", f"An offer of {terms.kind} already lies between you. Settle that one first."
        )
    state.offers.append(RealmOffer(terms=terms, made_in=state.phase))
    _sign_offer(context, terms)


def _sign_offer(context: ActionContext, terms: RealmTerms) -> None:
    state, offer = context.state, _get_offer(context, terms)
    if context.seat not in list_pending_signers(state, offer):
        raise RequestError("not_yours_to_sign", "That offer is not waiting for your signature.")
    if _is_vassal_party(terms, context.realm_index):
        signed = offer.copy_with(signed=(*offer.signed, context.seat))
    else:
        signed = offer.copy_with(sealed=(*offer.sealed, context.realm_index))
    state.offers[state.offers.index(offer)] = signed
    context.informed_realms.update(terms.realms)
    if not list_pending_signers(state, signed):
        context.events += settle_offers(state)


def _refuse_offer(context: ActionContext, order: Parley) -> None:
    terms = order.terms
    _require_authority(context, terms)
    context.state.offers.remove(_get_offer(context, terms))
    context.send_letter(terms.get_partner(context.realm_index), order)


def _end_pact(context: ActionContext, terms: RealmTerms) -> None:
    state = context.state
    context.require_crest("monarch")
    pact = next((pact for pact in state.pacts if pact.terms == terms and pact.is_active_in(state.phase)), None)
    if pact is None:
        raise RequestError("no_such_pact", "No such pact is in force.")
    if _is_vassal_party(terms, context.realm_index):
        raise RequestError("vassal_bound", "Only the Overlord can release a Vassal.")
    if pact.last is not None:
        raise RequestError("pact_bound", "That pact already has its last phase, and runs until then.")
    state.pacts[state.pacts.index(pact)] = pact.copy_with(last=state.phase)
    context.events.append(RealmPactChanged(change="renounced", terms=terms, by=context.realm_index))


def _find_pact_conflict(state: GameState, terms: RealmTerms) -> str | None:
    """Returns why the pact cannot be active next phase, or None. Reads only public state."""
    next_phase = state.phase + 1
    if not all(state.realms[realm].is_playing for realm in terms.realms):
        return "One of the Realms has left the game."
    if next_phase > state.last_phase:
        return "A pact starts next phase, and this is the last."
    if conflict := find_enemy_conflict(state, terms):
        return conflict
    if terms.kind == "alliance":
        bound = any(pact.terms.is_between(*terms.realms) and pact.is_active_in(next_phase) for pact in state.pacts)
        return "You are already allied." if bound else None
    (vassal, overlord), overlords = terms.realms, state.get_overlords(next_phase)
    if vassal in overlords:
        return "No Realm has two Overlords."
    return "No Realm is both Vassal and Overlord." if overlord in overlords or vassal in overlords.values() else None


def _is_vassal_party(terms: RealmTerms, realm: int) -> bool:
    return terms.kind == "vassalage" and terms.realms[0] == realm


def _require_authority(context: ActionContext, terms: RealmTerms) -> None:
    if not _is_vassal_party(terms, context.realm_index):
        context.require_crest("monarch")


def _get_offer(context: ActionContext, terms: RealmTerms) -> RealmOffer:
    offer = next((offer for offer in context.state.offers if offer.terms == terms), None)
    if offer is None:
        raise RequestError("no_such_offer", "That offer is no longer on the table.")
    return offer


def list_parley_candidates(context: ActionContext, other_realms: list[int]) -> Iterator[Parley]:
    state, realm_index = context.state, context.realm_index
    for other in other_realms:
        yield Parley(type="propose", terms=RealmTerms(kind="alliance", realms=(realm_index, other)))
        yield Parley(type="propose", terms=RealmTerms(kind="vassalage", realms=(other, realm_index)))
        yield Parley(type="propose", terms=RealmTerms(kind="vassalage", realms=(realm_index, other)))
    for offer in state.offers:
        yield Parley(type="sign", terms=offer.terms)
        yield Parley(type="refuse", terms=offer.terms)
    yield from (Parley(type="end", terms=pact.terms) for pact in state.pacts if pact.is_active_in(state.phase))
