"""The Cube game state. Only occupied spaces are stored, and stock is derived from the piece count."""

from typing import Literal

from conquest.core.model import Model
from conquest.games.cube.definitions.geometry import Face, Geometry, Space
from conquest.games.cube.definitions.options import CubeOptions
from conquest.games.cube.definitions.units import Piece
from conquest.games.cube.events import Event, FinishReason

Stage = Literal["homes", "setup", "play"]


class GameState(Model):
    options: CubeOptions
    order: list[int]
    mover: int | None
    """None once the game is over."""
    captures: list[int]
    stage: Stage = "homes"
    round: int = 0
    """The round of play. It is 0 throughout setup."""
    homes: dict[int, Face] = {}
    pieces: dict[Space, Piece] = {}
    fallen: list[int] = []
    stirred: int = 0
    """The last round with a capture or a placement."""
    offers: dict[int, int] = {}
    """The round in which each seat offered a draw."""
    recent: list[Event] = []
    """The events of each seat's last turn, oldest first."""
    finish: FinishReason | None = None

    @property
    def geometry(self) -> Geometry:
        return self.options.geometry

    @property
    def living_seats(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.fallen]

    @property
    def rounds_left(self) -> int:
        """Includes the current round, as `quiet_rounds_left` does."""
        return self.options.last_round + 1 - self.round

    @property
    def quiet_rounds_left(self) -> int:
        return self.stirred + self.options.quiet_rounds + 1 - self.round

    def list_spaces(self, seat: int) -> list[Space]:
        return [space for space, piece in self.pieces.items() if piece.seat == seat]

    def count_stock(self, seat: int) -> int:
        return self.options.stock - len(self.list_spaces(seat))
