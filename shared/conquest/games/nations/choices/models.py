"""The choices sent to the page, which implements no rules itself."""

from dataclasses import dataclass
from typing import Literal

from conquest.core.model import Model
from conquest.games.nations.definitions.state_models import AccountLine
from conquest.games.nations.orders import Order, Weapon
from conquest.games.nations.view import NationsBoard


class ActionChoice(Model):
    order: Order
    label: str
    price: int = 0
    why: str = ""
    affordable: bool = True
    closes_main: bool = False
    """A cut-off section pays for it, so the main one can spend no more."""
    final: bool = False
    """It is sent at once, with the draft so far, and cannot be undone."""
    warning: str = ""
    """How the order forfeits the game, if it does. The page asks for confirmation."""


class StrikeChoice(Model):
    weapon: Weapon
    label: str
    price: int
    why: str
    affordable: bool
    targets: list[int]
    warnings: dict[int, str]
    """`ActionChoice.warning` for each target that has one."""


class SectionAccount(Model):
    title: str
    lines: list[AccountLine]
    left: int
    open: bool


class InboxMessage(Model):
    """An open offer that concerns the seat, or a vote to end the game."""

    text: str
    answers: list[ActionChoice]


class DigestEntry(Model):
    text: str
    place: int | None
    grave: bool
    reply: bool
    """Whether the entry reports the result of one of the seat's offers."""


@dataclass(frozen=True)
class Hint:
    text: str
    place: int | None = None
    order: Order | None = None
    """The recommended order, if the territory's card lists many others."""


class Forecast(Model):
    income: int
    saved: int
    passed_on: int
    """The unspent points that pass to the next ally."""
    upkeep: int
    tribute: int
    is_owed_tribute: bool
    """The amount is not forecast, because it depends on the subjects' own turns."""
    funds: int
    """The net total before the dice roll."""
    warnings: list[str]


class NationsChoices(Model):
    stage: Literal["choosing", "moving", "watching"]
    nation: int | None
    next_nation: int | None
    """The nation that the seat takes over at the start of the next round."""
    board: NationsBoard | None
    """The board after the draft, or None if there is no draft."""
    drafted: list[AccountLine]
    accounts: list[SectionAccount]
    deeds: list[ActionChoice]
    salvos: list[StrikeChoice]
    inbox: list[InboxMessage]
    digest: list[DigestEntry]
    lost: list[int]
    """Held when the seat last ended a turn, and not now."""
    forecast: Forecast | None
    hint: Hint | None
