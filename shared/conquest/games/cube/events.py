"""Cube event models. In Blind, a field hidden from the recipient is None."""

from typing import Annotated, Literal

from pydantic import Field

from conquest.core.model import Model
from conquest.games.cube.definitions.geometry import Face, Space
from conquest.games.cube.definitions.strength import CubeClash
from conquest.games.cube.definitions.units import Unit

ExitReason = Literal["eliminated", "surrendered", "resigned"]
FinishReason = Literal["last_standing", "last_round", "quiet", "agreed"]


class HomeChosen(Model):
    type: Literal["home"] = "home"
    seat: int
    face: Face


class PiecePlaced(Model):
    type: Literal["placed"] = "placed"
    seat: int
    space: Space | None
    unit: Unit | None


class PieceStepped(Model):
    type: Literal["stepped"] = "stepped"
    seat: int
    unit: Unit
    source: Space | None
    target: Space | None


class PieceAttacked(Model):
    type: Literal["attacked"] = "attacked"
    seat: int
    unit: Unit | None
    source: Space | None
    target: Space | None
    charge: bool
    captured: bool
    rival: int | None
    defender: Unit | None
    clash: CubeClash | None


class PieceBlocked(Model):
    """In Blind, a move ended early on `space` (`halted`), or an unseen piece blocked a placement (`skipped`)."""

    type: Literal["halted", "skipped"]
    seat: int
    space: Space


class TurnPassed(Model):
    type: Literal["passed", "timed_out"]
    seat: int


class CubeDrawOffered(Model):
    type: Literal["offered"] = "offered"
    seat: int


class SeatLeft(Model):
    type: Literal["left"] = "left"
    seat: int
    how: ExitReason


class CubeFinished(Model):
    type: Literal["finished"] = "finished"
    why: FinishReason


PlayEvent = PiecePlaced | PieceStepped | PieceAttacked | PieceBlocked | TurnPassed
Event = Annotated[HomeChosen | PlayEvent | CubeDrawOffered | SeatLeft | CubeFinished, Field(discriminator="type")]
