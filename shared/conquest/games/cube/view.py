"""Builds the view of the state for a seat or for the public."""

from conquest.core.model import Model
from conquest.games.cube.definitions.geometry import Face, Geometry, Space
from conquest.games.cube.definitions.options import Variant
from conquest.games.cube.definitions.strength import Pieces, compute_strengths
from conquest.games.cube.definitions.units import Unit
from conquest.games.cube.events import Event, FinishReason
from conquest.games.cube.rules.scoring import count_pieces
from conquest.games.cube.rules.visibility import Visibility, filter_state
from conquest.games.cube.state import GameState, Stage

ShownPiece = tuple[int, Unit, int]
"""(seat, unit, strength). In Blind, an enemy's strength counts only visible pieces."""


class CubeView(Model):
    variant: Variant
    size: int
    dimensions: int
    units: list[Unit]
    stage: Stage
    round: int
    last_round: int
    quiet_rounds_left: int
    order: list[int]
    mover: int | None
    homes: dict[int, Face]
    faces_seen: list[Face] | None
    """None if nothing is hidden."""
    pieces: dict[Space, ShownPiece]
    stock: int
    counts: list[int]
    offers: list[int]
    recent: list[Event]
    finish: FinishReason | None


def build_view(state: GameState, visibility: Visibility) -> CubeView:
    options, geometry, visible_state = state.options, state.geometry, filter_state(state, visibility)
    return CubeView(
        variant=options.variant,
        size=geometry.size,
        dimensions=geometry.dimensions,
        units=options.allowed_units,
        stage=state.stage,
        round=state.round,
        last_round=options.last_round,
        quiet_rounds_left=state.quiet_rounds_left,
        order=state.order,
        mover=state.mover,
        homes=state.homes,
        faces_seen=None if visibility.faces is None else list(visibility.faces),
        pieces=build_shown_pieces(geometry, visible_state.pieces),
        stock=options.stock,
        counts=count_pieces(state),
        offers=[seat for seat in state.living_seats if seat in state.offers],
        recent=visible_state.recent,
        finish=state.finish,
    )


def build_shown_pieces(geometry: Geometry, pieces: Pieces) -> dict[Space, ShownPiece]:
    strength = compute_strengths(geometry, pieces)
    return {space: (seat, unit, strength[space]) for space, (seat, unit) in pieces.items()}
