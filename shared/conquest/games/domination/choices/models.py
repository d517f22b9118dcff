"""The response models of Domination's choices."""

from conquest.core.model import Model


class TradableSet(Model):
    cards: list[str]
    value: int
    seals: dict[str, int]


class SourceOptions(Model):
    """The attacks and moves available to the spare battalions of one state."""

    spare: int
    attacks: dict[str, float]
    """The probability of conquering each state with a do-or-die attack."""
    moves: list[str]


class AttackPreview(Model):
    source: str
    target: str
    send: int
    fewest_left: int
    chances: list[float]
    """The probability of conquest for `risk` = 1, 2, and so on."""
    tolls: list[float]
    """For each `risk`, the expected battalions lost, given a conquest."""


class DominationChoices(Model):
    reserve: int = 0
    places: list[str] = []
    sets: list[TradableSet] = []
    """Best first."""
    must_trade: bool = False
    outlets: dict[str, SourceOptions] = {}
    may_end: bool = False
    outlook: AttackPreview | None = None
    """The preview of the attack in the draft."""
