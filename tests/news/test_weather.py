"""Deriving heat, cards and local events from headlines."""

from datetime import date, timedelta
from itertools import pairwise
from types import SimpleNamespace
from typing import get_args

import pytest

from conquest.engine.map_models import City
from conquest.news.reading.gazetteer import load_places
from conquest.news.story import GoodNewsKind, Location
from conquest.news.weather.cards import CARDS
from conquest.news.weather.forecast import build_forecast
from conquest.news.weather.history import build_forecasts
from tests.support.news_factory import build_headline, build_headlines, count_headlines

FIRST_DAY = date(2027, 1, 2)


def generate_weather_by_day(*days):
    """The weather on the morning after each day's headlines."""
    counts_by_day = {
        FIRST_DAY + timedelta(days=index): count_headlines(*headlines) for index, headlines in enumerate(days)
    }
    return [
        forecast.weather for forecast in build_forecasts(counts_by_day, {}, FIRST_DAY + timedelta(len(days))).values()
    ]


def generate_final_weather(*days):
    return generate_weather_by_day(*days)[-1]


def build_board(*city_ids):
    cities = (load_places()[id_] for id_ in city_ids)
    return {
        city.id: City(name=city.name, country=city.country, lat=city.lat, lon=city.lon, money=6, energy=2, stories=1)
        for city in cities
    }


def build_forecast_on_boards(headlines, *boards):
    return build_forecast(FIRST_DAY + timedelta(days=1), {FIRST_DAY: count_headlines(*headlines)}, {}, boards)


def build_topic_headline(topic_kind, *places):
    if topic_kind in get_args(GoodNewsKind):
        return build_headline(*places, kind="energy" if topic_kind == "cheaper_fuel" else "none", good_news=topic_kind)
    return build_headline(*places, kind=topic_kind)


def list_effects(weather):
    return sorted((card.effect, card.value) for card in weather.cards)


def test_heat_follows_the_trend_and_not_the_size():
    usual = [
        *build_headlines(40, "big"),
        *build_headlines(1, "rising"),
        *build_headlines(9, "fading"),
        *build_headlines(200),
    ]
    today = [
        *build_headlines(40, "big"),
        *build_headlines(30, "rising"),
        *build_headlines(2, "fading"),
        build_headline("stray"),
        *build_headlines(180),
    ]
    assert generate_final_weather(usual, usual, today).heat == {"rising": 2.0, "stray": 1.25}


def test_a_uniform_rise_in_coverage_adds_no_heat():
    quiet = [*build_headlines(20, "lima"), *build_headlines(500)]
    assert generate_final_weather(quiet, quiet, quiet * 3).heat.get("lima", 1) <= 1.05


def test_heat_decays_during_a_long_running_story():
    heats = [
        weather.heat.get("lima", 1)
        for weather in generate_weather_by_day(
            build_headlines(9), *[[*build_headlines(9), *build_headlines(8, "lima")]] * 8
        )
    ]
    assert heats[1] == 2
    assert heats[1:] == sorted(heats[1:], reverse=True)
    assert heats[-1] == 1


def test_every_card_effect_in_the_rules_can_be_dealt():
    dealt = {card.effect for kind in CARDS for card in generate_final_weather([build_topic_headline(kind)]).cards}
    assert dealt == {"money", "energy", "attack", "defense", "diplomacy", "cyber", "assassination"}


def test_a_card_cites_the_most_confident_story_that_is_not_a_question():
    confident = build_headline(kind="truce", title="Truce signed", confidence=0.9)
    rivals = [
        build_headline(kind="truce", confidence=0.7),
        build_headline(kind="truce", title="A truce at last?", confidence=1),
    ]
    [card] = generate_final_weather([confident, *rivals]).cards
    assert (card.headline, card.outlet, card.url) == ("Truce signed", "Example", confident.url)


def test_a_bonus_is_not_set_over_a_death_toll_if_another_report_will_do():
    toll = build_headline(kind="fighting", title="Shelling kills 13 in the valley", confidence=1)
    plain = build_headline(kind="fighting", title="Armies clash in the valley", confidence=0.9)
    assert [card.headline for card in generate_final_weather([toll, plain]).cards] == [plain.title]
    assert [card.headline for card in generate_final_weather([toll]).cards] == ["Fighting is reported"]


def test_a_card_is_withheld_after_one_with_the_same_effect():
    others = [build_headline(kind=kind) for kind in ("fighting", "truce", "unrest")]
    assert ("defense", 1) not in list_effects(
        generate_final_weather([build_headline(kind="storm")], [*build_headlines(2, kind="fortification"), *others])
    )


