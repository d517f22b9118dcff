"""Each map is written as a graph for the rules, a drawing for the match page, and outlines for the dispatches."""

import json
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from conquest_infra.data_build.nations import sea_links, terrain
from conquest_infra.data_build.nations.cells import Cells, build_cells
from conquest_infra.data_build.nations.features import LAKE
from conquest_infra.data_build.nations.map_definitions import MIDDLE_SEA, WORLD
from conquest_infra.data_build.nations.map_spec import MapSpec
from conquest_infra.data_build.nations.seeds import select_seeds
from conquest_infra.data_build.nations.territories import group_cells

GRAPH_DIRECTORY = Path("shared/conquest/games/nations/definitions/maps")
DRAWING_DIRECTORY = Path("site/public/nations")


def rebuild_map(spec: MapSpec) -> None:
    land, rivers = terrain.build_land(spec), terrain.build_rivers(spec)
    seeds = select_seeds(spec, land)
    moon = [terrain.build_moon(spec)] if "Moon" in spec.territories else []
    cells = build_cells(spec, seeds, land + moon, rivers)
    anchors = group_cells(spec, cells)
    links = sea_links.build_water_links(spec, cells, anchors)
    centers = [_round_coordinates(polylabel(cells.get_mainland(cell), 1))[0] for cell in range(len(seeds))]
    basins = {cell: basin for cell, basin in cells.basins.items() if basin != LAKE}
    capitals = {seed.nation: cell for cell, seed in enumerate(seeds)}
    width, height = map(round, spec.size)
    graph = {
        "width": width,
        "height": height,
        "cells": [[seed.name, seed.continent, anchors[i], basins.get(i), *centers[i]] for i, seed in enumerate(seeds)],
        "links": [[*pair, "land"] for pair in sorted(cells.land_borders)]
        + [[*pair, kind] for pair, kind in links.items()],
        "crossings": [[*pair, kind] for pair, kind in sea_links.find_crossings(spec, cells, links).items()],
        "nations": [[nation, capitals[nation]] for nation in spec.capitals],
    }
    land_shape = shapely.MultiPolygon(land)
    drawing = {
        "width": width,
        "height": height,
        "cells": [
            [seed.name, seed.continent, anchors[i], centers[i], _flatten_rings(cells.shapes[i])]
            for i, seed in enumerate(seeds)
        ],
        "centres": _find_label_points(cells, anchors),
        "rivers": [_flatten_line(part) for river in rivers.values() for part in shapely.get_parts(river & land_shape)],
        "waters": [[*pair, kind] for pair, kind in links.items()],
    }
    for directory, content in ((GRAPH_DIRECTORY, graph), (DRAWING_DIRECTORY, drawing)):
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
        (directory / f"{spec.name}.json").write_text(f"{text}\n", "utf-8")
    (DRAWING_DIRECTORY / f"{spec.name}.svg").write_text(_build_outline_svg(cells, anchors), "utf-8")
    (DRAWING_DIRECTORY / f"{spec.name}-cells.svg").write_text(
        _build_outline_svg(cells, list(range(len(seeds)))), "utf-8"
    )
    print(f"{spec.name}: {len(seeds)} cells, {len(set(anchors))} territories, {len(links)} water links")


def _build_outline_svg(cells: Cells, anchors: list[int]) -> str:
    """Returns an SVG with one path per group of cells, for pages to reference with `<use>`."""
    paths = []
    for anchor in sorted(set(anchors)):
        merged = shapely.union_all(
            [cells.shapes[cell] for cell, cell_anchor in enumerate(anchors) if cell_anchor == anchor]
        )
        outline = "".join(f"M{' '.join(map(str, ring))}z" for ring in _flatten_rings(merged))
        paths.append(f'<path id="n{anchor}" d="{outline}"/>\n')
    return f'<svg xmlns="http://www.w3.org/2000/svg">\n{"".join(paths)}</svg>\n'


def _find_label_points(cells: Cells, anchors: list[int]) -> dict[int, list[int]]:
    """Returns each territory's pole of inaccessibility. A starting capital's is within its city's cell."""
    label_points = {}
    for anchor in sorted(set(anchors)):
        merged = shapely.union_all(
            [cells.get_mainland(cell) for cell, cell_anchor in enumerate(anchors) if cell_anchor == anchor]
        )
        largest_part = max(shapely.get_parts(merged), key=shapely.area)
        label_points[anchor] = _round_coordinates(
            polylabel(cells.get_mainland(anchor) if cells.seeds[anchor].nation else largest_part, 1)
        )[0]
    return label_points


def _flatten_rings(shape: BaseGeometry) -> list[list[int]]:
    return [_flatten_line(ring)[:-2] for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))]


def _flatten_line(line: BaseGeometry) -> list[int]:
    return [number for point in _round_coordinates(line) for number in point]


def _round_coordinates(shape: BaseGeometry) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in shapely.get_coordinates(shape)]


if __name__ == "__main__":
    for map_spec in (MIDDLE_SEA, WORLD):
        rebuild_map(map_spec)
