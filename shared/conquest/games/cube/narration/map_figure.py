"""Builds the unfolded board for static pages. One coordinate unit is one space."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from conquest.games.cube.definitions.geometry import Board, Space, get_board, get_face, get_geometry, parse_coordinates
from conquest.games.cube.definitions.units import Unit
from conquest.games.cube.events import Event, PieceAttacked, PiecePlaced, PieceStepped
from conquest.games.cube.narration.location_names import format_location
from conquest.games.cube.view import CubeView

FACE_GRID_CELLS = ((2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1))
"""The column and row of each face of a board, in the order +x, -x, +y, -y, +z, -z."""

GLYPHS: dict[Unit, str] = {
    "infantry": "M0-11a4.5 4.5 0 1 1 0 9a4.5 4.5 0 1 1 0-9M-8 10c0-7 3-10 8-10s8 3 8 10z",
    "vehicle": "M-8 1h16a4 4 0 0 1 0 8h-16a4 4 0 0 1 0-8M-7-.5l2-6.5h8l1 2h8v2.5h-7l1 2z",
    "airship": "M-8-2c3-7 20-8 20 0s-17 7-20 0M-6-2l-6-6v12zM-1 4.5h7l-1 4h-5z",
    "airplane": "M0-12c2 1 2 5 2 8l10 6v3l-10-3v5l3 3v2l-5-2-5 2v-2l3-3v-5l-10 3v-3l10-6c0-3 0-7 2-8z",
}
"""SVG paths, scaled for a space 40 units wide."""

Point = tuple[float, float]


@dataclass(frozen=True)
class MapFigure:
    board: str
    size: int
    faces: list[tuple[str, int, int, bool]]
    """(name, corner x, corner y, is visible) for each face."""
    pieces: list[tuple[Point, int, str]]
    """(center of the space, seat, glyph) for each piece."""
    trails: list[tuple[Point, int]]
    captures: list[tuple[Point, int]]


def build_map_figure(view: CubeView, events: Sequence[Event]) -> MapFigure:
    """Builds the figure of one board. In a Plex game it is the board with the most activity in `events`."""
    board = _find_busiest_board(view, events)
    faces = get_geometry(view.size, view.dimensions).list_faces(board)

    def locate_marks(marks: list[tuple[Space | None, int]]) -> list[tuple[Point, int]]:
        on_board = [(space, seat) for space, seat in marks if space and get_board(space) == board]
        return [(_locate_center(faces.index(get_face(space)), space, view.size), seat) for space, seat in on_board]

    return MapFigure(
        board=board and format_location(board),
        size=view.size,
        faces=[
            (
                format_location(face[-2:]),
                column * view.size,
                row * view.size,
                view.faces_seen is None or face in view.faces_seen,
            )
            for face, (column, row) in zip(faces, FACE_GRID_CELLS, strict=True)
        ],
        pieces=[
            (*mark, GLYPHS[unit])
            for space, (seat, unit, _) in view.pieces.items()
            for mark in locate_marks([(space, seat)])
        ],
        trails=locate_marks([(event.source, event.seat) for event in events if isinstance(event, PieceStepped)]),
        captures=locate_marks(
            [(event.target, event.seat) for event in events if isinstance(event, PieceAttacked) and event.captured]
        ),
    )


def _find_busiest_board(view: CubeView, events: Sequence[Event]) -> Board:
    activity: Counter[Board] = Counter()
    for event in events:
        match event:
            case PieceAttacked(target=str(space)):
                activity[get_board(space)] += 10
            case PieceStepped(target=str(space)) | PiecePlaced(space=str(space)):
                activity[get_board(space)] += 1
    piece_counts = Counter(map(get_board, view.pieces))
    return max(
        get_geometry(view.size, view.dimensions).boards, key=lambda board: (activity[board], piece_counts[board])
    )


def _locate_center(face_index: int, space: Space, size: int) -> Point:
    u, v = (coordinate + 0.5 for coordinate in parse_coordinates(space))
    # Each face is rotated or mirrored, so that adjacent spaces stay adjacent when the cube is unfolded.
    points_by_face = (size - v, size - u), (v, size - u), (u, v), (u, size - v), (u, size - v), (size - u, size - v)
    (x, y), (column, row) = points_by_face[face_index], FACE_GRID_CELLS[face_index]
    return column * size + x, row * size + y
