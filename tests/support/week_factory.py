"""Builds Week boards for tests. The cities are real (GeoNames, CC BY 4.0); their story counts are synthetic."""

import random
from functools import cache

from conquest.engine.map_models import City, Week
from conquest.maps.distance import compute_distance_km
from conquest.news.reading import gazetteer

DISTRIBUTIONS = ("worldwide", "lopsided", "one region", "scattered")

CITIES_BY_COVERAGE = [
    ("washington-us", "Washington", 38.90, -77.04),
    ("kyiv-ua", "Kyiv", 50.45, 30.52),
    ("london-gb", "London", 51.51, -0.13),
    ("moscow-ru", "Moscow", 55.75, 37.62),
    ("tehran-ir", "Tehran", 35.69, 51.42),
    ("new-york-city-us", "New York City", 40.71, -74.01),
    ("jerusalem-il", "Jerusalem", 31.77, 35.22),
    ("beijing-cn", "Beijing", 39.91, 116.40),
    ("delhi-in", "Delhi", 28.65, 77.23),
    ("paris-fr", "Paris", 48.85, 2.35),
    ("los-angeles-us", "Los Angeles", 34.05, -118.24),
    ("tokyo-jp", "Tokyo", 35.69, 139.69),
    ("berlin-de", "Berlin", 52.52, 13.41),
    ("chicago-us", "Chicago", 41.85, -87.65),
    ("sydney-au", "Sydney", -33.87, 151.21),
    ("istanbul-tr", "Istanbul", 41.01, 28.95),
    ("mumbai-in", "Mumbai", 19.07, 72.88),
    ("toronto-ca", "Toronto", 43.71, -79.40),
    ("seoul-kr", "Seoul", 37.57, 126.98),
    ("cairo-eg", "Cairo", 30.06, 31.25),
    ("rome-it", "Rome", 41.89, 12.51),
    ("madrid-es", "Madrid", 40.42, -3.70),
    ("taipei-tw", "Taipei", 25.05, 121.53),
    ("islamabad-pk", "Islamabad", 33.72, 73.04),
    ("houston-us", "Houston", 29.76, -95.36),
    ("lagos-ng", "Lagos", 6.45, 3.39),
    ("mexico-city-mx", "Mexico City", 19.43, -99.13),
    ("dubai-ae", "Dubai", 25.08, 55.31),
    ("hong-kong-hk", "Hong Kong", 22.28, 114.17),
    ("singapore-sg", "Singapore", 1.29, 103.85),
    ("warsaw-pl", "Warsaw", 52.23, 21.01),
    ("miami-us", "Miami", 25.77, -80.19),
    ("nairobi-ke", "Nairobi", -1.28, 36.82),
    ("bangkok-th", "Bangkok", 13.75, 100.50),
    ("sao-paulo-br", "São Paulo", -23.55, -46.64),
    ("manila-ph", "Manila", 14.60, 120.98),
    ("riyadh-sa", "Riyadh", 24.69, 46.72),
    ("baghdad-iq", "Baghdad", 33.34, 44.40),
    ("johannesburg-za", "Johannesburg", -26.20, 28.04),
    ("dhaka-bd", "Dhaka", 23.71, 90.41),
    ("jakarta-id", "Jakarta", -6.21, 106.85),
    ("caracas-ve", "Caracas", 10.49, -66.88),
    ("vancouver-ca", "Vancouver", 49.25, -123.12),
    ("buenos-aires-ar", "Buenos Aires", -34.61, -58.38),
    ("melbourne-au", "Melbourne", -37.81, 144.96),
    ("khartoum-sd", "Khartoum", 15.55, 32.53),
    ("athens-gr", "Athens", 37.98, 23.73),
    ("stockholm-se", "Stockholm", 59.33, 18.07),
    ("dublin-ie", "Dublin", 53.33, -6.25),
    ("bogota-co", "Bogotá", 4.61, -74.08),
    ("denver-us", "Denver", 39.74, -104.98),
    ("shanghai-cn", "Shanghai", 31.22, 121.46),
    ("karachi-pk", "Karachi", 24.86, 67.01),
    ("lima-pe", "Lima", -12.04, -77.03),
    ("accra-gh", "Accra", 5.56, -0.20),
    ("auckland-nz", "Auckland", -36.85, 174.76),
    ("kinshasa-cd", "Kinshasa", -4.33, 15.31),
    ("casablanca-ma", "Casablanca", 33.59, -7.61),
    ("addis-ababa-et", "Addis Ababa", 9.02, 38.75),
    ("santiago-cl", "Santiago", -33.46, -70.65),
]


def build_test_week(saturday="2026-08-22"):
    """Always the same 60 cities, at least 250 km apart."""
    return build_week_from_rows(CITIES_BY_COVERAGE, saturday)


@cache
def build_random_week(seed, distribution="worldwide"):
    """60 gazetteer cities, at least 250 km apart. `distribution` is one of DISTRIBUTIONS."""
    rng = random.Random(seed)
    pool = rng.sample(_list_large_cities(), 700)
    if distribution == "scattered":
        places = _select_farthest_cities(pool)
    else:
        nearby = sorted(pool, key=lambda place: compute_distance_km(pool[0], place))
        places = _add_spaced_cities([], nearby, {"worldwide": 0, "lopsided": 48, "one region": 60}[distribution])
        places = _add_spaced_cities(places, pool, 60)
    rng.shuffle(places)
    return build_week_from_rows([(place.id, place.name, place.lat, place.lon) for place in places])


@cache
def _list_large_cities():
    """The 2,000 largest cities, plus the largest of each country so that remote islands are included."""
    largest_by_country = {city.country: city for city in reversed(gazetteer.load_cities())}
    return [city.to_place() for city in dict.fromkeys([*gazetteer.load_cities()[:2000], *largest_by_country.values()])]


def _add_spaced_cities(chosen, pool, count):
    for place in pool:
        if len(chosen) < count and all(compute_distance_km(place, other) >= 250 for other in chosen):
            chosen.append(place)
    return chosen


def _select_farthest_cities(pool):
    chosen, distances = [], [float("inf")] * len(pool)
    while len(chosen) < 60:
        chosen.append(pool[distances.index(max(distances))])
        distances = [
            min(distance, compute_distance_km(place, chosen[-1]))
            for distance, place in zip(distances, pool, strict=True)
        ]
    return chosen


def build_week_from_rows(rows, saturday="2026-08-22"):
    """A week of (id, name, lat, lon) rows, with yields that fall from the first to the last."""
    cities = {}
    for rank, (id_, name, lat, lon) in enumerate(rows):
        weight = (1 - rank / len(rows)) ** 2
        cities[id_] = City(
            name=name,
            country=id_[-2:].upper(),
            lat=lat,
            lon=lon,
            money=6 + round(8 * weight),
            energy=2 + round(4 * weight),
            stories=900 // (rank + 2),
        )
    return Week(saturday=saturday, invented=True, cities=cities)
