"""Domination event models. They record every change to battalions and cards."""

from typing import Annotated, Literal

from pydantic import Field

from conquest.core.model import Model
from conquest.engine.dice_combat import CombatRound
from conquest.games.domination.definitions.deck import HeldCard


class ForcesDeployed(Model):
    type: Literal["deployed"] = "deployed"
    seat: int
    battalions: dict[str, int]


class ReinforcementsCalled(Model):
    """The first event of a general's turn."""

    type: Literal["called"] = "called"
    seat: int
    round: int
    states: int
    base: int
    regions: dict[str, int]

    @property
    def total(self) -> int:
        return self.base + sum(self.regions.values())


class SetTraded(Model):
    type: Literal["traded"] = "traded"
    seat: int
    cards: list[HeldCard]
    value: int
    seals: dict[str, int]


class BattalionsPlaced(Model):
    type: Literal["placed"] = "placed"
    seat: int
    state: str
    count: int


class StateAttacked(Model):
    type: Literal["attacked"] = "attacked"
    seat: int
    rival: int | None
    source: str
    target: str
    send: int
    risk: int
    leave: int
    defenders: int
    rounds: list[CombatRound]
    garrison: int
    """The battalions left in `target`. 0 if it was not conquered."""
    region_won: str | None = None
    region_broken: str | None = None

    @property
    def lost(self) -> int:
        return sum(combat_round.attackers_lost for combat_round in self.rounds)

    @property
    def killed(self) -> int:
        return sum(combat_round.defenders_lost for combat_round in self.rounds)

    @property
    def edge(self) -> int:
        """The net die modifier, which is always 0 in Domination."""
        return 0


class RivalDestroyed(Model):
    type: Literal["destroyed"] = "destroyed"
    seat: int
    rival: int
    count: int
    cards: list[str] | None
    """None if hidden from the recipient."""


class BattalionsMoved(Model):
    type: Literal["moved"] = "moved"
    seat: int
    source: str
    target: str
    count: int


class CardEarned(Model):
    type: Literal["drew"] = "drew"
    seat: int
    receipt: str
    reshuffled: bool
    card: str | None
    """None if hidden from the recipient."""


class NeutralsGrew(Model):
    type: Literal["grew"] = "grew"
    battalions: dict[str, int]


class TurnTimedOut(Model):
    type: Literal["timed_out"] = "timed_out"
    seat: int


class GeneralResigned(Model):
    type: Literal["resigned"] = "resigned"
    seat: int
    states: list[str]
    cards: int


Event = Annotated[
    ForcesDeployed
    | ReinforcementsCalled
    | SetTraded
    | BattalionsPlaced
    | StateAttacked
    | RivalDestroyed
    | BattalionsMoved
    | CardEarned
    | NeutralsGrew
    | TurnTimedOut
    | GeneralResigned,
    Field(discriminator="type"),
]