@pytest.mark.parametrize("kind", ["cyber", "assassination"])
def test_a_doubling_card_comes_on_its_story_s_day_and_on_no_other(kind):
    def build_busy_day():
        return [
            story for other in ("fighting", "truce", "energy", "storm") for story in build_headlines(20, kind=other)
        ]

    days = generate_weather_by_day(
        build_busy_day(), [*build_busy_day(), *build_headlines(2, kind=kind)], build_headlines(5), build_busy_day()
    )
    assert [any(card.effect == kind for card in weather.cards) for weather in days] == [False, True, False, False]


@pytest.mark.parametrize(
    ("kind", "title"),
    [
        ("truce", "Rebels reject the ceasefire"),
        ("fortification", "Warship will not be sent to the gulf"),
        ("storm", "Scattered thunderstorms on Sunday"),
        ("fighting", "Town is evacuated after a WWII bomb is found"),
    ],
)
def test_a_headline_that_contradicts_its_card_is_never_dealt(kind, title):
    weather = generate_final_weather([build_headline("lima", kind=kind, title=title, confidence=1)])
    assert weather.cards == weather.local == []


def test_the_same_news_every_day_still_deals_varied_hands():
    days = generate_weather_by_day(
        *([build_topic_headline(kind) for kind in CARDS for _ in range(5)] for _ in range(14))
    )
    hands = [{card.name for card in weather.cards} for weather in days]
    assert all(len({card.effect for card in weather.cards}) == 3 for weather in days)
    assert all(len(today & tomorrow) <= 1 for today, tomorrow in pairwise(hands))
    assert len(set.union(*hands)) >= 10


def test_a_day_with_few_stories_uses_the_previous_days_without_repeating_a_headline():
    first, second = generate_weather_by_day(
        [*build_headlines(2, kind="truce"), *build_headlines(2, kind="fighting")], [build_headline(kind="markets_up")]
    )
    assert list_effects(second) == [("attack", 1), ("diplomacy", None), ("money", 1.25)]
    assert not {card.headline for card in first.cards} & {card.headline for card in second.cards}


def test_a_story_from_the_day_before_comes_ahead_of_yesterday_s_card_again():
    def build_war_stories():
        return [story for kind in ("fighting", "energy", "truce") for story in build_headlines(20, kind=kind)]

    first, second = generate_weather_by_day([*build_war_stories(), build_headline(kind="storm")], build_war_stories())
    assert ("defense", 1) not in list_effects(first)
    assert ("defense", 1) in list_effects(second)


def test_everyday_stories_fill_the_hand_of_a_day_with_few_events():
    grim = build_headline(title="Driver dies in a crash")
    weather = generate_final_weather([build_headline(kind="markets_down"), grim, *build_headlines(2)])
    assert list_effects(weather) == [("defense", 1), ("energy", 1.1), ("money", 0.75)]
    assert len({card.headline for card in weather.cards} - {grim.title}) == 3


def test_a_breakout_in_the_markets_swings_further():
    assert list_effects(generate_final_weather(build_headlines(3), build_headlines(9, kind="markets_down"))) == [
        ("money", 0.5)
    ]


@pytest.mark.parametrize(
    ("title", "good_news", "expected_effects"),
    [
        ("Oil prices fall as supply returns", "cheaper_fuel", [("energy", 1.25)]),
        ("Oil prices soar as supply falls", None, [("energy", 0.75)]),
        ("Oil prices fall as supply returns", None, []),
    ],
)
def test_energy_news_can_raise_or_lower_the_yield(title, good_news, expected_effects):
    story = build_headline(kind="energy", title=title, good_news=good_news)
    assert list_effects(generate_final_weather([story])) == expected_effects


@pytest.mark.parametrize(
    ("kind", "effect", "value"),
    [
        ("wildfire", "energy", 0.5),
        ("unrest", "lose_soldier", None),
        ("fortification", "defense", 1),
        ("storm", "lose_asset", None),
    ],
)
def test_a_local_event_strikes_its_own_city_and_stops_with_its_news(kind, effect, value):
    story = build_headline("lima", kind=kind)
    during, later = generate_weather_by_day([story, build_headline("quito")], [build_headline("lima")])
    assert [(e.province, e.effect, e.value, e.headline) for e in during.local] == [("lima", effect, value, story.title)]
    assert later.local == []


