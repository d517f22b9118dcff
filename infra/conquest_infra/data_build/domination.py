"""Rebuilds Domination's drawing: `python -m conquest_infra.data_build.domination FILE`, from the checkout's root.

FILE is states-albers-10m.json from the npm package us-atlas: the US Census Bureau's boundaries, already projected.
"""

import json
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import shapely
import typer
from shapely.affinity import translate

from conquest.games.domination.definitions.geography import NAMES, REGIONS
from conquest.maps.svg_paths import format_ring_path
from conquest_infra.data_build.topology import create_ring_decoder

OUTPUT_PATH = Path("site/conquest_site/templates/games/domination/drawing.jinja")
CREDIT = "Boundaries: US Census Bureau (public domain), by way of us-atlas, © 2013-2019 Michael Bostock (ISC licence)."
SCALE = 2
"""Multiplier applied before coordinates are rounded to integers. The constants below are in source units."""
SIZE = (1040, 640)
TOLERANCE = 2.2
MIN_ISLAND_AREA = 25

STATE_OFFSETS = {"AK": (0, -5), "HI": (25, 15)}
MARKERS = {
    "CA": (82, 300), "FL": (800, 520), "HI": (283, 590), "ID": (205, 150), "IN": (672, 262), "KY": (697, 324),
    "LA": (566, 462), "MI": (690, 192), "MN": (515, 125), "NC": (815, 352), "NY": (836, 168), "TN": (665, 366),
    "VA": (815, 298), "WV": (765, 288),
}  # fmt: skip
"""Marker positions for states whose default (the center of the largest inscribed circle) crowds a neighbor."""
CALLOUTS = {
    "VT": (800, 82), "NH": (858, 48), "MA": (1000, 150), "RI": (990, 220),
    "CT": (922, 236), "NJ": (915, 300), "DE": (965, 345), "MD": (903, 372),
}  # fmt: skip
"""Offshore marker positions for states that are too small to be touch targets."""
SEA_LINKS = [
    "M88 492C20 440 4 330 5 220S35 60 76 36",  # AK-WA
    "M160 560Q200 590 252 562",  # AK-HI
    "M122 405Q240 470 283 555",  # CA-HI
    "M907 160Q945 150 932 104",  # MA-ME
    "M572 88Q600 72 612 112",  # MI-MN
]
REGION_LABELS = {
    "Pacific": (150, 632), "Mountain": (290, 42), "Plains": (480, 56), "South Central": (600, 570),
    "Great Lakes": (690, 88), "South": (880, 470), "Mid-Atlantic": (945, 435), "New England": (950, 18),
}  # fmt: skip


def read_outlines(topology: dict[str, Any]) -> dict[str, shapely.MultiPolygon]:
    decode_ring, codes = create_ring_decoder(topology), {name: code for code, name in NAMES.items()}
    parts: dict[str, list[shapely.Geometry]] = {code: [] for code in NAMES}
    for geometry in topology["objects"]["states"]["geometries"]:
        code = codes.get(geometry["properties"]["name"], "MD")  # The District of Columbia is merged into Maryland.
        polygons = geometry["arcs"] if geometry["type"] == "MultiPolygon" else [geometry["arcs"]]
        parts[code] += [
            shapely.make_valid(shapely.Polygon(decode_ring(shore)), method="structure") for shore, *_ in polygons
        ]
    merged = [_remove_small_islands(shapely.union_all(state_parts)) for state_parts in parts.values()]
    simplified = shapely.coverage_simplify(merged, TOLERANCE)
    return {
        code: translate(shape, *STATE_OFFSETS.get(code, (0, 0))) for code, shape in zip(parts, simplified, strict=True)
    }


def build_drawing(outlines: dict[str, shapely.MultiPolygon]) -> dict[str, Any]:
    states = {}
    for code, outline in outlines.items():
        center = shapely.get_coordinates(shapely.maximum_inscribed_circle(outline))[0]
        states[code] = {"path": _format_svg_path(outline), "at": _scale_point((CALLOUTS | MARKERS).get(code, center))}
        states[code] |= {"from": _scale_point(center)} if code in CALLOUTS else {}
    regions = {
        region.name: {
            "path": _format_svg_path(shapely.union_all([outlines[code] for code in region.states])),
            "at": _scale_point(REGION_LABELS[region.name]),
        }
        for region in REGIONS
    }
    return {"size": _scale_point(SIZE), "scale": SCALE, "states": states, "regions": regions, "sea_links": SEA_LINKS}


def _remove_small_islands(shape: shapely.Geometry) -> shapely.MultiPolygon:
    parts = shapely.get_parts(shape)
    return shapely.MultiPolygon([part for part in parts if part.area > MIN_ISLAND_AREA and part.bounds[0] > 0])


def _format_svg_path(shape: shapely.Geometry) -> str:
    return "".join(
        format_ring_path(shapely.get_coordinates(part.exterior) * SCALE) for part in shapely.get_parts(shape)
    )


def _scale_point(point: Any) -> list[int]:
    return [int(coordinate) for coordinate in np.round(np.array(point) * SCALE)]


def main(source: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    drawing = json.dumps(build_drawing(read_outlines(json.loads(source.read_bytes()))))
    lines = drawing.replace("}, ", "},\n")
    heading = f"{{# Made by conquest_infra.data_build.domination. {CREDIT} #}}"
    OUTPUT_PATH.write_text(f"{heading}\n{{% set drawing = {lines} %}}\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
