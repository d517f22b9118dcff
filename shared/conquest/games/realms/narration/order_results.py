"""Matches each revealed order of a phase with the event that decided it."""

from conquest.engine.narration.protocol import LedgerLine, OrderResult
from conquest.engine.narration.scenes import OrderOutcome
from conquest.games.realms import events
from conquest.games.realms.narration.event_text import format_ledger_line, format_order_line
from conquest.games.realms.narration.turn_data import TurnData
from conquest.games.realms.orders import ForceOrder, ForceStays, SealedOrder, UseScroll


def list_order_results(turn_data: TurnData) -> list[OrderResult]:
    [closed] = turn_data.filter_events(events.SeasonClosed)
    results = []
    for revealed in turn_data.filter_events(events.RealmOrdersRevealed):
        seats = range(revealed.realm * closed.seats_a_realm, (revealed.realm + 1) * closed.seats_a_realm)
        for order in revealed.orders:
            outcome, causes = _find_outcome(turn_data, revealed.realm, order)
            details = [LedgerLine(format_ledger_line(cause, turn_data).text) for cause in causes]
            results.append(
                OrderResult(seats, outcome, LedgerLine(format_order_line(order, turn_data).text, (), details))
            )
    return results


def _find_outcome(turn_data: TurnData, realm: int, order: SealedOrder) -> tuple[OrderOutcome, list[events.Event]]:
    """Returns the outcome of `order`, and the events that explain it."""
    for event in turn_data.events:
        if not (outcome := _match_event(event, realm, order)):
            continue
        if isinstance(event, events.DuplicatesResolved) and isinstance(order, ForceOrder):
            halts = [cast for cast in turn_data.filter_events(events.ScrollCast) if cast.scroll.target == order.force]
            return "wiped" if halts else outcome, [*halts, event]
        if isinstance(event, events.EntryContested) and outcome == "done":
            claims = turn_data.filter_events(events.LandClaimed)
            return outcome, [event, *(claim for claim in claims if claim.territory == event.territory)]
        return outcome, [event]
    return "done", []


def _match_event(event: events.Event, realm: int, order: SealedOrder) -> OrderOutcome | None:
    """Returns the outcome that `event` gives to `order` of `realm`, or None if `event` does not concern it."""
    match event:
        case events.DuplicatesResolved() if order != event.counted and order in (*event.outranked, *event.undrawn):
            return "fizzled"
        case events.ScrollCast() if event.realm == realm and order == UseScroll(type="cast", scroll=event.scroll):
            return "fizzled" if event.fizzled else "done"
        case events.LandCeded() if (event.realm, event.order) == (realm, order):
            return "fizzled" if event.fizzled else "done"
        case events.SpecialOrderResolved() if (event.realm, event.order) == (realm, order):
            return "done"
        case events.SiteInvestigated() | events.ForceDestroyed() if _is_investigation_by(order, event.force):
            return "done" if isinstance(event, events.SiteInvestigated) else "failed"
        case events.LandMustered() if (event.realm, event.order) == (realm, order):
            return "fizzled" if event.owner is None else "done"
        case events.ForceIdled() | events.ForceBlocked() if event.order == order:
            return "fizzled" if isinstance(event, events.ForceIdled) else "failed"
        case events.StrengthComputed() if order in event.orders:
            return "done"
        case events.EntryContested():
            return next(("done" if bid.enters else "failed" for bid in event.bids if order in bid.orders), None)
    return None


def _is_investigation_by(order: SealedOrder, force: str) -> bool:
    return order == ForceStays(type="investigate", force=force)
