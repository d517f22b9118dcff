"""Cube configuration for the tests shared by all games."""

from conquest.games.cube.definitions.units import UNITS, Piece
from conquest.games.cube.rules.visibility import get_visibility

TABLES = [
    ({"rounds": 40}, 2, None),
    ({"variant": "blind"}, 4, 25),
    ({"variant": "4-plex", "size": 7, "units": ["infantry", "airplane"]}, 3, 12),
    ({"variant": "collegiate"}, 6, 6),
]


def randomize_hidden_state(state, seat, rng):
    """Return `state` with each piece hidden from `seat` moved to a random hidden space, as a random unit."""
    visibility, geometry = get_visibility(state, seat), state.geometry
    visible = {
        space: piece
        for space, piece in state.pieces.items()
        if piece.seat == visibility.seat or visibility.can_see(space)
    }
    hidden = [piece for space, piece in state.pieces.items() if space not in visible]
    unseen_spaces = [
        candidate
        for face in geometry.faces
        for candidate in geometry.list_spaces(face)
        if not visibility.can_see(candidate) and candidate not in visible
    ]
    spaces = rng.sample(unseen_spaces, len(hidden))
    moved = {space: Piece(piece.seat, rng.choice(list(UNITS))) for space, piece in zip(spaces, hidden, strict=True)}
    return state.copy_with(pieces=moved | visible)
