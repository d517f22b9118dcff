"""Lays out cities as provinces. The adjacency graph is available without rendering the full map."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np
import shapely

from conquest.engine.map_models import Cell, City, Map, Strait, build_board
from conquest.engine.news_inputs import Board, Border
from conquest.maps.coastlines import build_land_path
from conquest.maps.distance import is_sea_lane
from conquest.maps.projection import Floats, fit_viewport
from conquest.maps.svg_paths import format_line_path, format_ring_path
from conquest.maps.voronoi import FRAME, Canvas, compute_cells

TARGET_CLEARANCE = 130
"""A marker moves from its city until it has this clearance, or MAX_CLEARANCE_SHARE of the province's maximum."""
MAX_CLEARANCE_SHARE = 0.88


class Layout:
    def __init__(self, cities: Mapping[str, City], *, wraps: bool, whole_globe: bool = False) -> None:
        self.cities = dict(sorted(cities.items()))
        self.viewport = fit_viewport(self.cities.values(), whole_globe=whole_globe)
        self.canvas = Canvas(self.viewport.width, self.viewport.height, wraps)
        self.city_points = self.viewport.project_cities(self.cities.values())
        self.cells = compute_cells(self.city_points, self.canvas)
        self.outlines = self.cells.build_outlines()

    @cached_property
    def borders(self) -> dict[Border, list[int]]:
        """The side indexes shared by each pair of neighbors: two if they also meet across the wrap."""
        ids = list(self.cities)
        sides = defaultdict(list)
        for side, (owner, neighbor) in enumerate(zip(self.cells.owner, self.cells.neighbor, strict=True)):
            if neighbor != FRAME and owner < neighbor:
                sides[ids[owner], ids[neighbor]].append(side)
        return dict(sorted(sides.items()))

    @cached_property
    def board(self) -> Board:
        sea_lanes = [(a, b) for a, b in self.borders if is_sea_lane(self.cities[a], self.cities[b])]
        return build_board(self.cities, list(self.borders), sea_lanes)

    def to_map(self) -> Map:
        return Map(
            width=self.canvas.width,
            height=self.canvas.height,
            wraps=self.canvas.wraps,
            meridians=self.viewport.meridians,
            parallels=self.viewport.parallels,
            land=build_land_path(self.viewport),
            provinces={id_: self._build_cell(index, city) for index, (id_, city) in enumerate(self.cities.items())},
            borders=self.board.borders,
            straits=[self._build_strait(border) for border in self.board.sea_lanes],
        )

    def _build_cell(self, index: int, city: City) -> Cell:
        outline, city_point = self.outlines[index], self.city_points[index]
        marker = self._find_marker_point(outline, city_point)
        return Cell(
            **city.model_dump(),
            x=round(marker.x),
            y=round(marker.y),
            room=int(outline.exterior.distance(marker)),
            city_x=round(city_point[0]),
            city_y=round(city_point[1]),
            path=format_ring_path(shapely.get_coordinates(outline)),
        )

    def _find_marker_point(self, outline: shapely.Polygon, city: Floats) -> shapely.Point:
        """The first point with enough clearance on the line from `city` to the center of `outline`."""
        clipped = shapely.clip_by_rect(outline, 0, 0, self.canvas.width, self.canvas.height)
        center = shapely.get_coordinates(shapely.maximum_inscribed_circle([clipped], tolerance=1))[0]
        candidates = np.asarray(shapely.points(np.linspace(city, center).round()))
        clearance = shapely.distance(clipped.boundary, candidates)
        return shapely.Point(
            candidates[np.argmax(clearance >= min(TARGET_CLEARANCE, MAX_CLEARANCE_SHARE * clearance[-1]))]
        )

    def _build_strait(self, border: Border) -> Strait:
        start, end = self.cells.start, self.cells.end
        path = "".join(format_line_path(np.array([start[side], end[side]])) for side in self.borders[border])
        return Strait(between=border, path=path)
