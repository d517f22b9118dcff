"""Parses a Map's SVG paths into geometry, independently of the code that generated them."""

import re
from itertools import combinations

import numpy as np
import shapely
from shapely.affinity import translate

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import UnsuitableBoardError
from conquest.games.conquest.rules.start_positions import draw_starts
from conquest.maps.board_subset import select_war_map


def build_test_map(week, seats, wraps=True, seed=b"seed"):
    """A war map with valid Conquest start positions for `seats`."""

    def has_start_positions(board):
        try:
            draw_starts(board, seats, SeededDice(seed))
        except UnsuitableBoardError:
            return False
        return True

    return select_war_map(week, seats, wraps, seed, has_start_positions)


def parse_svg_path(path):
    subpaths = [re.findall(r"-?\d+", subpath) for subpath in path.split("M")[1:]]
    return [np.array(subpath, dtype=int).reshape(-1, 2).cumsum(axis=0) for subpath in subpaths]


def build_outlines(map_):
    return {id_: shapely.Polygon(*parse_svg_path(cell.path)) for id_, cell in map_.provinces.items()}


def add_wrapped_copies(shape, map_):
    shifts = (-map_.width, 0, map_.width) if map_.wraps else (0,)
    return shapely.union_all([translate(shape, shift) for shift in shifts])


def find_intersections(map_):
    """The intersection of each pair of province outlines that touch, even at a single point."""
    outlines = build_outlines(map_)
    repeated = {id_: add_wrapped_copies(outline, map_) for id_, outline in outlines.items()}
    pairs = [(a, b) for a, b in combinations(sorted(outlines), 2) if outlines[a].intersects(repeated[b])]
    return {(a, b): outlines[a].intersection(repeated[b]) for a, b in pairs}


def is_connected(ids, borders):
    reached = {min(ids)}
    for _ in ids:
        reached |= {end for border in borders if reached & set(border) for end in border if end in ids}
    return reached == set(ids)
