"""Estimates the distance to the enemy. In a Plex game it searches between boards, then within a board."""

from collections import defaultdict
from collections.abc import Iterable

from conquest.engine.graph import compute_distances
from conquest.games.cube.definitions.geometry import Board, Geometry, Space, get_board, swap_axes


class DistanceMap:
    def __init__(self, geometry: Geometry, goals: Iterable[Space], *, by_airship: bool) -> None:
        self._geometry = geometry
        self._can_cross_sets = by_airship and geometry.dimensions == 5
        self._goals: dict[Board, list[Space]] = defaultdict(list)
        for goal in goals:
            self._goals[get_board(goal)].append(goal)
        self._board_distances = compute_distances(self._goals, self._list_linked_boards)
        self._space_distances: dict[Board, dict[Space, int]] = {}

    def get_distance(self, space: Space) -> int:
        """Returns a value that decreases along a route to a goal. Links are overweighted; with no route it is flat."""
        board = get_board(space)
        if board not in self._space_distances:
            self._space_distances[board] = compute_distances(
                self._goals.get(board) or self._list_exit_spaces(board), self._geometry.list_sides
            )
        hops = self._board_distances.get(board, len(self._geometry.boards))
        return hops * 3 * self._geometry.size + self._space_distances[board].get(space, 0)

    def _list_linked_boards(self, board: Board) -> list[Board]:
        if not board:
            return []
        by_commissure = [get_board(swap_axes(face, len(board) // 3 - 1)) for face in self._geometry.list_faces(board)]
        return [*by_commissure, swap_axes(board, 0)] if self._can_cross_sets else by_commissure

    def _list_exit_spaces(self, board: Board) -> list[Space]:
        """Returns the spaces of `board` from which one step reaches a board nearer to a goal."""
        geometry, hops = self._geometry, self._board_distances
        if board not in hops:
            return []
        spaces = [space for face in geometry.list_faces(board) for space in geometry.list_spaces(face)]
        if self._can_cross_sets and hops[swap_axes(board, 0)] < hops[board]:
            return spaces
        return [
            space
            for space in spaces
            if (link := geometry.get_commissure(space)) and hops[get_board(link)] < hops[board]
        ]
