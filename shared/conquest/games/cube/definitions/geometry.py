"""Spaces and their adjacency, computed lazily because a game visits few of up to 69,120 spaces.

A space is `+z(2,3)`, `+w/+z(2,3)` in 4-Plex and `+q/+w/+z(2,3)` in 5-Plex: its board, its face, and its coordinates
on the two remaining axes.
"""

import re
from functools import cache, lru_cache
from itertools import product

Space = str
Face = str
Board = str
"""The prefix of a face name up to and including its last slash. It is "" in a three-dimensional game."""

AXES = "xyzwq"
SPACE_PATTERN = re.compile(r"(.+)\((0|[1-9][0-9]?),(0|[1-9][0-9]?)\)")
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
CACHE_SIZE = 20_000


def get_face(space: Space) -> Face:
    return space[: space.index("(")]


def get_board(name: Space | Face) -> Board:
    return name[: name.rfind("/") + 1]


def parse_coordinates(space: Space) -> tuple[int, int]:
    u, v = space[space.index("(") + 1 : -1].split(",")
    return int(u), int(v)


def swap_axes(name: str, part_index: int) -> str:
    """Swaps the signed axes at `part_index` and `part_index + 1` in `name`, which gives the other end of a link."""
    offset = 3 * part_index
    return f"{name[:offset]}{name[offset + 3 : offset + 5]}/{name[offset : offset + 2]}{name[offset + 5 :]}"


# Each method has one cache for all sizes and variants. This leaks nothing: `get_geometry` retains every instance.
_cache_across_geometries = lru_cache(CACHE_SIZE)


class Geometry:
    def __init__(self, size: int, dimensions: int) -> None:
        self.size = size
        self.dimensions = dimensions
        self.boards: list[Board] = [""]
        for _ in range(dimensions - 3):
            self.boards = [f"{name}/" for board in self.boards for name in self.list_faces(board)]
        self._axes = {face: self._list_free_axes(face) for board in self.boards for face in self.list_faces(board)}
        self.faces: list[Face] = list(self._axes)
        self.middle = range((size - 1) // 2, size // 2 + 1)

    def list_faces(self, board: Board) -> list[Face]:
        return [f"{board}{sign}{axis}" for axis in self._list_free_axes(board) for sign in "+-"]

    def list_spaces(self, face: Face) -> list[Space]:
        return [f"{face}({u},{v})" for u, v in product(range(self.size), repeat=2)]

    def get_center(self, face: Face) -> Space:
        """On a face of even size, returns the lowest of its four middle spaces."""
        return f"{face}({self.middle[0]},{self.middle[0]})"

    def has_space(self, space: str) -> bool:
        match = SPACE_PATTERN.fullmatch(space)
        return bool(match and match[1] in self._axes and max(int(match[2]), int(match[3])) < self.size)

    def get_twin(self, space: Space) -> Space | None:
        """Returns the space that an airship can cross to in 5-Plex, or None in other variants."""
        return swap_axes(space, 0) if self.dimensions == 5 else None

    @_cache_across_geometries
    def get_commissure(self, space: Space) -> Space | None:
        linked = self.dimensions > 3 and all(coordinate in self.middle for coordinate in parse_coordinates(space))
        return swap_axes(space, self.dimensions - 4) if linked else None

    @_cache_across_geometries
    def list_sides(self, space: Space) -> tuple[Space, ...]:
        return self._list_neighbors(space, SIDES)

    @_cache_across_geometries
    def list_touching(self, space: Space) -> tuple[Space, ...]:
        return self._list_neighbors(space, SIDES + CORNERS)

    @_cache_across_geometries
    def list_within(self, space: Space, distance: int) -> tuple[Space, ...]:
        """Returns the other spaces within `distance` side steps of `space`, nearest first."""
        nearer = self.list_within(space, distance - 1) if distance > 1 else ()
        reached = dict.fromkeys(side for other in (space, *nearer) for side in self.list_sides(other))
        return tuple(other for other in reached if other != space)

    def _list_neighbors(self, space: Space, offsets: tuple[tuple[int, int], ...]) -> tuple[Space, ...]:
        face, (u, v), last = get_face(space), parse_coordinates(space), self.size - 1
        neighbors = []
        for du, dv in offsets:
            on_u, on_v = 0 <= u + du <= last, 0 <= v + dv <= last
            if on_u and on_v:
                neighbors.append(f"{face}({u + du},{v + dv})")
            elif on_u:
                neighbors.append(self._cross_edge(face, 1, dv, u + du))
            elif on_v:
                neighbors.append(self._cross_edge(face, 0, du, v + dv))
        return tuple(neighbors)

    def _cross_edge(self, face: Face, axis: int, direction: int, shared_coordinate: int) -> Space:
        axes = self._axes[face]
        new_face = f"{get_board(face)}{'+' if direction > 0 else '-'}{axes[axis]}"
        edge_coordinate = self.size - 1 if face[-2] == "+" else 0
        u, v = (
            (edge_coordinate, shared_coordinate)
            if self._axes[new_face][0] == face[-1]
            else (shared_coordinate, edge_coordinate)
        )
        return f"{new_face}({u},{v})"

    def _list_free_axes(self, name: Board | Face) -> list[str]:
        return [axis for axis in AXES[: self.dimensions] if axis not in name]


@cache
def get_geometry(size: int, dimensions: int) -> Geometry:
    return Geometry(size, dimensions)