def test_a_fire_that_is_out_and_a_war_with_a_truce_are_over():
    fire = [
        build_headline("lima", kind="wildfire"),
        build_headline("lima", kind="wildfire", title="Lima wildfire extinguished"),
    ]
    war = [*build_headlines(5, "quito", kind="fighting"), build_headline("quito", kind="truce")]
    broken_truce = [build_headline("suva", kind="truce"), *build_headlines(2, "suva", kind="fighting")]
    local = generate_final_weather([*fire, *war, *broken_truce]).local
    assert [(event.province, event.kind) for event in local] == [("quito", "truce"), ("suva", "fighting")]


def test_one_story_among_a_great_city_s_hundreds_is_no_local_event():
    assert (
        generate_final_weather([build_headline("london", kind="unrest"), *build_headlines(200, "london")]).local == []
    )


def test_one_long_story_does_not_punish_a_city_daily():
    days = generate_weather_by_day(
        *([*build_headlines(6, "lima", kind="unrest"), *build_headlines(3, "lima", kind="fighting")] for _ in range(14))
    )
    assert "".join("x" if weather.local else "." for weather in days) == "xx.xx..xx.xx.."


def test_no_news_is_calm_and_says_so():
    forecast = build_forecast(
        FIRST_DAY + timedelta(days=2), {FIRST_DAY: count_headlines(build_headline("lima", kind="storm"))}, {}
    )
    assert forecast.down
    assert forecast.weather.model_dump(exclude_defaults=True) == {}


def test_weather_is_filtered_to_the_boards_cities():
    filtered = generate_final_weather(
        build_headlines(1), [build_headline("lima", kind="storm"), build_headline("quito", kind="quake")]
    ).filter_by_provinces({"lima"})
    assert (list(filtered.heat), [event.province for event in filtered.local], len(filtered.cards)) == (
        ["lima"],
        ["lima"],
        2,
    )


def test_an_uncertain_reading_is_replaced_by_another_card():
    uncertain = build_headline("lima", kind="quake", confidence=1, report_confidence=0.5)
    weather = generate_final_weather([uncertain, *build_headlines(3)])
    assert ([card.name for card in weather.cards], weather.local) == (["Life goes on"] * 3, [])


@pytest.mark.parametrize(
    ("kind", "title"),
    [("cyber", "Regulator fines retailer over data breach"), ("truce", "Leaders arrive as trade talks begin")],
)
def test_a_story_that_only_resembles_its_kind_is_not_dealt(kind, title):
    weather = generate_final_weather([build_headline("lima", kind=kind, title=title)])
    assert (weather.cards, weather.local) == ([], [])


def test_attack_and_defense_cards_are_never_dealt_together():
    days = generate_weather_by_day(
        *(
            [*build_headlines(9, kind="fighting"), *build_headlines(9, kind="storm"), *build_headlines(3)]
            for _ in range(7)
        )
    )
    assert [len(weather.cards) for weather in days] == [3] * 7
    assert [len({"attack", "defense"} & {card.effect for card in weather.cards}) for weather in days] == [1] * 7


def test_a_third_of_the_yield_cards_are_gains_in_a_fortnight_of_mostly_bad_news():
    def build_day():
        cuts = [story for kind in ("energy", "quake", "unrest", "wildfire") for story in build_headlines(30, kind=kind)]
        return [*cuts, build_topic_headline("deal"), *build_headlines(3)]

    days = generate_weather_by_day(*(build_day() for _ in range(14)))
    factors = [card.value for weather in days for card in weather.cards if card.effect in ("money", "energy")]
    assert 1 / 3 <= sum(factor > 1 for factor in factors) / len(factors) <= 2 / 3


@pytest.mark.parametrize("good_news", get_args(GoodNewsKind))
def test_good_news_raises_a_yield_within_the_rules_range(good_news):
    weather = generate_final_weather([build_topic_headline(good_news, "lima")])
    [card], [event] = weather.cards, weather.local
    assert all(effect.effect in ("money", "energy") and 1 < effect.value <= 1.5 for effect in (card, event))


def test_good_news_with_victims_is_not_dealt():
    weather = generate_final_weather([build_headline("lima", good_news="festival", has_victims=True)])
    assert weather.cards == weather.local == []


def test_an_event_strikes_where_it_happened_and_not_every_city_named():
    story = build_headline("lima", "quito", kind="fighting")
    unlocated = build_headline("suva", kind="fighting", location=None)
    assert [event.province for event in generate_final_weather([story, unlocated]).local] == ["lima"]


