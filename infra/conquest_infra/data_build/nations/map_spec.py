"""The input parameters of a Nations map, and its projection."""

from dataclasses import dataclass, field
from math import degrees, log, pi, radians, tan

LatLon = tuple[float, float]
Point = tuple[float, float]


@dataclass(frozen=True)
class MapSpec:
    name: str
    north_west: LatLon
    south_east: LatLon
    scale: float
    """Drawing units per degree of longitude."""
    min_island_area: float
    """In square degrees of the drawing. A smaller island joins the nearest territory and needs no link."""
    territories: dict[str, int]
    capitals: dict[str, tuple[str, str]]
    """(city name, country code) by nation."""
    river_links: dict[str, int]
    straits: list[tuple[LatLon, LatLon]]
    ocean_routes: list[tuple[LatLon, LatLon]] = field(default_factory=list)

    def project_point(self, coordinates: LatLon) -> Point:
        """Applies the Miller projection, with the origin at the top left corner."""
        north, west = self.north_west
        return (coordinates[1] - west) * self.scale, (
            _project_latitude(north) - _project_latitude(coordinates[0])
        ) * self.scale

    @property
    def size(self) -> Point:
        return self.project_point(self.south_east)


def _project_latitude(latitude: float) -> float:
    return degrees(1.25 * log(tan(pi / 4 + 0.4 * radians(latitude))))
