"""Groups cells into territories by merging the smallest with its closest neighbor until the target count is met."""

from collections import Counter
from math import sqrt

import networkx

from conquest.games.nations.definitions.map_data import MAX_CELL_COUNT
from conquest_infra.data_build.nations.cells import Cells
from conquest_infra.data_build.nations.features import LAKE
from conquest_infra.data_build.nations.map_definitions import INLAND
from conquest_infra.data_build.nations.map_spec import MapSpec


class Grouping:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.graph = networkx.Graph(list(cells.land_borders))
        self.graph.add_nodes_from(range(len(cells.seeds)))
        self.anchors = list(range(len(cells.seeds)))
        """Each cell's territory, identified by the lowest cell index in it."""

    def list_cells(self, anchor: int) -> list[int]:
        return [cell for cell, cell_anchor in enumerate(self.anchors) if cell_anchor == anchor]

    def get_border_lengths(self, anchor: int) -> Counter[int]:
        shared: Counter[int] = Counter()
        for cell in self.list_cells(anchor):
            for second in self.graph[cell]:
                shared[self.anchors[second]] += round(self.cells.land_borders[min(cell, second), max(cell, second)])
        del shared[anchor]
        return shared

    def can_merge(self, first: int, second: int) -> bool:
        seeds, merged_cells = self.cells.seeds, self.list_cells(first) + self.list_cells(second)
        if seeds[first].continent != seeds[second].continent or len(merged_cells) > MAX_CELL_COUNT:
            return False
        if any((a, b) in self.cells.river_borders for a in merged_cells for b in merged_cells):
            return False
        nation = seeds[first].nation or seeds[second].nation
        if nation in INLAND and any(cell in self.cells.basins for cell in merged_cells):
            return False
        nearby = {first, second, *self.get_border_lengths(first), *self.get_border_lengths(second)}
        return not nation or sum(bool(seeds[anchor].nation) for anchor in nearby) == 1

    def merge_territories(self, first: int, second: int) -> None:
        self.anchors = [min(first, second) if anchor in (first, second) else anchor for anchor in self.anchors]


def group_cells(spec: MapSpec, cells: Cells) -> list[int]:
    grouping = Grouping(cells)
    for cell, seed in enumerate(cells.seeds):
        if seed.nation:
            _extend_to_water(grouping, cell)
    for continent, target_count in spec.territories.items():
        continent_cells = [cell for cell, seed in enumerate(cells.seeds) if seed.continent == continent]
        while len({grouping.anchors[cell] for cell in continent_cells}) > target_count:
            _merge_smallest(grouping, Counter(grouping.anchors[cell] for cell in continent_cells))
    return grouping.anchors


def _extend_to_water(grouping: Grouping, capital: int) -> None:
    """Merges cells into `capital` until it has a coast or a river, so that its starting income is at least 2."""
    cells = grouping.cells
    waterside_cells = {cell for pair in cells.river_borders for cell in pair}
    if cells.seeds[capital].nation not in INLAND:
        waterside_cells |= {cell for cell, basin in cells.basins.items() if basin != LAKE}
    saved_anchors = grouping.anchors
    for end, path in networkx.single_source_shortest_path(grouping.graph, capital, cutoff=3).items():
        if end in waterside_cells:
            for cell in path[1:]:
                if grouping.can_merge(capital, grouping.anchors[cell]):
                    grouping.merge_territories(capital, grouping.anchors[cell])
            if all(grouping.anchors[cell] == capital for cell in path):
                return
            grouping.anchors = saved_anchors
    raise ValueError(f"{cells.seeds[capital].name} is too far from water to be a capital.")


def _merge_smallest(grouping: Grouping, sizes: Counter[int]) -> None:
    areas: Counter[int] = Counter()
    for cell, anchor in enumerate(grouping.anchors):
        areas[anchor] += round(grouping.cells.shapes[cell].area)
    for anchor in sorted(sizes, key=lambda anchor: (sizes[anchor], areas[anchor])):
        closeness = {
            second: edge / sqrt(areas[second]) / sizes[second] ** 1.5
            for second, edge in grouping.get_border_lengths(anchor).items()
            if grouping.can_merge(anchor, second)
        }
        if closeness:
            grouping.merge_territories(anchor, max(closeness, key=closeness.__getitem__))
            return
    raise ValueError("No two territories can be joined, and there are still too many.")
