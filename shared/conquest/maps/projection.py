"""The part of the world that a map shows, and its projection.

The projection is Miller's cylindrical one with each axis stretched where the cities crowd and shrunk where there
are none, as board games draw a large Europe and a narrow Pacific. Meridians and parallels stay straight.
"""

from collections.abc import Collection
from dataclasses import dataclass
from math import cos, radians, sqrt

import numpy as np
from numpy.typing import NDArray

from conquest.maps.distance import Located

Floats = NDArray[np.float64]
Span = tuple[float, float]

PROVINCE_SIDE = 400
"""The side, in map units, of a square as large as the average province."""
MIN_ASPECT_RATIO, MAX_ASPECT_RATIO = 1.0, 1.9
"""Width over height. In this range a map fills most of both a portrait phone and a desktop screen."""
MAX_VERTICAL_STRETCH = 1.25
"""A viewport that is too wide is stretched vertically by up to this factor before it is padded."""
MARGIN = 0.5
"""The margin beyond the outermost cities, in average province widths."""
MIN_MARGIN_DEGREES = 2
WHOLE_GLOBE_THRESHOLD_DEGREES = 320
"""A wider viewport is extended to 360 degrees, so that its coastlines meet across the wrap."""
MIN_LATITUDE, MAX_LATITUDE = -57, 72
"""Cape Horn and the North Cape. A viewport exceeds these only to include a city."""
MIN_SCALE, MAX_SCALE = 0.45, 1.8
"""The limits of an axis's local scale, before it is normalized to the map's size."""
KERNEL_WIDTH_SHARE = 0.055
"""The width of each city's density kernel, as a share of the axis."""
MAX_STANDARD_PARALLEL = 55
"""Shapes are undistorted at the cities' average latitude, capped at this value."""
MILLER_FACTOR = 0.8
GRID_STEP_COUNT = 32


@dataclass(frozen=True)
class Viewport:
    width: int
    height: int
    meridians: list[float]
    parallels: list[float]

    def project(self, lon_lats: Floats) -> Floats:
        """Converts to map units. Longitudes must be in the same range as `meridians`."""
        x = np.interp(lon_lats[:, 0], self.meridians, np.linspace(0, self.width, GRID_STEP_COUNT + 1))
        y = np.interp(lon_lats[:, 1], self.parallels[::-1], np.linspace(self.height, 0, GRID_STEP_COUNT + 1))
        return np.column_stack([x, y])

    def project_cities(self, cities: Collection[Located]) -> Floats:
        west = self.meridians[0]
        return self.project(np.array([(west + (city.lon - west) % 360, city.lat) for city in cities])).round()


def fit_viewport(cities: Collection[Located], *, whole_globe: bool = False) -> Viewport:
    lons, lats = _unwrap_longitudes([city.lon for city in cities]), np.array([city.lat for city in cities], dtype=float)
    lon_scale = cos(radians(min(float(np.abs(lats).mean()), MAX_STANDARD_PARALLEL)))
    margin = max(MIN_MARGIN_DEGREES, MARGIN * sqrt(np.ptp(lons) * lon_scale * np.ptp(lats) / len(cities)))
    lon_span = np.ptp(lons) * lon_scale + 2 * margin
    lat_span = np.ptp(lats) + 2 * margin
    lon_span, lat_span = (
        max(lon_span, lat_span * MIN_ASPECT_RATIO),
        max(lat_span, lon_span / MAX_ASPECT_RATIO / MAX_VERTICAL_STRETCH),
    )

    degrees = 360 if whole_globe or lon_span / lon_scale > WHOLE_GLOBE_THRESHOLD_DEGREES else lon_span / lon_scale
    south, north = _center_span(lats, lat_span)
    south = max(south, min(MIN_LATITUDE, lats.min() - MIN_MARGIN_DEGREES))
    north = min(north, max(MAX_LATITUDE, lats.max() + MIN_MARGIN_DEGREES))
    aspect = min(max(degrees * lon_scale / (north - south), MIN_ASPECT_RATIO), MAX_ASPECT_RATIO)
    height = PROVINCE_SIDE * sqrt(len(cities) / aspect)
    return Viewport(
        width=round(height * aspect),
        height=round(height),
        meridians=_compute_grid_degrees(_center_span(lons, degrees), lons, polar_stretch=0),
        parallels=_compute_grid_degrees((south, north), lats, polar_stretch=MILLER_FACTOR)[::-1],
    )


def _unwrap_longitudes(lons: list[float]) -> Floats:
    """Shifts `lons` by multiples of 360 so that the widest gap between them falls outside their range."""
    ordered = np.sort(lons)
    gaps = np.diff(ordered, prepend=ordered[-1] - 360)
    west = float(ordered[gaps.argmax()])
    return np.array([west + (lon - west) % 360 for lon in lons])


def _center_span(degrees: Floats, length: float) -> Span:
    middle = (degrees.min() + degrees.max()) / 2
    return middle - length / 2, middle + length / 2


def _compute_grid_degrees(span: Span, cities: Floats, polar_stretch: float) -> list[float]:
    """The degrees at equal steps along one axis, spaced more closely where `cities` are dense."""
    degrees = np.linspace(*span, 8 * GRID_STEP_COUNT)
    kernel_width = (span[1] - span[0]) * KERNEL_WIDTH_SHARE
    density = np.exp(-(((degrees[:, None] - cities) / kernel_width) ** 2)).sum(axis=1)
    scale = np.clip(np.sqrt(density / density.mean()), MIN_SCALE, MAX_SCALE)
    positions = (scale / np.cos(polar_stretch * np.radians(degrees))).cumsum()
    ticks = np.interp(np.linspace(positions[0], positions[-1], GRID_STEP_COUNT + 1), positions, degrees)
    return [round(float(tick), 2) for tick in ticks]
