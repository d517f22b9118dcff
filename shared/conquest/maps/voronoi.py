"""Voronoi cells on a flat or wrapping canvas, adjusted so that every border is long enough to see."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import STRtree

from conquest.maps.projection import Floats

Indices = NDArray[np.intp]
Shapes = NDArray[np.object_]

MIN_BORDER_LENGTH = 56
"""Shorter borders are extended to this length, in map units."""
MAX_BORDER_SPACING_SHARE = 0.5
"""Limits a border's extension to this share of the distance to the nearest city."""
MIN_CORNER_ANGLE = np.radians(32)
"""Sharper corners are moved inward, because the provinces on either side would appear to touch."""
MAX_CORNER_SHIFT_SHARE = 0.6
"""A share of the distance from the corner to its city."""
MAX_ITERATION_COUNT = 60
EPSILON = 1e-6
FRAME = -1


@dataclass(frozen=True)
class Canvas:
    width: int
    height: int
    wraps: bool

    @property
    def shifts(self) -> tuple[int, ...]:
        """The x offsets of the canvas's copies that a cell can reach."""
        return (0, -self.width, self.width) if self.wraps else (0,)

    def tile_points(self, points: Floats) -> Shapes:
        """`points`, followed by a copy for each nonzero shift."""
        return np.asarray(shapely.points(np.concatenate([points + np.array([shift, 0]) for shift in self.shifts])))


@dataclass(frozen=True)
class Cells:
    """The sides of all cells, grouped by cell in ring order. A border is a side of both its cells."""

    owner: Indices
    neighbor: Indices
    """The cell on the other side, or FRAME."""
    start: Floats
    next_side: Indices
    """The index of the next side of the same cell."""

    @property
    def end(self) -> Floats:
        return self.start[self.next_side]

    def build_outlines(self) -> Shapes:
        return np.asarray(shapely.polygons(shapely.linearrings(self.start, indices=self.owner)))

    def contains_cities(self, cities: Floats) -> bool:
        """Whether every cell is a simple shape with its city inside."""
        outlines = self.build_outlines()
        return bool(shapely.is_valid(outlines).all() and shapely.contains_xy(outlines, *cities.T).all())


def compute_cells(cities: Floats, canvas: Canvas) -> Cells:
    """Preserves the exact Voronoi adjacency, and adjusts shapes only as far as legibility requires."""
    # Four cocircular cities would meet at a point; a tiny deterministic jitter gives two of them a border.
    jitter_index = np.arange(len(cities)) ** 2
    sites = canvas.tile_points(cities + np.column_stack([jitter_index * 37 % 101, jitter_index * 59 % 103]) / 1000)
    exact = _compute_voronoi(sites, len(cities), canvas)
    corner = _find_shared_corners(exact.start, canvas)

    min_lengths = np.full(len(cities), float(MIN_BORDER_LENGTH))
    (city, _), nearest = STRtree(sites).query_nearest(sites[: len(cities)], exclusive=True, return_distance=True)
    min_lengths[city] = np.minimum(MIN_BORDER_LENGTH, MAX_BORDER_SPACING_SHARE * nearest)
    corner_offsets = _compute_corner_offsets(exact, corner, cities, canvas)
    for share in (1, 0.7, 0.5, 0.25):
        adjusted = _lengthen_short_sides(
            replace(exact, start=exact.start + share * corner_offsets), corner, share * min_lengths, canvas
        )
        if adjusted.contains_cities(cities):
            return adjusted
    return _lengthen_short_sides(exact, corner, 0 * min_lengths, canvas)


