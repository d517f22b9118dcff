"""Replaces what a seat cannot see of the other Realms with values derived from the map."""

from conquest.engine.dice import Dice
from conquest.games.realms.definitions import prices
from conquest.games.realms.rules.discovery_setup import redeal_hidden_discoveries
from conquest.games.realms.state import GameState


def redact_state(state: GameState, seat: int | None, dice: Dice) -> GameState:
    """Each other Realm gets the initial treasury and crests, its output to collect, and no orders, scrolls or finds.

    The effects and sites that `seat` does not know are dealt again from `dice`.
    """
    redacted = state.copy()
    own_realm = next(
        (index for index, realm in enumerate(state.realms) if realm.is_playing and seat in realm.seats), None
    )
    for index, realm in enumerate(state.realms):
        if index != own_realm:
            seats = realm.seats or (index * state.seats_a_realm,)
            redacted.update_realm(
                index,
                crests={"monarch": seats[0], "general": seats[-1]},
                treasury=prices.INITIAL_TREASURY,
                harvest=state.compute_income(index) if realm.is_playing else None,
                scrolls=(),
                orders=(),
                letters=(),
            )
    own_seats = () if own_realm is None else state.realms[own_realm].seats
    redacted.offers = [
        offer.copy_with(signed=tuple(signer for signer in offer.signed if signer in own_seats))
        for offer in state.offers
        if own_realm in offer.terms.realms
    ]
    if state.discovery:
        redacted.discovery = redeal_hidden_discoveries(state, state.discovery.copy_visible_to(own_realm), dice)
    return redacted
