"""Domination order models."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from conquest.core.model import Model
from conquest.games.domination.definitions.cards import CARDS, SET_SIZE
from conquest.games.domination.definitions.geography import NAMES

MAX_ORDER_COUNT = 100
MAX_BATTALION_COUNT = 100_000


def _validate_state_code(code: str) -> str:
    if code not in NAMES:
        raise ValueError(f"{code} is not the postal code of a state")
    return code


def _validate_card(card: str) -> str:
    if card not in CARDS:
        raise ValueError(f"{card} is not a card: give a state's postal code, WILD1 or WILD2")
    return card


NormalizedText = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, max_length=20)]
StateCode = Annotated[NormalizedText, AfterValidator(_validate_state_code)]
Card = Annotated[NormalizedText, AfterValidator(_validate_card)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_BATTALION_COUNT)]


class DeployForces(Model):
    type: Literal["deploy"] = "deploy"
    battalions: dict[StateCode, Count]
    """The total garrison of each of the general's states."""


class TradeSet(Model):
    type: Literal["trade"] = "trade"
    cards: Annotated[list[Card], Field(min_length=SET_SIZE, max_length=SET_SIZE)]


class PlaceBattalions(Model):
    type: Literal["place"] = "place"
    state: StateCode
    count: Count


class AttackState(Model):
    """The defaults are "do or die": send all but one battalion, risk all, and leave all survivors in `target`."""

    type: Literal["attack"] = "attack"
    source: StateCode
    target: StateCode
    send: Count | None = None
    risk: Count | None = None
    leave: Count | None = None


class TacticalMove(Model):
    type: Literal["move"] = "move"
    source: StateCode
    target: StateCode
    count: Count


class EndTurn(Model):
    """Ends the turn with no tactical move."""

    type: Literal["end"] = "end"


Order = Annotated[
    DeployForces | TradeSet | PlaceBattalions | AttackState | TacticalMove | EndTurn, Field(discriminator="type")
]
Orders = Annotated[list[Order], Field(max_length=MAX_ORDER_COUNT)]