def test_a_town_or_a_small_country_counts_for_the_province_that_it_is_in():
    board = build_board("kyiv-ua", "lima-pe", "tokyo-jp")
    ecuador = Location(name="Ecuador", level="country", country="EC", lat=-1.5, lon=-79)
    fiji = Location(name="Fiji", level="country", country="FJ", lat=-18, lon=178)
    stories = [
        build_headline("kharkiv-ua", kind="storm"),
        *(build_headline(kind="quake", location=location) for location in (ecuador, fiji)),
    ]
    forecast = build_forecast_on_boards(stories, board)
    weather = forecast.get_board_weather(board)
    assert [(event.province, event.kind) for event in weather.local] == [("kyiv-ua", "storm"), ("lima-pe", "quake")]
    assert weather.heat.keys() == {"kyiv-ua", "lima-pe"}
    assert forecast.leads["lima-pe"] == stories[1]


def test_an_event_strikes_one_province_on_each_board():
    new_board, old_board = build_board("kyiv-ua", "lima-pe"), build_board("kyiv-ua", "donetsk-ua")
    forecast = build_forecast_on_boards([build_headline("kharkiv-ua", kind="storm")], new_board, old_board)
    unknown_board = build_board("kyiv-ua", "kharkiv-ua")
    assert [
        [event.province for event in forecast.get_board_weather(board).local]
        for board in (new_board, old_board, unknown_board)
    ] == [["kyiv-ua"], ["donetsk-ua"], ["kharkiv-ua"]]


def test_the_harm_limit_applies_to_the_province_whichever_town_is_in_the_news():
    board = build_board("kyiv-ua", "lima-pe")
    counts_by_day = {
        FIRST_DAY + timedelta(days=index): count_headlines(build_headline(city, kind="fighting"))
        for index, city in enumerate(["kharkiv-ua", "lviv-ua", "donetsk-ua", "kyiv-ua"])
    }
    forecasts = build_forecasts(counts_by_day, {FIRST_DAY: SimpleNamespace(cities=board)}, FIRST_DAY + timedelta(4))
    assert [len(forecast.get_board_weather(board).local) for forecast in forecasts.values()] == [1, 1, 0, 1]


def test_a_story_about_the_day_s_conflict_is_not_an_everyday_story():
    conflict = build_headline(kind="fighting", title="Armies clash in Veldoria")
    related, everyday = (
        build_headline(title="Veldorian airports stay shut"),
        build_headline(title="Zoo names its otter"),
    )
    cards = generate_final_weather([conflict, related, everyday]).cards
    assert [card.headline for card in cards] == [conflict.title, everyday.title]


@pytest.mark.parametrize(("city_id", "expected_provinces"), [("quito-ec", ["cali-co"]), ("lima-pe", [])])
def test_an_event_does_not_strike_a_province_whose_city_is_distant(city_id, expected_provinces):
    board = build_board("cali-co", "tokyo-jp")
    events = build_forecast_on_boards([build_headline(city_id, kind="quake")], board).get_board_weather(board).local
    assert [event.province for event in events] == expected_provinces


@pytest.mark.parametrize(
    ("kind", "expected_provinces"), [("fighting", []), ("quake", ["kano-ng"]), ("markets_up", ["kano-ng"])]
)
def test_only_a_wide_area_event_strikes_a_country_that_has_several_provinces(kind, expected_provinces):
    board = build_board("lagos-ng", "kano-ng")
    story = build_headline(kind=kind, location=Location(name="Nigeria", level="country", country="NG", lat=10, lon=8))
    events = build_forecast_on_boards([story], board).get_board_weather(board).local
    assert [event.province for event in events] == expected_provinces


@pytest.mark.parametrize(("story_count", "expected_event_count"), [(1, 0), (2, 1)])
def test_a_less_certain_event_needs_a_second_report(story_count, expected_event_count):
    stories = build_headlines(story_count, "lima", kind="storm", report_confidence=0.89)
    assert len(generate_final_weather(stories).local) == expected_event_count


def test_politics_is_not_an_everyday_story():
    assert generate_final_weather([build_headline(title="President wants a new election")]).cards == []


def test_a_city_s_report_supersedes_one_that_names_only_its_country():
    board = build_board("lagos-ng", "kano-ng")
    country = Location(name="Nigeria", level="country", country="NG", lat=10, lon=8)
    stories = [build_headline(kind="storm", location=country), build_headline("lagos-ng", kind="storm")]
    events = build_forecast_on_boards(stories, board).get_board_weather(board).local
    assert [event.province for event in events] == ["lagos-ng"]
