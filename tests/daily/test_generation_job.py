"""Generation of the daily puzzles."""

import re
from itertools import combinations
from random import Random

import pytest

from conquest.core import clock
from conquest.daily.bullshit_generator import load_fakes
from conquest.daily.generation_job import generate_todays_puzzles
from conquest.daily.marco_generator import generate_marco_puzzle
from conquest.daily.models import BLANK, FAKE_COOLDOWN_DAYS, get_puzzle_store
from conquest.daily.redaction import has_city_description
from conquest.daily.story_pool import StoryPool, load_sample_stories
from conquest.engine.map_models import City
from conquest.engine.news_inputs import Weather
from conquest.maps.distance import compute_distance_km
from conquest.news import queries, repository
from conquest.news.reading.reader import read_title
from conquest.news.sources import sample
from conquest.news.weather.forecast import Forecast
from conquest.orchestration.lobby_page import refresh_lobby
from tests.daily.helpers import (
    CLASSIFIERS,
    REAL_WEEKS,
    build_todays_pool,
    generate_bullshit_puzzles,
    get_remaining_cities,
    iter_daily_puzzles,
    measure_detection_rate,
)
from tests.support.news_factory import build_headline
from tests.support.reference import requires_reference


def assert_fair(puzzle):
    assert get_remaining_cities(puzzle, puzzle.clues) == {puzzle.hideout}
    assert all(len(get_remaining_cities(puzzle, subset)) > 1 for subset in combinations(puzzle.clues, 4))
    assert len({clue.city for clue in puzzle.clues} & puzzle.cities.keys()) == 5
    shown = " ".join(f"{clue.blanked} {clue.fact.text}" for clue in puzzle.clues)
    for city in (puzzle.hideout, *(clue.city for clue in puzzle.clues)):
        assert not re.search(rf"\b{puzzle.cities[city].name}\b", shown)
    for clue in puzzle.clues:
        assert BLANK in clue.blanked
        assert not has_city_description(clue.blanked)
        assert [place.id for place in read_title(clue.source.title).places] == [clue.city]


def check_daily_puzzles(news, moved_clock, days):
    """Checks each day's puzzles, and returns the story pools."""
    pools, used, quoted = [], set(), set()
    for puzzles in iter_daily_puzzles(news, moved_clock, days):
        assert_fair(puzzles.marco)
        assert puzzles.marco.invented == puzzles.bullshit.invented == (news is None)
        page = queries.get_front_page_news()
        quoted |= {item.headline for item in (*page.cards, *page.local)} | {hot.headline.title for hot in page.hottest}
        used |= {item.title for item in (*puzzles.bullshit.headlines, *(clue.source for clue in puzzles.marco.clues))}
        pools.append(build_todays_pool())
    assert used & quoted == set()
    return pools


def test_each_day_of_the_sample_is_fair_and_quotes_nothing_that_the_site_does(aws, fake_clock):
    assert len(check_daily_puzzles(None, fake_clock, 7)) == 7


@requires_reference
def test_real_weeks_are_fair_and_style_does_not_give_the_fake_away(aws, fake_clock):
    march, august = (check_daily_puzzles(news, fake_clock, 7) for news in REAL_WEEKS)
    rng = Random(0)
    training_set = generate_bullshit_puzzles(march, rng)
    assert (
        measure_detection_rate(
            CLASSIFIERS["logistic regression"](), training_set, generate_bullshit_puzzles(august, rng, training_set)
        )
        <= 0.35
    )


def test_no_fake_comes_back_within_ninety_days(stack, load_todays_puzzles):
    """Every fake but one has been used, the oldest exactly ninety days ago."""
    first = load_todays_puzzles()
    *used, unused = load_fakes(is_sample=True)[: FAKE_COOLDOWN_DAYS + 1]
    for fake in used:
        stack.clock.advance(clock.DAY)
        headlines = [item.copy_with(title=fake) for item in first.bullshit.headlines]
        get_puzzle_store().put(
            str(clock.today()), first.copy_with(bullshit=first.bullshit.copy_with(headlines=headlines))
        )
    stack.clock.advance(clock.DAY)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("conquest.daily.bullshit_generator.load_fakes", lambda is_sample: [*used, unused])
        lineup = load_todays_puzzles().bullshit
    assert lineup.headlines[lineup.fake].title == unused


def test_without_news_the_sample_is_used_and_flagged(stack):
    generate_todays_puzzles()
    puzzles = get_puzzle_store().get(str(clock.today()))
    assert_fair(puzzles.marco)
    assert (puzzles.marco.invented, puzzles.bullshit.invented) == (True, True)
    assert set(re.findall(r'data-province="(.+?)"', stack.read_file(puzzles.map))) == puzzles.marco.cities.keys()


