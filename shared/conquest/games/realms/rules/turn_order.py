"""Closes a phase: removes resigned Realms, resolves orders, checks for victory and advances the phase."""

from collections.abc import Collection
from typing import Literal

from conquest.engine.dice import Dice
from conquest.engine.protocol import Transition
from conquest.games.realms.definitions.pieces import RealmPact
from conquest.games.realms.events import Event, RealmEliminated, RealmOrdersRevealed, RealmPactChanged, SeasonClosed
from conquest.games.realms.rules import scoring
from conquest.games.realms.rules.actions.diplomacy import settle_offers
from conquest.games.realms.rules.resolution.step_order import resolve_orders
from conquest.games.realms.rules.setup import open_phase
from conquest.games.realms.rules.tribute import pay_tributes
from conquest.games.realms.state import GameState


def close_phase(before: GameState, done_seats: Collection[int], dice: Dice) -> Transition[GameState, Event]:
    state = before.copy_without_resigned()
    events: list[Event] = [SeasonClosed(phase=before.phase, seats_a_realm=before.seats_a_realm)]
    events += [RealmEliminated(realm=realm_index, resigned=True) for realm_index in before.list_resigned_realms()]
    for realm_index in state.list_active_realms():
        if state.realms[realm_index].crests["monarch"] in done_seats:
            state.collect_harvest(realm_index)
    for realm_index, realm in enumerate(state.realms):
        # Cast orders are published by step 1 instead.
        if orders := sorted((order for order in realm.orders if order.type != "cast"), key=str):
            events.append(RealmOrdersRevealed(realm=realm_index, orders=tuple(orders)))

    resolution = resolve_orders(state, dice)

    state = resolution.state
    events += resolution.events
    for realm_index in state.list_active_realms():
        state.update_realm(realm_index, orders=(), harvest=None)
        if not state.list_territories(realm_index) and not state.list_forces(realm_index):
            state.remove_realm(realm_index)
            events.append(RealmEliminated(realm=realm_index, resigned=False))
    state.victory, state.victor = scoring.find_victory(state)
    if state.victory:
        state.offers = []
    else:
        events += _advance_phase(state)
        open_phase(state, resolution.disband_refunds)
        events += pay_tributes(state)
    return Transition(state, events)


def _advance_phase(state: GameState) -> list[Event]:
    """Starts the next phase. An offer expires at the close of the phase after the one in which it was made."""
    ended = [pact for pact in state.pacts if pact.last == state.phase or _is_enemy_out(state, pact)]
    state.pacts = [pact for pact in state.pacts if pact not in ended]
    state.offers = [offer for offer in state.offers if offer.made_in == state.phase]
    state.phase += 1
    begun = [pact for pact in state.pacts if pact.first == state.phase]
    return [
        *(RealmPactChanged(change="ended", terms=pact.terms, cause=_find_end_cause(state, pact)) for pact in ended),
        *(RealmPactChanged(change="begun", terms=pact.terms) for pact in begun),
        *settle_offers(state),
    ]


def _is_enemy_out(state: GameState, pact: RealmPact) -> bool:
    enemy = pact.terms.conditions.common_enemy if pact.terms.conditions else None
    return enemy is not None and not state.realms[enemy].is_playing


def _find_end_cause(state: GameState, pact: RealmPact) -> Literal["tribute_short", "enemy_out"] | None:
    if pact.is_tribute_short:
        return "tribute_short"
    return "enemy_out" if _is_enemy_out(state, pact) else None
