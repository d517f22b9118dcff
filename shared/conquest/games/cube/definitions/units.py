"""The four unit types and the rulebook's constants."""

from typing import Literal, NamedTuple

from conquest.core.model import Model

Unit = Literal["infantry", "vehicle", "airship", "airplane"]

MAX_STRENGTH = 9
SETUP_PIECE_COUNT = 4
MAX_PIECES_TO_SURRENDER = 3


class CubeUnit(Model):
    move: int
    range: int
    jumps: bool = False
    note: str

    @property
    def reach(self) -> int:
        return self.move + self.range


UNITS: dict[Unit, CubeUnit] = {
    "infantry": CubeUnit(move=1, range=2, note="Can charge and advance, and so capture twice in a turn."),
    "vehicle": CubeUnit(move=2, range=3, note="Outranges everything."),
    "airship": CubeUnit(move=2, range=2, jumps=True, note="Jumps, and any piece can pass through it."),
    "airplane": CubeUnit(move=3, range=1, jumps=True, note="Jumps, and is the fastest."),
}


class Piece(NamedTuple):
    seat: int
    unit: Unit
