"""Divides the passable land into cells: a relaxed Voronoi diagram with roughened borders. Cell 0 is the Crown."""

from itertools import combinations, pairwise
from random import Random

import shapely
from shapely import MultiPoint, Point, Polygon

from conquest.games.realms.definitions.map_layout import roughen_segment
from conquest_infra.data_build.realms.landforms import CROWN_POSITION, MAP_SIZE, find_largest_polygon, scale_point

RELAXATION_STEP_COUNT = 14
MAX_ADJUSTMENT_COUNT = 200
MIN_BORDER_LENGTH = 30
"""A player could not tell whether two cells with a shorter border are adjacent."""
MIN_INNER_RADIUS = 46
MIN_ROUGHENED_LENGTH = 26

Borders = dict[tuple[int, int], float]
"""The length of the border of each pair of cell indexes."""


def build_cells(passable: Polygon, cell_count: int, rng: Random) -> list[Polygon]:
    seeds = [scale_point(*CROWN_POSITION)]
    while len(seeds) < cell_count:
        candidates = [complex(rng.random(), rng.random()) * MAP_SIZE for _ in range(30)]
        on_land = [seed for seed in candidates if passable.contains(Point(seed.real, seed.imag))]
        seeds.append(max(on_land, key=lambda seed: min(abs(seed - other) for other in seeds)))
    for _ in range(RELAXATION_STEP_COUNT):
        seeds[1:] = [complex(cell.centroid.x, cell.centroid.y) for cell in _divide_land(passable, seeds)[1:]]
    for _ in range(MAX_ADJUSTMENT_COUNT):
        cells = _divide_land(passable, seeds)
        short_borders = [pair for pair, length in measure_borders(cells).items() if length < MIN_BORDER_LENGTH]
        narrow_cells = [index for index, cell in enumerate(cells) if cell.buffer(-MIN_INNER_RADIUS).is_empty]
        if not short_borders and not narrow_cells:
            return _roughen_cells(cells, rng)
        for index in sorted({*narrow_cells, *(index for pair in short_borders for index in pair)}):
            seeds[index] += complex(rng.random() - 0.5, rng.random() - 0.5) * 24
        for first, second in short_borders:
            shift = (seeds[second] - seeds[first]) * 0.03
            seeds[first], seeds[second] = seeds[first] + shift, seeds[second] - shift
    raise ValueError(f"A border is too short or a cell too narrow after {MAX_ADJUSTMENT_COUNT} adjustments.")


def measure_borders(cells: list[Polygon]) -> Borders:
    pairs = [(i, j) for i, j in combinations(range(len(cells)), 2) if cells[i].intersects(cells[j])]
    return {(i, j): (cells[i] & cells[j]).length for i, j in pairs}


def _divide_land(passable: Polygon, seeds: list[complex]) -> list[Polygon]:
    """Returns one cell per seed. Adjacent cells have identical integer vertices along their border."""
    points = MultiPoint([(seed.real, seed.imag) for seed in seeds])
    edges = shapely.voronoi_polygons(points, extend_to=passable.buffer(50), only_edges=True)
    linework = shapely.union_all([edges, passable.boundary], grid_size=1)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(linework)))
    cell_by_index: dict[int, Polygon] = {}
    fragments = []
    for face in sorted(faces, key=lambda face: -face.area):
        inner_point = face.point_on_surface()
        if passable.contains(inner_point):
            index = min(range(len(seeds)), key=lambda index: abs(seeds[index] - complex(inner_point.x, inner_point.y)))
            if cell_by_index.setdefault(index, face) is not face:
                fragments.append(face)
    # A range or a bay can cut a fragment off its cell. It joins the cell with which it has the longest border.
    for fragment in fragments:
        lengths = {i: (cell & fragment).length for i, cell in cell_by_index.items() if cell.intersects(fragment)}
        if lengths:
            index = max(lengths, key=lengths.__getitem__)
            cell_by_index[index] = find_largest_polygon(cell_by_index[index] | fragment)
    return [cell_by_index[index] for index in range(len(seeds))]


def _roughen_cells(cells: list[Polygon], rng: Random) -> list[Polygon]:
    """Roughens each straight border whose rough line crosses no other border or shore."""
    rings = [[(round(x), round(y)) for x, y in cell.exterior.coords] for cell in cells]
    directed_edges = [edge for ring in rings for edge in pairwise(ring)]
    undirected_edges = [(min(edge), max(edge)) for edge in directed_edges]
    paths = {edge: list(edge) for edge in sorted(undirected_edges)}
    lines = {edge: shapely.LineString(edge) for edge in paths}
    for edge in paths:
        if undirected_edges.count(edge) == 2 and lines[edge].length >= MIN_ROUGHENED_LENGTH:
            points = roughen_segment(complex(*edge[0]), complex(*edge[1]), 0.17, rng)
            path = [(round(point.real), round(point.imag)) for point in points]
            line = shapely.LineString(path)
            contacts = shapely.intersection(line, [other for key, other in lines.items() if key != edge])
            if line.is_simple and MultiPoint(edge).covers(shapely.union_all(contacts)):
                paths[edge], lines[edge] = path, line
    paths |= {(end, start): path[::-1] for (start, end), path in paths.items()}
    return [Polygon([point for edge in pairwise(ring) for point in paths[edge][:-1]]) for ring in rings]
