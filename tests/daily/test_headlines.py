"""Story filtering and redaction, on headlines written for these tests."""

import pytest

from conquest.daily.bullshit_generator import load_fakes
from conquest.daily.models import FAKE_COOLDOWN_DAYS
from conquest.daily.redaction import has_city_description, redact_city
from conquest.daily.story_filter import find_proper_nouns, is_harmless, is_valid_headline
from conquest.daily.world_regions import COUNTRY_CODES_BY_REGION
from conquest.news.deduplication import is_duplicate_story
from conquest.news.reading import gazetteer
from conquest.news.sources import sample


@pytest.mark.parametrize(
    ("city", "title", "expected"),
    [
        ("paris-fr", "Parisians queue as Paris's pools open", "_____ queue as _____'s pools open"),
        ("kyiv-ua", "Kiev or Kyiv? Ukraine's capital decides", "_____ or _____? Ukraine's capital decides"),
        ("new-york-city-us", "New Yorkers love NYC and New York City", "_____ love _____ and _____"),
        ("new-york-city-us", "New rules on Islam classes in New York", "New rules on Islam classes in _____"),
        ("los-angeles-us", "Los Angeles counts the cost of LA28", "_____ counts the cost of _____28"),
        ("sao-paulo-br", "Rain in São Paulo and Sao Paulo’s port", "Rain in _____ and _____’s port"),
        ("rio-de-janeiro-br", "Rio de Janeiro dances", "_____ dances"),
        ("gaza-ps", "Gazans fish off the Gaza Strip", "_____ fish off the _____"),
        ("mexico-city-mx", "Mexican chefs meet in Mexico City", "_____ chefs meet in _____"),
        ("tunis-tn", "Tunisia opens a museum in Tunis", "_____ opens a museum in _____"),
        ("lima-pe", "Limits on limes in Lima", "Limits on limes in _____"),
        ("sanaa-ye", "Markets reopen in Sana'a", "Markets reopen in _____"),
    ],
)
def test_every_form_of_the_name_is_blanked_and_nothing_else(city, title, expected):
    assert redact_city(title, city) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("The race for _____: why France's capital has gone green", True),
        ("Trams return to _____, capital of Peru", True),
        ("Kenyan capital _____ opens a library", True),
        ("_____ floods: Nigeria's largest city counts the cost", True),
        ("_____ bakers bring rye to the Big Apple", True),
        ("France opens a library in _____", False),
        ("Venture capital returns to _____", False),
    ],
)
def test_a_description_can_give_a_city_away(title, expected):
    assert has_city_description(title) == expected


@pytest.mark.parametrize(
    "title",
    [
        "Home",
        "El gobierno anuncia nuevas medidas para los agricultores",
        "Council Approves New Plan For The Old Market Hall",
        "Election live: polls open across the country",
        "Farmers say the wet spring could turn into",
        "Farmers ask the council to help the villa ge resid",
        "Local news and weather for the valley | Example Radio",
        "<b>Farmers</b> welcome a wet spring in the valley",
        "Best in town’: bakers praise a new flour mill",
    ],
)
def test_page_titles_other_languages_and_scraps_are_not_headlines(title):
    assert not is_valid_headline(title)


@pytest.mark.parametrize(
    "title",
    [
        "Farmers cheer as Okonkwo opens new market",
        "Okonkwo opens new market for farmers",
        "Apple opens a shop in Lisbon",
        "Kenya: Baker opens a market",
        "Peru's president opens a market",
        "Three die as market roof gives way",
        "Man jailed for selling fake honey",
        "Floods close the market in Lima",
    ],
)
def test_people_companies_deaths_crimes_and_disasters_are_not_harmless(title):
    assert not is_harmless(title, find_proper_nouns(["Voters warm to Baker in the north"]))


@pytest.mark.parametrize("is_sample", [False, True])
def test_fakes_pass_the_story_filters_and_outnumber_the_cooldown_days(is_sample):
    fake_titles = load_fakes(is_sample=is_sample)
    assert [fake for fake in fake_titles if not (is_valid_headline(fake) and is_harmless(fake))] == []
    assert len(set(fake_titles)) == len(fake_titles) > 1.5 * FAKE_COOLDOWN_DAYS
    assert set(fake_titles).isdisjoint(sample.read_sample_text().splitlines())


def test_another_outlets_words_are_the_same_story():
    used_titles = ["Lisbon tram drivers win longer holidays"]
    assert is_duplicate_story("Longer holiday for drivers of Lisbon's trams", used_titles)
    assert not is_duplicate_story("Lisbon bakers settle a quarrel over cinnamon", used_titles)


def test_every_country_with_a_large_city_is_in_one_part_of_the_world():
    listed = " ".join(COUNTRY_CODES_BY_REGION.values()).split()
    assert len(listed) == len(set(listed))
    assert {city.country for city in gazetteer.load_cities() if int(city.population) > 50_000} <= set(listed)
