"""Validates a Domination scenario."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from conquest.engine.scenarios.position_format import find_unknown_values
from conquest.engine.scenarios.state_format import StateFormat
from conquest.games.domination.definitions.cards import CARDS
from conquest.games.domination.definitions.geography import STATES
from conquest.games.domination.game import GAME
from conquest.games.domination.orders import MAX_BATTALION_COUNT
from conquest.games.domination.state import GameState

HEX_BYTES_PATTERN = re.compile(r"([0-9a-fA-F]{2})*")


class DominationPositionFormat(StateFormat[GameState]):
    game = GAME

    def find_errors(self, state: GameState) -> Iterator[str]:
        seats = range(len(state.hands))
        if len(seats) not in GAME.seat_counts or sorted(state.order) != list(seats):
            yield f"order: it must list each seat of hands once, and have 2 to {GAME.seat_counts[-1]}"
        yield from find_unknown_values("fallen", state.fallen, seats, "seat")
        yield from _find_map_errors(state)
        yield from _find_card_errors(state)
        if state.stage in ("reinforce", "attack"):
            if state.mover not in state.list_living_seats():
                yield f"mover: it must be a living seat in the stage {state.stage}"
        elif state.mover is not None:
            yield f"mover: it must be null in the stage {state.stage}"
        if not 0 <= state.round <= state.last_round + 1:
            yield "round: it must be from 0 to last_round"

    def get_owners(self, state: GameState) -> Mapping[str, int | None]:
        return state.owners


def _find_map_errors(state: GameState) -> Iterator[str]:
    for field, codes in (("owners", state.owners), ("battalions", state.battalions)):
        yield from find_unknown_values(field, codes, STATES, "state")
        yield from (f"{field}.{code}: Field required" for code in STATES if code not in codes)
    yield from find_unknown_values("growing", state.growing, STATES, "state")
    living_seats = state.list_living_seats()
    for code in STATES:
        yield from find_unknown_values(f"owners.{code}", [state.owners[code]], living_seats, "living seat")
        if state.battalions[code] < 1:
            yield f"battalions.{code}: a state holds at least 1"
    yield from (
        f"fallen: it must list seat {seat}, which holds no state"
        for seat in living_seats
        if not state.list_states(seat)
    )
    if state.reserve < 0:
        yield "reserve: it must be 0 or more"
    if sum(state.battalions.values()) + state.reserve > MAX_BATTALION_COUNT:
        yield f"battalions: the limit is {MAX_BATTALION_COUNT:,} in all, with the reserve"


def _find_card_errors(state: GameState) -> Iterator[str]:
    held_cards = [held_card for hand in state.hands for held_card in hand]
    yield from find_unknown_values("hands", [held_card.card for held_card in held_cards], CARDS, "card")
    yield from find_unknown_values("deck", state.deck.pile + state.deck.discards, CARDS, "card")
    for card, count in Counter(held_card.card for held_card in held_cards).items():
        if count > 1:
            yield f"hands: the card {card} is held {count} times"
    if not state.deck.pile and not state.deck.discards:
        yield "deck: pile and discards cannot both be empty"
    if not HEX_BYTES_PATTERN.fullmatch(state.deck.seed):
        yield "deck.seed: it must be an even number of hex digits"
    if not all(HEX_BYTES_PATTERN.fullmatch(held_card.salt) for held_card in held_cards):
        yield "hands: a salt must be an even number of hex digits"


POSITION_FORMAT = DominationPositionFormat()
