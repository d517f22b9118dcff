"""Distances over the globe."""

from math import asin, cos, radians, sin, sqrt
from typing import Protocol

EARTH_RADIUS_KM = 6371.0088
MAX_LAND_BORDER_KM = 2500


class Located(Protocol):
    @property
    def lat(self) -> float: ...

    @property
    def lon(self) -> float: ...


def compute_distance_km(a: Located, b: Located) -> float:
    """The great-circle distance."""
    north, east = radians(b.lat - a.lat), radians(b.lon - a.lon)
    haversine = sin(north / 2) ** 2 + cos(radians(a.lat)) * cos(radians(b.lat)) * sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(haversine)))


def is_sea_lane(a: Located, b: Located) -> bool:
    """Whether a border between `a` and `b` is longer than MAX_LAND_BORDER_KM."""
    return compute_distance_km(a, b) > MAX_LAND_BORDER_KM