def _compute_voronoi(sites: Shapes, count: int, canvas: Canvas) -> Cells:
    frame = shapely.box(min(canvas.shifts), 0, max(canvas.shifts) + canvas.width, canvas.height)
    diagram = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=frame, ordered=True)
    clipped = shapely.intersection(shapely.get_parts(diagram)[:count], frame)
    coordinate_counts = shapely.get_num_coordinates(clipped)
    # A ring's last point repeats its first.
    start = np.delete(shapely.get_coordinates(clipped), np.cumsum(coordinate_counts) - 1, axis=0)
    side_counts = coordinate_counts - 1
    owner = np.repeat(np.arange(count), side_counts)
    next_side = np.arange(1, len(start) + 1)
    next_side[np.cumsum(side_counts) - 1] -= side_counts

    # A border's midpoint is equidistant from its own cell's city and the neighbor's.
    middle = (start + start[next_side]) / 2
    points = shapely.points(middle)
    radius = shapely.distance(points, sites[owner]) + EPSILON / 1000
    side, site = STRtree(sites).query(points, "dwithin", radius)
    other = site != owner[side]
    neighbor = np.full(len(owner), FRAME)
    neighbor[side[other]] = site[other] % count
    return Cells(owner, neighbor, start, next_side)


def _is_on_frame(points: Floats, canvas: Canvas) -> NDArray[np.bool_]:
    """For each point, whether its x and whether its y is the frame's."""
    touching = (np.abs(points) < EPSILON) | (np.abs(points - (canvas.width, canvas.height)) < EPSILON)
    return np.asarray(touching & (not canvas.wraps, True))


def _compute_corner_offsets(exact: Cells, corner: Indices, cities: Floats, canvas: Canvas) -> Floats:
    """The offset that moves each corner sharper than MIN_CORNER_ANGLE toward its city."""
    ahead = exact.end - exact.start
    behind = -ahead[np.argsort(exact.next_side)]
    lengths = np.hypot(*ahead.T), np.hypot(*behind.T)
    inward = ahead / lengths[0][:, None] + behind / lengths[1][:, None]
    half_angle = np.arccos(np.minimum(1, np.hypot(*inward.T) / 2))
    shift = np.minimum(*lengths) * np.maximum(0, 1 - np.sin(half_angle) / np.sin(MIN_CORNER_ANGLE / 2))
    shift = np.minimum(shift, MAX_CORNER_SHIFT_SHARE * np.hypot(*(cities[exact.owner] - exact.start).T))
    offsets = np.zeros_like(exact.start)
    np.add.at(offsets, corner, inward / 2 * shift[:, None])
    return np.asarray(offsets[corner] * ~_is_on_frame(exact.start, canvas))


def _lengthen_short_sides(cells: Cells, corner: Indices, min_lengths: Floats, canvas: Canvas) -> Cells:
    """Pushes apart the ends of each short side. Cells that share a corner move it together, across the wrap too."""
    tail, head = corner, corner[cells.next_side]
    free = ~_is_on_frame(cells.start, canvas)
    side = cells.end - cells.start
    length = np.hypot(*side.T)
    heading = side / length[:, None]
    side_min_lengths = np.minimum(
        min_lengths[cells.owner], min_lengths[np.where(cells.neighbor == FRAME, cells.owner, cells.neighbor)]
    )

    offsets = np.zeros_like(cells.start)
    for _ in range(MAX_ITERATION_COUNT):
        deficit = np.maximum(0, side_min_lengths - length - ((offsets[head] - offsets[tail]) * heading).sum(axis=1))
        if deficit.max() < 0.5:
            break
        # A quarter: each end takes half, and a border is pushed once as a side of each of its cells.
        push = heading * deficit[:, None] / 4
        np.add.at(offsets, head, push)
        np.subtract.at(offsets, tail, push)
        offsets *= free

    wrap_offsets = ((cells.start - cells.start[corner]) / canvas.width).round() * canvas.width
    return Cells(cells.owner, cells.neighbor, (cells.start + offsets).round()[corner] + wrap_offsets, cells.next_side)


def _find_shared_corners(points: Floats, canvas: Canvas) -> Indices:
    """For each point, the index of the first point at the same position, including across the wrap."""
    point, same = STRtree(canvas.tile_points(points)).query(shapely.points(points), "dwithin", EPSILON)
    first = np.arange(len(points))
    np.minimum.at(first, point, same % len(points))
    return first
