"""Great-circle distances."""

from types import SimpleNamespace

import pytest

from conquest.maps.distance import compute_distance_km


@pytest.mark.parametrize(
    ("a", "b", "km"),
    [
        ((51.51, -0.13), (48.85, 2.35), 344),
        ((0, 179), (0, -179), 222),
        ((90, 0), (0, 77), 10_008),
        ((12, 30), (-12, -150), 20_015),
        ((5, 5), (5, 5), 0),
    ],
    ids=["London to Paris", "over the antimeridian", "pole to equator", "antipodes", "one place"],
)
def test_distance_is_along_a_great_circle(a, b, km):
    assert compute_distance_km(*(SimpleNamespace(lat=lat, lon=lon) for lat, lon in (a, b))) == pytest.approx(km, abs=1)
