"""Checks the invariants of every Domination transition, including that replaying its events reproduces the map."""

from conquest.engine.protocol import InvariantChecker, Transition, require_invariants
from conquest.games.domination import events
from conquest.games.domination.definitions.cards import CARDS
from conquest.games.domination.state import GameState

MAX_CARDS_IN_HANDS = 30


def check_invariants(before: GameState, step: Transition[GameState, events.Event]) -> None:
    after, replayed = step.state, before.copy()
    for event in step.events:
        _replay_event(replayed, event)
    hand_cards = [card for seat in after.order for card in after.list_cards(seat)]
    conquests = [event for event in step.events if isinstance(event, events.StateAttacked) and event.garrison]
    invariants = {
        "the events account for every state": replayed.owners == after.owners,
        "the events account for every battalion": replayed.battalions == after.battalions,
        "every state holds a battalion": min(after.battalions.values()) >= 1,
        "deck, discards and hands hold each card once": sorted(after.deck.pile + after.deck.discards + hand_cards)
        == sorted(CARDS),
        f"hands hold at most {MAX_CARDS_IN_HANDS} cards": len(hand_cards) <= MAX_CARDS_IN_HANDS,
        "the living are those who hold a state": set(after.list_living_seats()) == set(after.owners.values()) - {None},
        "only neutral states grow": all(after.owners[state] is None for state in after.growing),
        "the roll that conquers costs nothing": not any(attack.rounds[-1].attackers_lost for attack in conquests),
    }
    require_invariants(invariants.items())


def _replay_event(replayed: GameState, event: events.Event) -> None:
    battalions = replayed.battalions
    match event:
        case events.ForcesDeployed() | events.NeutralsGrew():
            battalions |= event.battalions
        case events.SetTraded():
            battalions |= {state: battalions[state] + bonus for state, bonus in event.seals.items()}
        case events.BattalionsPlaced():
            battalions[event.state] += event.count
        case events.StateAttacked():
            battalions[event.source] -= event.lost + event.garrison
            battalions[event.target] += event.garrison - event.killed
            replayed.owners[event.target] = event.seat if event.garrison else event.rival
        case events.BattalionsMoved():
            battalions[event.source] -= event.count
            battalions[event.target] += event.count
        case events.GeneralResigned():
            replayed.owners |= dict.fromkeys(event.states)


INVARIANTS: InvariantChecker = check_invariants
