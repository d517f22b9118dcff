"""Replaying a story file or the sample week as the news source."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from conquest.core import clock
from conquest.news import daily_job, queries, repository
from conquest.news.sources.errors import SourceError
from conquest_infra.local.news import configure_news_source

pytestmark = pytest.mark.usefixtures("aws")

A_SATURDAY = datetime(2020, 2, 1, 18, tzinfo=UTC)


def write_story_file(path, *cities, first=A_SATURDAY, extra_stories=()):
    """Writes one week of daily stories for each of `cities`, and returns the file's path."""
    days = [
        (first + timedelta(days=n), f"Library number {n} opens in {cities[n // 7]}") for n in range(7 * len(cities))
    ]
    path.write_text(
        "".join(
            json.dumps({"title": t, "published": published.isoformat()}) + "\n"
            for published, t in [*days, *extra_stories]
        )
    )
    return str(path)


def get_top_city():
    city = next(iter(queries.get_week(clock.now()).cities.values()))
    return city.name, city.stories


def test_a_file_s_weeks_play_in_turn_as_the_clock_moves_and_then_loop(tmp_path, fake_clock):
    extra_stories = [
        (A_SATURDAY - timedelta(weeks=30), "Rowers meet in Cairo"),
        (A_SATURDAY + timedelta(days=14), "Cairo fair"),
    ]
    configure_news_source(write_story_file(tmp_path / "news", "Lima", "Oslo", extra_stories=extra_stories))
    weeks = []
    for _ in range(3):
        weeks.append(get_top_city())
        assert not queries.get_forecast(clock.today()).down
        fake_clock.advance(7 * clock.DAY)
    assert weeks == [("Lima", 7), ("Oslo", 7), ("Lima", 7)]


def test_a_file_that_starts_midweek_still_has_a_full_week_before_saturday(tmp_path):
    configure_news_source(write_story_file(tmp_path / "news", "Lima", first=A_SATURDAY + timedelta(days=4)))
    assert get_top_city() == ("Lima", 7)


def test_stories_arrive_as_the_clock_passes_them(tmp_path, fake_clock):
    configure_news_source(write_story_file(tmp_path / "news", "Lima"))
    daily_job.run_daily_job()
    assert repository.get_counts_repository().get(str(clock.today())) is None
    fake_clock.advance(6 * clock.HOUR)
    daily_job.run_daily_job()
    assert repository.get_counts_repository().get(str(clock.today())).stories == 1


def test_a_restart_keeps_the_replay_offset_and_a_new_source_takes_effect(tmp_path, fake_clock):
    file = write_story_file(tmp_path / "news", "Lima", "Oslo", "Cairo")
    configure_news_source(file)
    daily_job.run_daily_job()
    fake_clock.advance(7 * clock.DAY)
    configure_news_source(None)
    assert queries.get_week(clock.now()).invented
    configure_news_source(file)
    assert get_top_city() == ("Oslo", 7)
    assert not queries.get_front_page_news().invented


def test_a_gap_of_years_replays_at_most_two_weeks(tmp_path, fake_clock):
    configure_news_source(write_story_file(tmp_path / "news", "Lima"))
    daily_job.run_daily_job()
    fake_clock.advance(700 * clock.DAY)
    assert get_top_city() == ("Lima", 7)
    assert len(repository.load_by_day(repository.get_counts_repository(), date(2027, 2, 1), clock.today())) <= 15


def test_the_sample_week_has_weather_of_every_sort_on_every_day(fake_clock):
    configure_news_source(None)
    effects = set()
    for _ in range(8):
        page = queries.get_front_page_news()
        assert (page.invented, page.down) == (True, False)
        assert len({card.effect for card in page.cards}) == 3
        assert page.local
        assert len({hot.heat for hot in page.hottest}) > 1
        assert not any(card.url for card in page.cards)
        routine = [unused for unused in queries.list_unused_headlines(page.day) if unused.kind == "none"]
        assert len({place for unused in routine for place in unused.places if place in page.week.cities}) >= 10
        effects |= {card.effect for card in page.cards}
        fake_clock.advance(clock.DAY)
    assert len(effects) == 7
    assert sum(city.stories > 0 for city in page.week.cities.values()) >= 55


@pytest.mark.parametrize(
    ("content", "expected_error"),
    [
        (None, "No such file"),
        ("", "no story"),
        ('{"title": "Undated"}', "`published`"),
        ("title,date", "line 1: Invalid JSON"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, expected_error):
    path = tmp_path / "mine.jsonl"
    if content is not None:
        path.write_text(content)
    with pytest.raises(SourceError, match=f"mine.jsonl: .*{expected_error}"):
        configure_news_source(str(path))
