"""Divides the land into Voronoi cells around the seeds, split at coasts and rivers."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from math import dist

import shapely
from shapely.geometry.base import BaseGeometry

from conquest_infra.data_build.nations.features import BASINS
from conquest_infra.data_build.nations.map_spec import MapSpec, Point
from conquest_infra.data_build.nations.seeds import Seed

MAX_ISLAND_DISTANCE_DEGREES = 9
MIN_EDGE_LENGTH = 4

Pair = tuple[int, int]
Segment = tuple[Point, Point]


@dataclass
class Cells:
    seeds: list[Seed]
    shapes: list[BaseGeometry]
    land_borders: dict[Pair, float] = field(default_factory=dict)
    """The length of the land border between each pair of cells."""
    river_borders: dict[Pair, tuple[str, float]] = field(default_factory=dict)
    """(river name, border length) for each pair of cells that a river separates."""
    basins: dict[int, str] = field(default_factory=dict)

    def get_mainland(self, cell: int) -> shapely.Polygon:
        center = shapely.Point(self.seeds[cell].point)
        nearest: shapely.Polygon = min(shapely.get_parts(self.shapes[cell]), key=center.distance)
        return nearest


def build_cells(
    spec: MapSpec, seeds: list[Seed], land: list[shapely.Polygon], rivers: dict[str, shapely.LineString]
) -> Cells:
    land_shape = shapely.MultiPolygon(land)
    centers = shapely.points([seed.point for seed in seeds])
    voronoi_edges = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(list(centers)), only_edges=True))
    lines = [land_shape.boundary, *rivers.values(), *voronoi_edges]
    pieces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all(lines, grid_size=1))))
    shapely.prepare(land_shape)
    faces = list(pieces[shapely.contains(land_shape, shapely.point_on_surface(pieces))])
    cell_by_face = _assign_faces(spec, faces, list(centers), rivers)
    shapes = [
        shapely.union_all([faces[face] for face in cell_by_face if cell_by_face[face] == cell])
        for cell in range(len(seeds))
    ]
    cells = Cells(seeds, shapes)
    _compute_borders(spec, cells, rivers)
    return cells


def _assign_faces(
    spec: MapSpec, faces: list[BaseGeometry], centers: list[shapely.Point], rivers: dict[str, shapely.LineString]
) -> dict[int, int]:
    """Maps face index to cell. A seedless face joins the cell with the longest shared edge; an island, the nearest."""
    tree = shapely.STRtree(faces)
    cell_by_face = {int(tree.nearest(center)): cell for cell, center in enumerate(centers)}
    shared_lengths: dict[int, Counter[int]] = defaultdict(Counter)
    for segment, sides in _index_segments(faces).items():
        if len(sides) == 2 and not _find_river_along(segment, rivers):
            shared_lengths[sides[0]][sides[1]] += round(dist(*segment))
            shared_lengths[sides[1]][sides[0]] += round(dist(*segment))
    while joined := {
        face: next(cell_by_face[neighbor] for neighbor, _ in neighbors.most_common() if neighbor in cell_by_face)
        for face, neighbors in shared_lengths.items()
        if face not in cell_by_face and any(neighbor in cell_by_face for neighbor in neighbors)
    }:
        cell_by_face |= joined
    assigned_faces = list(cell_by_face)
    shores = shapely.STRtree([faces[face] for face in assigned_faces])
    for face in set(range(len(faces))) - set(assigned_faces):
        nearest = assigned_faces[int(shores.nearest(faces[face]))]
        if faces[face].distance(faces[nearest]) < MAX_ISLAND_DISTANCE_DEGREES * spec.scale:
            cell_by_face[face] = cell_by_face[nearest]
    return cell_by_face


def _compute_borders(spec: MapSpec, cells: Cells, rivers: dict[str, shapely.LineString]) -> None:
    frame = shapely.box(0, 0, *spec.size).exterior
    mainlands = [cells.get_mainland(cell).buffer(1) for cell in range(len(cells.seeds))]
    coasts: dict[int, list[Point]] = defaultdict(list)
    for segment, sides in _index_segments(cells.shapes).items():
        midpoint = shapely.LineString(segment).centroid
        if not all(mainlands[cell].contains(midpoint) for cell in sides):
            continue
        if len(sides) == 1:
            if frame.distance(midpoint) > 2 and cells.seeds[sides[0]].continent != "Moon":
                coasts[sides[0]].append((midpoint.x, midpoint.y))
        elif river := _find_river_along(segment, rivers):
            pair = (sides[0], sides[1])
            cells.river_borders[pair] = (river, cells.river_borders.get(pair, (river, 0))[1] + dist(*segment))
        else:
            cells.land_borders[sides[0], sides[1]] = cells.land_borders.get((sides[0], sides[1]), 0) + dist(*segment)
    cells.land_borders = {
        pair: edge
        for pair, edge in cells.land_borders.items()
        if edge >= MIN_EDGE_LENGTH and pair not in cells.river_borders
    }
    markers = [
        (spec.project_point(coordinates), basin)
        for basin, coordinate_list in BASINS.items()
        for coordinates in coordinate_list
    ]
    for cell, coast in coasts.items():
        nearest = Counter(min((dist(marker, point), basin) for marker, basin in markers)[1] for point in coast)
        cells.basins[cell] = nearest.most_common(1)[0][0]


def _index_segments(shapes: list[BaseGeometry]) -> dict[Segment, list[int]]:
    sides: dict[Segment, list[int]] = defaultdict(list)
    for number, shape in enumerate(shapes):
        for ring in shapely.get_rings(shapely.get_parts(shape)):
            for start, end in pairwise(ring.coords):
                sides[min(start, end), max(start, end)].append(number)
    return sides


def _find_river_along(segment: Segment, rivers: dict[str, shapely.LineString]) -> str | None:
    ends = shapely.points(segment)
    return next((name for name, river in rivers.items() if shapely.dwithin(river, ends, 1.5).all()), None)
