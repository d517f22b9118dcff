"""No surface quotes a headline that tells of victims. Every headline here is invented."""

from datetime import timedelta

import pytest

from conquest.core import clock
from conquest.daily.models import get_puzzle_store
from conquest.daily.service import get_daily_games
from conquest.engine.news_inputs import Card, LocalEvent, Weather
from conquest.engine.news_quoting import mentions_victims
from conquest.news import moderation, queries, repository
from conquest.news.story import Location
from conquest.news.weather.forecast import Forecast, build_forecast
from conquest.orchestration.lobby_page import refresh_lobby
from conquest.publish.visibility import get_public_weather
from conquest.store import steps, wars
from tests.support.handler_harness import invoke_handler
from tests.support.news_factory import build_headline, count_headlines

VICTIM_TITLE = "Shelling kills nine in Veldoria"
URL = "https://news.example/story"
UNCHECKED_SOURCE = {
    "name": "Armed conflict",
    "kind": "fighting",
    "headline": VICTIM_TITLE,
    "outlet": "Example",
    "url": URL,
}


def build_next_forecast(*headlines):
    day = clock.today()
    return build_forecast(day, {day - timedelta(days=1): count_headlines(*headlines)}, {})


@pytest.mark.parametrize(
    "title",
    [
        VICTIM_TITLE,
        "Two children among the injured after quake",
        "Dozens missing as river bursts its banks",
        "Flood claims twelve lives",
        "Coach jailed for abuse of pupils",
        "Mayor shot outside town hall",
        "TOLL RISES AFTER STORM",
        "Hikers succumb as storm hits the pass",
        "Police fire live rounds at marchers",
        "Man set on fire in riots",
        "Strike eliminates militia commander",
        "Morgues overflow after quake",
        "Heavy rain traps motorists",
    ],
)
def test_a_headline_with_victims_is_recognized_without_the_classifier(title):
    assert mentions_victims(title)


@pytest.mark.parametrize(
    "title", ["Talks end in deadlock before deadline", "Navy shoots down a drone", "Diesel prices stabilise"]
)
def test_a_word_that_only_resembles_a_victim_word_is_quoted(title):
    assert not mentions_victims(title)


@pytest.mark.parametrize(
    "fields", [{"title": VICTIM_TITLE}, {"title": "Family of five never came home", "has_victims": True}]
)
def test_the_event_counts_and_keeps_its_link_under_a_plain_sentence(fields):
    story = build_headline("kyiv-ua", kind="fighting", **fields)
    forecast = build_next_forecast(story)
    [card], [event] = forecast.weather.cards, forecast.weather.local
    assert {(item.headline, item.paraphrased, item.outlet, item.url) for item in (card, event)} == {
        ("Fighting is reported near Kyiv", True, "Example", story.url)
    }
    assert story.title not in forecast.model_dump_json()


def test_a_plain_sentence_claims_only_what_is_certain():
    country = Location(name="the Philippines", level="country", country="PH", lat=13, lon=122)
    stories = [
        build_headline(kind="quake", location=country, has_victims=True),
        build_headline(kind="quake", has_victims=True),
        build_headline(kind="quake", has_victims=True, report_confidence=0.1),
    ]
    assert [story.paraphrase_victim_headline().title for story in stories] == [
        "An earthquake is reported in the Philippines",
        "An earthquake is reported",
        "A story that is not quoted here is in the news",
    ]


def test_removing_a_plain_sentence_removes_its_story_and_not_later_ones():
    story, later_story = (build_headline(kind="fighting", has_victims=True) for _ in range(2))
    earlier = build_next_forecast(story).without_headlines(["Fighting is reported"])
    assert [
        len(build_next_forecast(headline).copy_story_removals_from(earlier).weather.cards)
        for headline in (story, later_story)
    ] == [0, 1]


def test_a_day_stored_with_a_victim_headline_is_rendered_without_it(stack, ada, ben):
    cities = queries.get_week(clock.now()).cities
    weather = Weather(
        heat=dict.fromkeys(cities, 2.0),
        cards=[Card(effect="attack", value=1, **UNCHECKED_SOURCE)],
        local=[LocalEvent(province=id_, effect="money", value=0.75, **UNCHECKED_SOURCE) for id_ in cities],
    )
    leads = dict.fromkeys(cities, build_headline(kind="fighting", title=VICTIM_TITLE))
    repository.get_forecast_repository().put(str(clock.today()), Forecast(weather=weather, leads=leads))
    refresh_lobby()
    war = stack.start_war(ada, ben)
    stack.play_turn(war, ada, ben)
    files = stack.read_all_files()
    assert [path for path, text in files.items() if "kills nine" in text] == []
    for path in ("/index.html", f"/wars/{war}/war.json", f"/wars/{war}/dispatches/1/index.html"):
        assert "Fighting is reported" in files[path]
        assert URL in files[path]
        assert "“Fighting" not in files[path]
        assert "<q>Fighting" not in files[path]
    assert moderation.remove_headline("fighting is reported") == "Fighting is reported"
    assert queries.get_forecast(clock.today()).list_quoted_headlines() == set()


def test_a_turn_stored_with_a_victim_headline_is_narrated_without_it(stack, ada, ben):
    war = wars.load_war(stack.start_war(ada, ben))
    weather = Weather(cards=[Card(effect="attack", value=1, **UNCHECKED_SOURCE)])
    step = steps.load_latest_step(war).copy_with(weather=weather)
    [card] = get_public_weather(war, step).cards
    assert (card.headline, card.url) == ("Fighting is reported", URL)
    for removed_headline in (VICTIM_TITLE, "Fighting is reported"):
        [card] = get_public_weather(war.with_publication(removed_headlines=[removed_headline]), step).cards
        assert (card.headline, card.url) == (None, None)


def test_puzzles_stored_with_a_victim_headline_are_shown_without_it(stack):
    invoke_handler("news_daily", {})
    puzzles = get_puzzle_store().get(str(clock.today()))
    clues = [
        clue.copy_with(blanked=VICTIM_TITLE, source=clue.source.copy_with(title=VICTIM_TITLE))
        for clue in puzzles.marco.clues
    ]
    headlines = [
        source if index == puzzles.bullshit.fake else source.copy_with(title=VICTIM_TITLE)
        for index, source in enumerate(puzzles.bullshit.headlines)
    ]
    get_puzzle_store().put(
        str(clock.today()),
        puzzles.copy_with(
            marco=puzzles.marco.copy_with(clues=clues), bullshit=puzzles.bullshit.copy_with(headlines=headlines)
        ),
    )
    games = get_daily_games(None)
    assert "kills nine" not in games.model_dump_json()
    assert games.marco.clues[0].blanked.endswith("near _____")
