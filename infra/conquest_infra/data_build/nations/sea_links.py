"""Computes the initial water links, and the crossings where players can build more."""

from itertools import combinations
from math import dist

import networkx
import shapely

from conquest.games.nations.definitions.map_data import CrossingKind, LinkKind
from conquest_infra.data_build.nations.cells import Cells, Pair
from conquest_infra.data_build.nations.features import LAKE
from conquest_infra.data_build.nations.map_definitions import PORTLESS
from conquest_infra.data_build.nations.map_spec import LatLon, MapSpec

MAX_STRAIT_DEGREES = 5
MAX_CROSSING_DEGREES = 3
MIN_DETOUR_LENGTH = 5


def build_water_links(spec: MapSpec, cells: Cells, anchors: list[int]) -> dict[Pair, LinkKind]:
    shores = {
        cell: cells.get_mainland(cell) for cell in cells.basins if cells.seeds[anchors[cell]].nation not in PORTLESS
    }

    def find_cell_pair(ends: tuple[LatLon, LatLon]) -> Pair:
        points = [shapely.Point(spec.project_point(end)) for end in ends]
        first, second = sorted(min(shores, key=lambda cell: point.distance(shores[cell])) for point in points)
        return first, second

    links: dict[Pair, LinkKind] = dict.fromkeys(_select_river_links(spec, cells, anchors), "river")
    links |= dict.fromkeys(map(find_cell_pair, spec.straits), "strait")
    links |= dict.fromkeys(map(find_cell_pair, spec.ocean_routes), "ocean")
    links = {pair: kind for pair, kind in links.items() if anchors[pair[0]] != anchors[pair[1]]}

    components: networkx.utils.UnionFind[int] = networkx.utils.UnionFind()
    for pair in [*cells.land_borders, *links]:
        components.union(*pair)
    for gap, pair in _list_shore_distances(shores):
        if components[pair[0]] != components[pair[1]]:
            components.union(*pair)
            links[pair] = "strait" if gap < MAX_STRAIT_DEGREES * spec.scale else "ocean"
    return links


def find_crossings(spec: MapSpec, cells: Cells, links: dict[Pair, LinkKind]) -> dict[Pair, CrossingKind]:
    kind_by_pair: dict[Pair, CrossingKind] = dict.fromkeys(cells.river_borders, "river")
    shores = {cell: cells.get_mainland(cell) for cell in cells.basins}
    overland = networkx.Graph([*cells.land_borders, *cells.river_borders])
    overland.add_nodes_from(shores)
    nearby = {
        cell: networkx.single_source_shortest_path_length(overland, cell, MIN_DETOUR_LENGTH - 1) for cell in shores
    }
    land_index = shapely.STRtree(cells.shapes)
    for gap, (first, second) in _list_shore_distances(shores):
        if 0 < gap < MAX_CROSSING_DEGREES * spec.scale and second not in nearby[first]:
            line = shapely.shortest_line(shores[first], shores[second])
            if set(land_index.query(line, "intersects")) <= {first, second}:
                kind_by_pair[first, second] = "lake" if cells.basins[first] == cells.basins[second] == LAKE else "sea"
    return {pair: kind for pair, kind in kind_by_pair.items() if pair not in links}


def _select_river_links(spec: MapSpec, cells: Cells, anchors: list[int]) -> list[Pair]:
    """Links each landlocked capital first, then spaces the remaining links along each river."""
    coastal = {anchors[cell] for cell, basin in cells.basins.items() if basin != LAKE}
    widest_first = sorted(cells.river_borders, key=lambda pair: -cells.river_borders[pair][1])
    chosen = [
        next(pair for pair in widest_first if anchor in (anchors[pair[0]], anchors[pair[1]]))
        for anchor, seed in enumerate(cells.seeds)
        if seed.nation and anchor not in coastal
    ]
    for river, target_count in spec.river_links.items():
        banks = [pair for pair in widest_first if cells.river_borders[pair][0] == river]
        while len(built := [pair for pair in banks if pair in chosen]) < target_count:
            points = [cells.seeds[pair[0]].point for pair in built]
            distances = {
                pair: min((dist(cells.seeds[pair[0]].point, point) for point in points), default=0) for pair in banks
            }
            chosen.append(
                max(
                    (pair for pair in banks if pair not in built),
                    key=lambda p: distances[p] * cells.river_borders[p][1],
                )
            )
    return chosen


def _list_shore_distances(shores: dict[int, shapely.Polygon]) -> list[tuple[float, Pair]]:
    return sorted(
        (shores[first].distance(shores[second]), (first, second)) for first, second in combinations(sorted(shores), 2)
    )
