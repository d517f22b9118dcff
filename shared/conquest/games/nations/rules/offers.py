"""Offers may be made and answered at any time. One that is accepted applies on its sender's turn."""

from collections.abc import Iterator

from conquest.core.errors import RequestError
from conquest.engine.dice import Dice
from conquest.engine.protocol import BotLevel
from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.state_models import Offer, OfferKind
from conquest.games.nations.events import Event
from conquest.games.nations.orders import AnswerOrder, OfferOrder
from conquest.games.nations.rules import alien_deals, alliance_merge, alliances, gifts, subjects
from conquest.games.nations.rules.offer_responses import get_decline_reason
from conquest.games.nations.rules.order_handler import OrderHandler, Quote, require, require_other_free
from conquest.games.nations.state import GameState

OFFER_LIFETIME_ROUNDS = 2
MAX_OPEN_OFFER_COUNT = 8

OFFER_DESCRIPTIONS: dict[OfferKind, str] = {
    "alliance": "You share land, income and score. Founding it takes your whole turn",
    "coalesce": f"The alliance becomes one nation, with your turn, for {costs.COALESCE}",
    "land": "It is left out of their next income",
    "service": "You pay them half your points, and neither can attack the other",
    **{tie: subjects.describe_tie(tie) for tie in subjects.TRIBUTE_DESCRIPTIONS},
}


def quote_offer(state: GameState, nation: int, order: OfferOrder) -> Quote:
    _validate_offer(state, order.kind, nation, order.nation, order.territory)
    own = [offer for offer in state.offers if offer.sender == nation]
    repeated = any(
        (other.kind, other.receiver, other.territory) == (order.kind, order.nation, order.territory) for other in own
    )
    require(not repeated, "already_offered", "That offer is open already.")
    require(
        len(own) < MAX_OPEN_OFFER_COUNT, "too_many_offers", f"You may have {MAX_OPEN_OFFER_COUNT} offers open at once."
    )
    if order.nation == state.aliens:
        is_pending = any(offer.receiver == state.aliens for offer in own)
        require(not is_pending, "deal_pending", "The Hozzlerns have yet to answer your last offer.")
        return Quote(description=alien_deals.describe_deal(state, order.kind, nation, order.territory))
    is_answered_by_computer = all(state.find_seat(other) is None for other in _list_respondents(state, nation, order))
    if state.is_to_move(nation) and is_answered_by_computer:
        spent = order.kind == "alliance" and state.turn.spent
        require(not spent, "already_spent", "Founding an alliance takes a whole turn, so offer it before you spend.")
        lacks_points = order.kind == "coalesce" and state.turn.purses[0].points < costs.COALESCE
        require(not lacks_points, "cannot_afford", f"Coalescing costs {costs.COALESCE}.")
    return Quote(description=OFFER_DESCRIPTIONS[order.kind])


def make_offer(state: GameState, nation: int, order: OfferOrder) -> None:
    asked = _list_respondents(state, nation, order)
    offer = Offer(state.allocate_serial(), order.kind, nation, order.nation, order.territory, state.round, asked)
    state.offers.append(offer)
    state.log_event("offered", nation, order.nation, order.territory, detail=order.kind)
    answer_for_computer_nations(state, offer)
    if offer in state.offers and not offer.awaiting and state.is_to_move(nation):
        _apply_offer(state, offer)


def answer_for_computer_nations(state: GameState, offer: Offer) -> None:
    for asked in offer.awaiting:
        if offer in state.offers and asked != state.aliens and state.find_seat(asked) is None:
            answer = get_computer_answer(state, asked, offer, state.options.computer_level)
            answer_offer(state, asked, answer if state.has_version_3_rules else answer.copy_with(reason=None))


def answer_for_aliens(state: GameState, dice: Dice) -> None:
    """Called at the start of the aliens' turn."""
    while offer := next((other for other in state.offers if other.receiver == state.aliens), None):
        if _close_offer(state, offer):
            alien_deals.roll_answer(state, offer, dice)


def get_computer_answer(state: GameState, nation: int, offer: Offer, level: BotLevel) -> AnswerOrder:
    reason = get_decline_reason(state, nation, offer.kind, offer.sender, level)
    return AnswerOrder(offer=offer.number, accept=reason is None, reason=reason)


def quote_answer(state: GameState, nation: int, order: AnswerOrder) -> Quote:
    asked = any(other.number == order.offer and nation in other.awaiting for other in state.offers)
    require(asked, "no_such_offer", "That offer is not waiting for your answer.")
    return Quote(description="It applies as their next turn begins" if order.accept else "")


