"""The response models of Cube's choices."""

from conquest.core.model import Model
from conquest.games.cube.definitions.geometry import Face, Space
from conquest.games.cube.definitions.strength import CubeClash
from conquest.games.cube.definitions.units import Unit
from conquest.games.cube.events import Event
from conquest.games.cube.orders import ActionType, Order
from conquest.games.cube.view import ShownPiece


class PieceMove(Model):
    space: Space
    orders: list[Order]
    lands: bool
    """False for a space that can only be passed over."""
    strength: int


class PieceStrike(Model):
    space: Space
    deed: ActionType
    source: Space
    orders: list[Order]
    """The approach steps, if any, followed by the attack or charge."""
    clash: CubeClash
    reason: str


class SelectedPiece(Model):
    unit: Unit
    at: Space
    steps_left: int
    may_attack: bool
    moves: list[PieceMove]
    strikes: list[PieceStrike]
    """Per target, the attack from the current space and a better one from elsewhere, if any. Best first."""


class CubeChoices(Model):
    homes: list[Face] = []
    places: list[Space] = []
    may_select: bool = False
    piece: SelectedPiece | None = None
    may_surrender: bool = False
    may_offer_draw: bool = False
    lacks: str | None = None
    """The reason that the draft is incomplete, or None."""
    events: list[Event] = []
    struck: list[PieceStrike] = []
    """The attacks in the draft."""
    hunter: Space | None = None
    """An enemy on the same board that could capture the selected piece at its final space."""
    changes: dict[Space, ShownPiece | None] = {}
    """The spaces that the draft changes, relative to the view. None is an emptied space."""
