"""Cube order models. An empty list of orders is a pass."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints

from conquest.core.model import Model
from conquest.games.cube.definitions.units import Unit

MAX_ORDER_COUNT = 900

ActionType = Literal["step", "attack", "charge", "advance"]


def _normalize_name(name: str) -> str:
    return "".join(name.split()).lower().replace("−", "-")


Name = Annotated[str, StringConstraints(max_length=40), AfterValidator(_normalize_name)]


class ChooseHome(Model):
    type: Literal["home"] = "home"
    face: Name


class PlacePiece(Model):
    type: Literal["place"] = "place"
    space: Name
    unit: Unit


class SelectPiece(Model):
    """Selects the piece that performs the following action orders."""

    type: Literal["select"] = "select"
    space: Name


class PieceActionOrder(Model):
    type: ActionType
    space: Name


class SurrenderPieces(Model):
    type: Literal["surrender"] = "surrender"


class OfferCubeDraw(Model):
    """Offers or accepts a draw. It must be the only order, and may be sent out of turn."""

    type: Literal["draw"] = "draw"


Order = Annotated[
    ChooseHome | PlacePiece | SelectPiece | PieceActionOrder | SurrenderPieces | OfferCubeDraw,
    Field(discriminator="type"),
]
Orders = Annotated[list[Order], Field(max_length=MAX_ORDER_COUNT)]
