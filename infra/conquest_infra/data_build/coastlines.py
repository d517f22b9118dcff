"""Rebuilds the coastline extract: `python -m conquest_infra.data_build.coastlines`, from the checkout's root.

The outlines are Natural Earth's 1:50m land (public domain), as the npm package world-atlas ships them.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from conquest.maps.coastlines import COASTLINES_FILE
from conquest.maps.projection import Floats
from conquest_infra.data_build.topology import create_ring_decoder

SOURCE_PATH = Path("node_modules/world-atlas/land-50m.json")
OUTPUT_PATH = Path("shared/conquest/maps") / COASTLINES_FILE
TOLERANCE_DEGREES = 0.03
MIN_AREA_SQUARE_DEGREES = 0.03
ANTARCTIC_LATITUDE = -60


def read_landmasses(topology: dict[str, Any]) -> Iterator[shapely.Polygon]:
    decode_ring = create_ring_decoder(topology)

    def read_ring(indices: list[int]) -> Floats:
        points = decode_ring(indices)
        # Land that crosses the antimeridian stays in one piece, centred between 180° W and 180° E.
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        points[:, 0] -= 360 * round(points[:, 0].mean() / 360)
        return points

    for geometry in topology["objects"]["land"]["geometries"]:
        for shore, *lakes in (map(read_ring, polygon) for polygon in geometry["arcs"]):
            if shore[:, 1].max() > ANTARCTIC_LATITUDE:
                yield shapely.Polygon(shore, lakes)


def extract_coastlines(source: Path) -> str:
    """Returns the simplified land as one WKT polygon per line."""
    land = shapely.make_valid(list(read_landmasses(json.loads(source.read_bytes()))), method="structure")
    parts = shapely.get_parts(shapely.set_precision(shapely.simplify(land, TOLERANCE_DEGREES), 0.01))
    large = parts[shapely.area(parts) > MIN_AREA_SQUARE_DEGREES]
    return "".join(f"{line.replace(', ', ',')}\n" for line in shapely.to_wkt(large, rounding_precision=2))


if __name__ == "__main__":
    OUTPUT_PATH.write_text(extract_coastlines(SOURCE_PATH), "utf-8")
