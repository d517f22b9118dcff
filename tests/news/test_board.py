"""Selecting the week's cities and their yields."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import combinations

import pytest

from conquest.maps.distance import compute_distance_km
from conquest.maps.regions import REGION_CENTERS, find_region
from conquest.news.board import build_week
from conquest.news.daily_counts import DailyCounts
from conquest.news.reading.gazetteer import load_places

SATURDAY = date(2027, 1, 2)


def build_cities(**days_back):
    """A keyword `dN` gives the story counts by city N days before SATURDAY."""
    return build_week(
        SATURDAY,
        {
            SATURDAY - timedelta(days=int(offset[1:])): DailyCounts(cities=cities)
            for offset, cities in days_back.items()
        },
    ).cities


def test_only_the_seven_days_before_saturday_count():
    cities = build_cities(d0={"lima-pe": 100}, d1={"lima-pe": 1}, d7={"lima-pe": 2}, d8={"lima-pe": 100})
    assert cities["lima-pe"].stories == 3


def test_a_less_covered_neighbour_is_merged_into_the_more_covered():
    cities = build_cities(d1={"brussels-be": 9, "amsterdam-nl": 4, "madrid-es": 10})
    assert "amsterdam-nl" not in cities
    assert [(id_, city.stories) for id_, city in cities.items()][:2] == [("brussels-be", 13), ("madrid-es", 10)]


def test_yields_rise_with_coverage():
    cities = build_cities(d1={"lima-pe": 500, "oslo-no": 30, "cairo-eg": 2})
    assert [city.money + city.energy for city in cities.values()][:4] == [22, 18, 14, 12]


def test_some_cities_are_rich_in_energy_and_some_in_money():
    cities = build_cities(d1={"lima-pe": 500}).values()
    assert {(city.money, city.energy) for city in cities if not city.stories} == {(9, 3), (8, 4), (7, 5)}


def test_a_week_with_few_cities_is_filled_from_earlier_weeks_before_large_cities():
    cities = build_cities(d1={"lima-pe": 5}, d20={"reykjavik-is": 1}, d29={"nuuk-gl": 50})
    assert cities["reykjavik-is"].stories == 0
    assert "nuuk-gl" not in cities
    assert "shanghai-cn" in cities


def test_a_small_town_needs_more_than_one_mention():
    assert ["nuuk-gl" in build_cities(d1={"nuuk-gl": stories}) for stories in (1, 2)] == [False, True]


def test_a_city_that_has_left_the_gazetteer_is_ignored():
    assert build_cities(d1={"atlantis-xx": 9}) == build_cities()


def generate_coverage(seed):
    rng = random.Random(seed)
    large = list(load_places().values())[:4000]
    crowded = [city for city in large if find_region(city) == REGION_CENTERS[seed % len(REGION_CENTERS)].name]
    pool = crowded if seed < len(REGION_CENTERS) else large
    return {city.id: rng.randint(1, 400) for city in rng.sample(pool, min(len(pool), rng.choice([5, 40, 600])))}


@pytest.mark.parametrize("seed", range(14))
def test_any_week_makes_a_world_of_sixty_cities_well_apart(seed):
    counts = generate_coverage(seed)
    cities = build_cities(d1=counts)
    regions = Counter(find_region(load_places()[id_]) for id_ in cities)
    assert len(cities) == 60
    assert min(compute_distance_km(a, b) for a, b in combinations(cities.values(), 2)) >= 250
    assert all(3 <= regions[center.name] <= 18 for center in REGION_CENTERS)
    assert max(city.stories for city in cities.values()) >= max(counts.values())
    assert sum(city.stories for city in cities.values()) <= sum(counts.values())
