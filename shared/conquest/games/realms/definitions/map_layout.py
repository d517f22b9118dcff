"""Provides each map's polygons, which have the same adjacency as the rules. The continent's are loaded from a file.

The wheel is three rings around the Crown. It uses polar coordinates, with angles in ticks (sixteenths of a sector),
distorted by seeded noise so that shapes differ. Adjacent territories share corners, so their common border has
identical points.
"""

from cmath import rect
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from math import pi, sin, tau
from random import Random

from pydantic import TypeAdapter

from conquest.games.realms.definitions.continent import read_map_file
from conquest.games.realms.definitions.geography import CROWN, NAMES, MapName, list_territories

TICKS_PER_SECTOR = 16
SEA_MARGIN = 90
COAST_CIRCLE = 3
SPANS = {
    "V": (0, -2, 14),
    "F": (1, 2, 10),
    "M": (1, 10, 18),
    "L": (2, 0, 4),
    "H": (2, 4, 8),
    "R": (2, 8, 12),
    "G": (2, 12, 16),
}
"""For each territory kind: the index of its inner circle, its first tick and its last tick."""
RADIAL_OFFSETS = {
    (1, 2): 0.1, (1, 10): 0.1, (1, 14): -0.14,
    (2, 0): 0.06, (2, 2): -0.1, (2, 4): 0.08, (2, 8): 0.08, (2, 10): -0.1, (2, 12): 0.06,
    (3, 0): -0.12, (3, 2): 0.14, (3, 6): 0.34, (3, 10): 0.14, (3, 12): -0.1, (3, 14): 0.26,
}  # fmt: skip
"""Radial offset of each (circle, tick) corner, in ring widths. It rounds the cells and varies the coast."""
RING_WIDTH = 150
COAST_LENGTH_PER_TERRITORY = 165
MIN_ISLAND_RADIUS = 495
MIN_SEGMENT_LENGTH = 13

Corner = tuple[int, int]
Point = tuple[int, int]


@dataclass(frozen=True)
class Region:
    id: str
    name: str
    outline: list[Point]
    middle: Point
    scenery: list[Point]


@dataclass(frozen=True)
class MapLabel:
    text: str
    font_size: int
    position: Point
    rotation: int
    """In degrees, clockwise."""


@dataclass(frozen=True)
class MapLayout:
    size: int
    coast: list[Point]
    regions: dict[str, Region]
    lakes: list[list[Point]] = field(default_factory=list)
    islets: list[list[Point]] = field(default_factory=list)
    peaks: list[Point] = field(default_factory=list)
    """Mountain symbols, in drawing order. They cover the land that is in no region or lake."""
    labels: list[MapLabel] = field(default_factory=list)


def build_map_layout(realm_count: int, map_name: MapName = "wheel") -> MapLayout:
    return _build_wheel_layout(realm_count) if map_name == "wheel" else _load_continent_layout()


def roughen_segment(start: complex, end: complex, roughness: float, rng: Random) -> list[complex]:
    """Returns a path from `start` to `end`, displacing each midpoint by up to `roughness` times the segment length."""
    points = [start, end]
    for _ in range(int(abs(end - start) / MIN_SEGMENT_LENGTH).bit_length()):
        middles = [(a + b) / 2 + (b - a) * 1j * roughness * (2 * rng.random() - 1) for a, b in pairwise(points)]
        points = [*(point for pair in zip(points, middles, strict=False) for point in pair), points[-1]]
    return points


@cache
def _load_continent_layout() -> MapLayout:
    return TypeAdapter(MapLayout).validate_json(read_map_file("hundred-realms-drawing.json"))


@cache
def _build_wheel_layout(realm_count: int) -> MapLayout:
    builder = _LayoutBuilder(realm_count)
    regions = {territory: builder.build_region(territory) for territory in list_territories(realm_count)}
    return MapLayout(builder.size, builder.build_outline(builder.list_circle_corners(COAST_CIRCLE)), regions)


