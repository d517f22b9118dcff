"""Decodes TopoJSON arcs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conquest.maps.projection import Floats


def create_ring_decoder(topology: dict[str, Any]) -> Callable[[list[int]], Floats]:
    """Returns a function that maps a ring's arc indices to its coordinates."""
    scale, origin = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in topology["arcs"]]
    return lambda indices: np.concatenate([arcs[index] if index >= 0 else arcs[~index][::-1] for index in indices])
