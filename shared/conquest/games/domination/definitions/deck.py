"""The secret deck. Its seed determines every shuffle and salt, and is revealed only when the game ends."""

import hmac
from dataclasses import dataclass, field, replace
from typing import Self

from conquest.engine.dice import SALT_BYTES, SeededDice, compute_receipt, shuffle_items
from conquest.games.domination.definitions.cards import CARDS


@dataclass(frozen=True, slots=True)
class HeldCard:
    card: str
    salt: str

    @property
    def receipt(self) -> str:
        """The hash published on the draw. It commits to the card without revealing it."""
        return compute_receipt(bytes.fromhex(self.salt), self.card)


@dataclass(slots=True)
class Deck:
    seed: str
    pile: list[str] = field(default_factory=list)
    """The top card is the first."""
    discards: list[str] = field(default_factory=lambda: list(CARDS))
    shuffles: int = 0

    def copy(self) -> Self:
        return replace(self, pile=list(self.pile), discards=list(self.discards))

    def shuffle(self) -> None:
        """Shuffles the discards into a new pile."""
        self.shuffles += 1
        self.pile = shuffle_items(self.discards, SeededDice(bytes.fromhex(self.seed)), f"shuffle:{self.shuffles}")
        self.discards = []

    def draw(self) -> HeldCard:
        card = self.pile.pop(0)
        # The salt changes with each shuffle, so a revealed card cannot be identified when it is drawn again.
        salt = hmac.digest(bytes.fromhex(self.seed), f"salt:{self.shuffles}:{card}".encode(), "sha256")
        return HeldCard(card, salt[:SALT_BYTES].hex())
