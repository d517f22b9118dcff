"""The cards and the values of sets."""

from collections.abc import Iterator, Sequence
from itertools import combinations, cycle
from typing import Literal

from conquest.games.domination.definitions.geography import STATES

Figurine = Literal["infantry", "cavalry", "cannon"]

THREE_ALIKE_VALUES: dict[Figurine, int] = {"infantry": 4, "cavalry": 6, "cannon": 8}
MIXED_SET_VALUE = 10
SEAL_BONUS = 2
SET_SIZE = 3
FORCED_TRADE_HAND_SIZE = 5
"""A general with at least this many cards must trade."""

FIGURINES: dict[str, Figurine] = dict(zip(STATES, cycle(THREE_ALIKE_VALUES)))
WILDCARDS = ("WILD1", "WILD2")
CARDS = (*STATES, *WILDCARDS)


def get_set_value(cards: Sequence[str]) -> int:
    """Returns the value of three `cards`, or 0 if they are not a set. A wildcard takes the best figurine."""
    figurines = [FIGURINES[card] for card in cards if card in FIGURINES]
    kind_count = len(set(figurines))
    if kind_count == len(figurines):
        return MIXED_SET_VALUE
    return THREE_ALIKE_VALUES[figurines[0]] if kind_count == 1 else 0


def find_sets(hand: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Yields the valid sets in `hand`, those with the earliest cards first."""
    return filter(get_set_value, combinations(hand, SET_SIZE))
