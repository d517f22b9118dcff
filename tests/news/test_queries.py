"""The stored board, weather and front page news."""

import subprocess
import sys
from datetime import date, timedelta

import pytest

from conquest.core import aws, clock
from conquest.core.errors import NotFoundError, RequestError
from conquest.core.settings import get_settings
from conquest.news import daily_job, moderation, queries, repository
from conquest.news.reading.gazetteer import load_places
from tests.support.handler_harness import invoke_handler
from tests.support.news_factory import build_headline, build_headlines, count_headlines

FRIDAY, SUNDAY, MONDAY = date(2027, 1, 1), date(2027, 1, 3), date(2027, 1, 4)

pytestmark = pytest.mark.usefixtures("aws")


def store_headlines(day, *headlines):
    repository.get_counts_repository().put(str(day), count_headlines(*headlines))
    repository.get_progress_repository().put(
        repository.PROGRESS_KEY, repository.IngestProgress(latest_story=clock.get_day_start(day))
    )


def test_a_first_deploy_gets_the_sample_board_and_says_so():
    with pytest.raises(NotFoundError):
        queries.get_week(clock.now())
    invoke_handler("news_daily", {})
    page = queries.get_front_page_news()
    assert (page.week.saturday, page.invented, page.down, page.cards) == ("2027-01-02", True, True, [])
    assert page.map.provinces.keys() == page.week.cities.keys()
    assert aws.get_sqs_client().receive_message(QueueUrl=get_settings().lobby_queue_url)["Messages"]


def test_real_news_replaces_the_sample_board_once_there_is_enough():
    daily_job.run_daily_job()
    store_headlines(SUNDAY, build_headline("lima-pe", kind="storm"))
    daily_job.run_daily_job()
    page = queries.get_front_page_news()
    assert (page.week.invented, page.has_real_stories) == (True, True)
    store_headlines(MONDAY, *(build_headline(id_) for id_ in list(load_places())[:40]))
    daily_job.run_daily_job()
    page = queries.get_front_page_news()
    assert (page.week.saturday, page.invented, page.down) == ("2027-01-02", False, False)
    assert page.map.provinces.keys() == page.week.cities.keys()


def test_a_board_is_built_once_unless_an_operator_asks():
    store_headlines(FRIDAY, build_headline("lima-pe"))
    daily_job.run_daily_job()
    store_headlines(FRIDAY, build_headline("hobart-au"))
    daily_job.run_daily_job()
    assert "hobart-au" not in queries.get_week(clock.now()).cities
    assert daily_job.recreate_board() == queries.get_week(clock.now())
    assert "hobart-au" in queries.get_front_page_news().map.provinces


def test_the_last_board_stands_while_news_is_down_and_each_time_has_its_own(fake_clock):
    store_headlines(FRIDAY, build_headline("hobart-au"))
    daily_job.run_daily_job()
    first_monday = clock.now()
    fake_clock.advance(7 * clock.DAY)
    daily_job.run_daily_job()
    page = queries.get_front_page_news()
    assert (page.week.saturday, page.down, page.invented) == ("2027-01-02", True, False)
    store_headlines(FRIDAY + timedelta(days=7), build_headline("lima-pe"))
    daily_job.run_daily_job()
    assert [queries.get_week(timestamp).saturday for timestamp in (first_monday, clock.now())] == [
        "2027-01-02",
        "2027-01-09",
    ]


def test_the_weather_is_fixed_by_whoever_asks_first_and_needs_no_board():
    store_headlines(SUNDAY, build_headline("hobart-au", kind="storm"))
    first = queries.get_forecast(MONDAY).weather
    store_headlines(SUNDAY, build_headline("lima-pe", kind="quake"))
    assert queries.get_forecast(MONDAY).weather == first
    assert [event.province for event in first.local] == ["hobart-au"]


def test_the_loser_of_a_race_to_deal_takes_the_winner_s_weather(monkeypatch):
    store_headlines(SUNDAY, build_headline(kind="storm"))
    deal = queries.build_forecast

    def generate_after_rival(*arguments, **options):
        monkeypatch.setattr(queries, "build_forecast", deal)
        store_headlines(SUNDAY, build_headline(kind="truce"))
        queries.get_forecast(MONDAY)
        return deal(*arguments, **options)

    monkeypatch.setattr(queries, "build_forecast", generate_after_rival)
    assert [card.kind for card in queries.get_forecast(MONDAY).weather.cards] == ["truce"]


def test_a_calm_day_stays_calm_when_the_news_comes_back():
    store_headlines(FRIDAY, build_headline())
    assert queries.get_forecast(MONDAY).down
    store_headlines(SUNDAY, build_headline(kind="storm"))
    assert queries.get_forecast(MONDAY).down


def test_requesting_tomorrows_forecast_stores_nothing(fake_clock):
    store_headlines(MONDAY, build_headline(kind="storm"))
    assert queries.get_forecast(date(2027, 1, 5)).weather.cards == []
    fake_clock.advance(clock.DAY)
    assert len(queries.get_forecast(clock.today()).weather.cards) == 1


def test_the_front_page_ranks_hot_cities_and_other_headlines_are_unused():
    store_headlines(FRIDAY, build_headline("lima-pe"), build_headline("hobart-au"))
    stories = [
        *build_headlines(2, "lima-pe"),
        *build_headlines(6, "hobart-au"),
        *build_headlines(9, "nuuk-gl"),
        build_headline(kind="truce"),
        build_headline(),
    ]
    store_headlines(SUNDAY, *stories)
    daily_job.run_daily_job()
    hottest = queries.get_front_page_news().hottest
    assert [(hot.id, hot.headline) for hot in hottest] == [("hobart-au", stories[7]), ("lima-pe", stories[1])]
    quoted = {hot.headline.title for hot in hottest} | {
        card.headline for card in queries.get_forecast(MONDAY).weather.cards
    }
    assert {unused.title for unused in queries.list_unused_headlines(MONDAY)} == {
        story.title for story in stories
    } - quoted


def test_a_removed_headline_is_removed_everywhere_permanently(fake_clock):
    store_headlines(
        SUNDAY,
        build_headline("hobart-au", kind="storm", title="Storm hits Hobart"),
        build_headline(kind="truce", title="Storm of peace"),
    )
    daily_job.run_daily_job()
    with pytest.raises(RequestError, match="2 of today's headlines"):
        moderation.remove_headline("storm")
    with pytest.raises(NotFoundError):
        moderation.remove_headline(" ")
    assert moderation.remove_headline(" HITS  hobart") == "Storm hits Hobart"
    assert queries.get_forecast(MONDAY).list_quoted_headlines() == {"Storm of peace"}
    assert queries.list_unused_headlines(MONDAY) == []
    store_headlines(MONDAY, build_headline())
    fake_clock.advance(clock.DAY)
    assert [card.kind for card in queries.get_forecast(clock.today()).weather.cards] == ["none"]


def test_reading_the_news_loads_nothing_that_the_resolver_lacks():
    script = "import sys, conquest.news.queries, conquest.news.moderation; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "shapely", "httpx", "feedparser", "conquest.news.reading.gazetteer"} & set(loaded)
