"""Shapes as short SVG paths, in whole map units."""

import numpy as np

from conquest.maps.projection import Floats


def format_line_path(points: Floats) -> str:
    rounded = points.round().astype(int)
    steps = " ".join(f"{dx} {dy}" for dx, dy in np.diff(rounded, axis=0).tolist() if dx or dy)
    return f"M{rounded[0, 0]} {rounded[0, 1]}l{steps or '0 0'}".replace(" -", "-")


def format_ring_path(closed: Floats) -> str:
    return f"{format_line_path(closed[:-1])}z"
