"""Static Cube reference data for the site."""

from pydantic import JsonValue

from conquest.core.model import Model
from conquest.engine.narration.common import parse_view
from conquest.games.cube.definitions.geometry import Face
from conquest.games.cube.definitions.options import DIMENSIONS, CubeOptions, Variant
from conquest.games.cube.definitions.units import (
    MAX_PIECES_TO_SURRENDER,
    MAX_STRENGTH,
    SETUP_PIECE_COUNT,
    UNITS,
    CubeUnit,
    Unit,
)
from conquest.games.cube.narration.location_names import DIRECTION_NAMES
from conquest.games.cube.narration.map_figure import GLYPHS, MapFigure, build_map_figure
from conquest.games.cube.rules.visibility import FACES_SEEN_FROM
from conquest.games.cube.view import CubeView


class CubeVariant(Model):
    """A variant's figures at the default size."""

    boards: int
    spaces: int
    stock: int
    rounds: int


class CubeGlossary(Model):
    units: dict[Unit, CubeUnit] = UNITS
    greatest_strength: int = MAX_STRENGTH
    setup_pieces: int = SETUP_PIECE_COUNT
    most_to_surrender: int = MAX_PIECES_TO_SURRENDER
    quiet_rounds: int = CubeOptions().quiet_rounds
    faces_seen: dict[Face, tuple[Face, ...]] = FACES_SEEN_FROM
    direction_names: dict[str, str] = DIRECTION_NAMES
    glyphs: dict[Unit, str] = GLYPHS
    variants: dict[Variant, CubeVariant]

    def build_map_figure(self, view_json: JsonValue) -> MapFigure:
        """Returns the figure for `view_json`, which the match page shows before its script loads."""
        view = parse_view(CubeView, view_json)
        return build_map_figure(view, view.recent)


def _describe_variant(options: CubeOptions) -> CubeVariant:
    geometry = options.geometry
    spaces = len(geometry.faces) * geometry.size**2
    return CubeVariant(boards=len(geometry.boards), spaces=spaces, stock=options.stock, rounds=options.last_round)


GLOSSARY = CubeGlossary(variants={variant: _describe_variant(CubeOptions(variant=variant)) for variant in DIMENSIONS})