def _compute_noise(*key: object) -> float:
    """Returns a value in [-1, 1] determined by `key`. Only random() is stable across Python versions."""
    return 2 * Random(repr(key)).random() - 1


class _LayoutBuilder:
    def __init__(self, realm_count: int) -> None:
        self.ticks = realm_count * TICKS_PER_SECTOR
        shore = max(MIN_ISLAND_RADIUS, 4 * realm_count * COAST_LENGTH_PER_TERRITORY / tau + RING_WIDTH * 0.6)
        inland = shore - RING_WIDTH * 0.95
        self.radii = [inland * 0.27, inland * 0.63, inland, shore]
        self.size = round(2 * (shore * 1.06 + RING_WIDTH * 0.3 + SEA_MARGIN))

    def list_circle_corners(self, index: int) -> list[Corner]:
        return self._list_arc_corners(index, 0, self.ticks)[:-1]

    def build_region(self, territory: str) -> Region:
        if territory == CROWN:
            corners, middle = self.list_circle_corners(0), 0j
        else:
            ring, first, last = SPANS[territory[0]]
            first, last = (tick + (int(territory[1:]) - 1) * TICKS_PER_SECTOR for tick in (first, last))
            corners = self._list_arc_corners(ring, first, last) + self._list_arc_corners(ring + 1, first, last)[::-1]
            half = (first + last) // 2
            spine = [(circle, tick) for circle in (ring, ring + 1) for tick in (half - 2, half, half + 2)]
            middle = sum(map(self._locate_corner, spine)) / len(spine)
        outline = self.build_outline(corners)
        scenery = self._place_scenery(territory, [self._locate_corner(corner) for corner in corners], middle)
        return Region(territory, NAMES[territory], outline, self._to_svg_point(middle), scenery)

    def build_outline(self, corners: list[Corner]) -> list[Point]:
        return [
            self._to_svg_point(point)
            for ends in pairwise([*corners, corners[0]])
            for point in self._build_border(*ends)[:-1]
        ]

    def _list_arc_corners(self, circle: int, first: int, last: int) -> list[Corner]:
        return [(circle, tick % self.ticks) for tick in range(first, last + 1, 2)]

    def _locate_corner(self, corner: Corner) -> complex:
        circle, tick = corner[0], corner[1] % self.ticks
        offset = RADIAL_OFFSETS.get((circle, tick % TICKS_PER_SECTOR), 0) + 0.07 * _compute_noise(
            self.ticks, circle, tick
        )
        radius = self.radii[circle] + RING_WIDTH * offset * (1 if circle else 0.3)
        angle = tau * (tick - 6) / self.ticks - pi / 2
        bend = 1 + 0.035 * sin(3 * angle + self.ticks) + 0.025 * sin(5 * angle)
        return rect(radius * bend, angle + 0.07 * sin(radius / 130 + 2 * angle))

    def _build_border(self, start: Corner, end: Corner) -> list[complex]:
        if end < start:
            return self._build_border(end, start)[::-1]
        roughness = 0.24 if start[0] == COAST_CIRCLE else 0.13
        rng = Random(f"{self.ticks}{start}{end}")
        return roughen_segment(self._locate_corner(start), self._locate_corner(end), roughness, rng)

    def _place_scenery(self, territory: str, corners: list[complex], middle: complex) -> list[Point]:
        """Returns points for trees and hills, inside the borders and clear of the label and the pieces."""
        points: list[complex] = []
        across = corners if territory == CROWN else corners[::-1]
        for index, (corner, opposite) in enumerate(zip(corners, across, strict=True)):
            point = corner + (opposite - corner) * (0.27 + 0.08 * _compute_noise(territory, index))
            point += (middle - point) / abs(middle - point) * 20
            clear = abs((point - middle).real) > 62 or abs((point - middle).imag) > 52
            if clear and territory != CROWN and all(abs(point - other) > 38 for other in points):
                points.append(point)
        return [self._to_svg_point(point) for point in points]

    def _to_svg_point(self, point: complex) -> Point:
        return round(point.real + self.size / 2), round(point.imag + self.size / 2)
