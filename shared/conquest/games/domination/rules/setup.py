"""Creates the initial state: deals the states, and shuffles the deck and the order of play."""

from typing import NamedTuple

from conquest.engine.dice import shuffle_items
from conquest.engine.protocol import SetupInput
from conquest.games.domination.definitions.deck import Deck
from conquest.games.domination.definitions.geography import STATES
from conquest.games.domination.state import GameState


class Allotment(NamedTuple):
    states: int
    battalions: int
    """Includes the one battalion that each state must hold."""


ALLOTMENTS = {
    2: Allotment(24, 75),
    3: Allotment(16, 50),
    4: Allotment(12, 38),
    5: Allotment(9, 30),
    6: Allotment(8, 25),
}
NEUTRAL_GARRISON = 3


def create_initial_state(setup_input: SetupInput, last_round: int) -> GameState:
    allotment = ALLOTMENTS[setup_input.seat_count]
    seats = list(range(setup_input.seat_count))
    dealt = dict(zip(shuffle_items(STATES, setup_input.dice, "deal"), seats * allotment.states, strict=False))
    deck = Deck(setup_input.secret_seed.hex())
    deck.shuffle()
    return GameState(
        owners={state: dealt.get(state) for state in STATES},
        battalions={state: 1 if state in dealt else NEUTRAL_GARRISON for state in STATES},
        growing=[state for state in STATES if state not in dealt],
        order=shuffle_items(seats, setup_input.dice, "order"),
        hands=[[] for _ in seats],
        deck=deck,
        fallen=[],
        last_round=last_round,
        reserve=allotment.battalions - allotment.states,
    )