def build_fact_checks(puzzle):
    """Maps the regular expression for each kind of fact to a predicate that verifies it."""
    here, named = puzzle.cities[puzzle.hideout], {town.name: town for town in puzzle.cities.values()}
    letters = re.sub(r"[^A-Z]", "", puzzle.hideout[:-3].upper())
    return {
        r"further north than (.+)": lambda a: here.lat > named[a].lat,
        r"further south than (.+)": lambda a: here.lat < named[a].lat,
        r"further from the equator than (.+) is": lambda a: abs(here.lat) > abs(named[a].lat),
        r"nearer to the equator than (.+) is": lambda a: abs(here.lat) < abs(named[a].lat),
        r"more than (\d+),000 km from (.+)": lambda n, a: compute_distance_km(here, named[a]) > 1000 * int(n),
        r"less than (\d+),000 km from (.+)": lambda n, a: compute_distance_km(here, named[a]) < 1000 * int(n),
        r"nearer to (.+) than to (.+)": lambda a, b: (
            compute_distance_km(here, named[a]) < compute_distance_km(here, named[b])
        ),
        r"from (\w) to (\w)": lambda first, last: first <= letters[0] <= last,
        r"more than (\d) letters": lambda n: len(letters) > int(n),
        r"(\d) letters or fewer": lambda n: len(letters) <= int(n),
        r"has (an|no) (\w) in its name": lambda has, letter: (letter in letters) == (has == "an"),
    }


@pytest.mark.parametrize("seed", range(8))
def test_facts_are_true(seed):
    puzzle = generate_marco_puzzle(
        sample.build_sample_week(),
        StoryPool.from_headlines(load_sample_stories(), [], is_sample=True),
        [],
        Random(seed),
    )
    for clue in puzzle.clues:
        readings = (
            (re.search(rf"{pattern}\.$", clue.fact.text), predicate)
            for pattern, predicate in build_fact_checks(puzzle).items()
        )
        assert [predicate(*match.groups()) for match, predicate in readings if match] == [True], clue.fact.text


@pytest.mark.parametrize(
    ("title", "city", "is_fair"),
    [
        ("Bakers in Windsor win the top prize in Canada", "windsor-ca", True),
        ("Royal swans are counted in Windsor sunshine", "windsor-ca", False),
        ("Everyone once had an uncle who worked at Raleigh", "raleigh-us", False),
        ("Bakers in Quito say Lima copied their best loaf", "quito-ec", False),
    ],
)
def test_a_doubtful_namesake_or_a_second_city_makes_no_clue(title, city, is_fair):
    town = City(name="Town", country=city[-2:].upper(), lat=42, lon=-83, money=6, energy=2, stories=1)
    week = sample.build_sample_week()
    subset = [
        build_headline("paris-fr", title="Painters in Paris run short of blue"),
        build_headline("tokyo-jp", title="Trains in Tokyo gain softer seats"),
        build_headline("cairo-eg", title="Weavers in Cairo finish their longest carpet"),
        build_headline("lagos-ng", title="Drummers in Lagos open an evening school"),
    ]
    pool = StoryPool.from_headlines([*subset, build_headline(city, title=title)], [], is_sample=False)
    assert (
        generate_marco_puzzle(week.copy_with(cities=week.cities | {city: town}), pool, [], Random(0)) is not None
    ) == is_fair


@pytest.mark.parametrize(
    ("reading", "is_usable"), [({}, True), ({"has_victims": True}, False), ({"kind": "wildfire"}, False)]
)
def test_a_story_of_victims_or_a_disaster_makes_no_clue(reading, is_usable):
    stories = [
        build_headline("paris-fr", title="Painters in Paris run short of blue"),
        build_headline("tokyo-jp", title="Trains in Tokyo gain softer seats"),
        build_headline("cairo-eg", title="Weavers in Cairo finish their longest carpet"),
        build_headline("lagos-ng", title="Drummers in Lagos open an evening school"),
        build_headline("lima-pe", title="Families in Lima wait for word from the hills", **reading),
    ]
    pool = StoryPool.from_headlines(stories, [], is_sample=False)
    assert (generate_marco_puzzle(sample.build_sample_week(), pool, [], Random(0)) is not None) == is_usable


def test_the_front_page_omits_a_hot_city_that_would_give_away_a_clue(stack, load_todays_puzzles):
    clue = load_todays_puzzles().marco.clues[0]
    other_city = next(city for city in queries.get_week(clock.now()).cities if city != clue.city)
    leads = {
        clue.city: build_headline(clue.city, title=f"Reworded: {clue.source.title}"),
        other_city: build_headline(other_city, title="Zeppelins queue overhead"),
    }
    forecast = Forecast(weather=Weather(heat=dict.fromkeys(leads, 1.5)), leads=leads)
    repository.get_forecast_repository().put(str(clock.today()), forecast)
    refresh_lobby()
    page = stack.read_file("index.html")
    assert ("Reworded" in page, "Zeppelins" in page) == (False, True)
