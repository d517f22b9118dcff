"""Voronoi cells and their adjustments."""

import numpy as np
import shapely

from conquest.maps.voronoi import MIN_BORDER_LENGTH, Canvas, compute_cells

CANVAS = Canvas(width=2000, height=2000, wraps=False)


def compute_outlines(*cities):
    return compute_cells(np.array(cities, dtype=float), CANVAS).build_outlines()


def test_where_four_provinces_would_meet_at_a_point_two_get_a_border_and_two_are_kept_apart():
    north_west, north_east, south_west, south_east = compute_outlines(
        (500, 500), (1500, 500), (500, 1500), (1500, 1500)
    )
    diagonals = [(north_west, south_east), (north_east, south_west)]
    touching, apart = sorted(diagonals, key=lambda pair: shapely.distance(*pair))
    assert shapely.intersection(*touching).length >= MIN_BORDER_LENGTH - 2
    assert shapely.distance(*apart) >= MIN_BORDER_LENGTH - 2


def test_a_sharp_corner_is_shortened_and_its_neighbors_share_a_border():
    # The three are equally far from (1000, 390), where the middle one's exact cell would end in an 11° point.
    west, middle, east = compute_outlines((780, 1468), (1000, 1490), (1220, 1468))
    assert middle.bounds[1] > 900
    assert west.intersection(east).length > 900


def test_provinces_that_are_not_crowded_are_exact_voronoi_cells():
    west, east = compute_outlines((400, 1000), (1000, 1000))
    assert west.equals(shapely.box(0, 0, 700, 2000))
    assert east.equals(shapely.box(700, 0, 2000, 2000))