def answer_offer(state: GameState, nation: int, order: AnswerOrder) -> None:
    offer = next(other for other in state.offers if other.number == order.offer)
    offer.awaiting = [asked for asked in offer.awaiting if asked != nation]
    if not order.accept:
        state.offers.remove(offer)
        state.log.append(
            Event("declined", nation, offer.sender, offer.territory, detail=offer.kind, reason=order.reason)
        )


def apply_accepted_offers(state: GameState, nation: int) -> None:
    """Called at the start of `nation`'s turn. Revalidates each offer, because the state may have changed."""
    for offer in [other for other in state.offers if other.sender == nation and not other.awaiting]:
        if offer in state.offers:
            _apply_offer(state, offer)


def expire_offers(state: GameState) -> None:
    """Called at the end of each round."""
    for offer in list(state.offers):
        if offer.awaiting and state.round - offer.made_in >= OFFER_LIFETIME_ROUNDS:
            state.offers.remove(offer)
            _log_lapse(state, offer)


def _log_lapse(state: GameState, offer: Offer) -> None:
    state.log_event("lapsed", offer.sender, offer.receiver, offer.territory, detail=offer.kind)


def _close_offer(state: GameState, offer: Offer) -> bool:
    """Removes `offer` from the open offers. Returns False, and logs that it lapsed, if it is no longer valid."""
    state.offers.remove(offer)
    try:
        _validate_offer(state, offer.kind, offer.sender, offer.receiver, offer.territory)
    except RequestError:
        _log_lapse(state, offer)
        return False
    return True


def _apply_offer(state: GameState, offer: Offer) -> None:
    if not _close_offer(state, offer):
        return
    sender, receiver = offer.sender, offer.receiver
    match offer.kind:
        case "alliance":
            alliances.create_alliance(state, sender, receiver)
        case "coalesce":
            alliance_merge.coalesce_alliance(state, sender)
        case "land":
            assert offer.territory is not None
            gifts.cede_land(state, sender, receiver, offer.territory)
        case "service":
            subjects.create_tie(state, receiver, sender, "vassal")
        case tie:
            subjects.create_tie(state, sender, receiver, tie)


def _validate_offer(state: GameState, kind: OfferKind, sender: int, receiver: int, land: int | None) -> None:
    is_alien_deal = receiver == state.aliens and state.has_version_3_rules
    if not is_alien_deal:
        require_other_free(state, sender, receiver)
    require(kind == "land" or land is None, "needless_territory", "Only an offer of land names a territory.")
    match kind:
        case _ if is_alien_deal:
            alien_deals.validate_deal(state, kind, sender, land)
        case "alliance":
            alliances.validate_alliance(state, sender, receiver)
        case "coalesce":
            alliance_merge.validate_coalescence(state, sender, receiver)
        case "land":
            gifts.validate_cession(state, sender, receiver, land)
        case "service":
            subjects.validate_tie(state, master=receiver, subject=sender)
        case _:
            subjects.validate_tie(state, master=sender, subject=receiver)


def _list_respondents(state: GameState, nation: int, order: OfferOrder) -> list[int]:
    if order.kind == "coalesce":
        return [member for member in state.get_team(nation) if member != nation]
    return [order.nation]


def _list_offer_orders(state: GameState, nation: int) -> Iterator[OfferOrder]:
    for other in sorted({*state.list_neighbors(state.get_lands(*state.get_team(nation))), *state.get_team(nation)}):
        yield from (OfferOrder(kind=kind, nation=other) for kind in OFFER_DESCRIPTIONS if kind != "land")
    for land in sorted(state.get_lands(nation)):
        yield from (OfferOrder(kind="land", nation=other, territory=land) for other in state.list_neighbors([land]))
    if state.invasion:
        yield OfferOrder(kind="service", nation=state.aliens)
        for land in sorted(state.get_lands(nation)):
            yield OfferOrder(kind="land", nation=state.aliens, territory=land)


def _list_answer_orders(state: GameState, nation: int) -> Iterator[AnswerOrder]:
    for offer in state.offers:
        if nation in offer.awaiting:
            yield from (AnswerOrder(offer=offer.number, accept=accept) for accept in (True, False))


OFFER = OrderHandler(quote_offer, make_offer, _list_offer_orders, off_turn=True)
ANSWER = OrderHandler(quote_answer, answer_offer, _list_answer_orders, off_turn=True)
