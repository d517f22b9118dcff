"""Pays each alliance's tribute as a phase opens."""

from conquest.games.realms.definitions.pieces import NO_RESOURCES, Resources
from conquest.games.realms.events import TributePaid
from conquest.games.realms.state import GameState


def pay_tributes(state: GameState) -> list[TributePaid]:
    """Moves each tribute from its payer's harvest to the ally's treasury, oldest alliance first.

    A harvest follows from the public map, so a shortfall reveals no treasury. It ends the alliance with this phase.
    """
    events = []
    for index, pact in enumerate(state.pacts):
        tribute = pact.terms.conditions.tribute if pact.terms.conditions else None
        if tribute is None or not pact.is_active_in(state.phase):
            continue
        harvest, recipient = state.realms[tribute.payer].harvest or NO_RESOURCES, pact.terms.get_partner(tribute.payer)
        paid = Resources(coins=min(harvest.coins, tribute.coins), beans=min(harvest.beans, tribute.beans))
        state.update_realm(tribute.payer, harvest=harvest - paid)
        state.credit_treasury(recipient, paid)
        if paid != tribute.amount:
            state.pacts[index] = pact.copy_with(last=state.phase, is_tribute_short=True)
        events.append(TributePaid(payer=tribute.payer, recipient=recipient, paid=paid, is_short=paid != tribute.amount))
    return events
