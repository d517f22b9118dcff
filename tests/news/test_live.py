"""Ingesting GDELT files and feeds from a loopback server."""

import json
import time

import pytest

from conquest.core import clock
from conquest.news import daily_job, ingest, queries, repository
from conquest.news.reading.gazetteer import load_places
from conquest.news.source_config import SourceCursor, StoryBatch
from conquest.news.sources import gkg
from conquest.news.sources.gdelt import FILE_INTERVAL_SECONDS
from conquest.news.sources.live import fetch_first_batches, fetch_live_batches
from conquest.store import news
from conquest_functions import news_ingest
from tests.support.handler_harness import invoke_handler
from tests.support.news_factory import build_rss, format_slot

LIMA = "New library opens in Lima"
OSLO = "Bakers in Oslo win a prize"
CAIRO = "Museum in Cairo finds a lost map"


def run_ingest():
    """Runs the ingest, and returns today's story count by city."""
    ingest.ingest_stories(fetch_live_batches)
    counts = repository.get_counts_repository().get(str(clock.today()))
    return counts.cities if counts else {}


def test_a_file_is_counted_once_however_often_the_intake_runs(news_server):
    name = news_server.publish_gkg_file(clock.now(), LIMA, OSLO)
    assert run_ingest() == run_ingest() == {"lima-pe": 1, "oslo-no": 1}
    assert news_server.requested_names.count(name) == 1


def test_by_default_the_newest_file_is_first_requested_a_run_later(news_server, fake_clock, monkeypatch):
    monkeypatch.delenv("NEWS_DEFER_NEWEST")
    monkeypatch.setenv("NEWS_BACKFILL_HOURS", "1")
    news_server.publish_gkg_file(clock.now() - FILE_INTERVAL_SECONDS, CAIRO)
    name = news_server.publish_gkg_file(clock.now(), LIMA)
    assert run_ingest() == {"cairo-eg": 1}
    assert name not in news_server.requested_names
    fake_clock.advance(FILE_INTERVAL_SECONDS)
    news_server.publish_gkg_file(clock.now(), OSLO)
    assert run_ingest() == {"cairo-eg": 1, "lima-pe": 1}


def test_syndicated_copies_count_once_within_a_file_and_across_runs(news_server, fake_clock):
    news_server.publish_gkg_file(clock.now(), LIMA, LIMA.upper(), f"{LIMA} - The Denver Post")
    run_ingest()
    fake_clock.advance(FILE_INTERVAL_SECONDS)
    news_server.publish_gkg_file(clock.now(), f"{LIMA} | Evening Star", OSLO)
    assert run_ingest() == {"lima-pe": 1, "oslo-no": 1}


def test_it_catches_up_after_an_outage_and_never_asks_early(news_server, fake_clock):
    start_time = clock.now()
    news_server.publish_gkg_file(start_time, LIMA)
    run_ingest()
    fake_clock.advance(5 * FILE_INTERVAL_SECONDS)
    for slot, title in enumerate([OSLO, CAIRO, "Rowers in Oslo start their season"], 1):
        latest = news_server.publish_gkg_file(start_time + slot * FILE_INTERVAL_SECONDS, title)
    assert run_ingest() == {"lima-pe": 1, "oslo-no": 2, "cairo-eg": 1}
    assert max(name for name in news_server.requested_names if name.endswith(".zip")) == latest


def test_a_new_stack_fills_back_as_far_as_it_is_set_to(news_server, monkeypatch):
    monkeypatch.setenv("NEWS_BACKFILL_HOURS", "1")
    for offset, title in ((5, CAIRO), (4, OSLO), (0, LIMA)):
        news_server.publish_gkg_file(clock.now() - offset * FILE_INTERVAL_SECONDS, title)
    assert run_ingest() == {"lima-pe": 1, "oslo-no": 1}


def build_truncated_handler(body):
    def handle_request(request):
        request.start_response(200, len(body))
        request.wfile.write(body[:40])

    return handle_request


def build_slow_handler(body):
    def handle_request(request):
        request.start_response(200, len(body))
        for byte in body:
            request.wfile.write(bytes([byte]))
            time.sleep(0.05)

    return handle_request


FAULTS = {
    "late": lambda body: None,
    "cut short": build_truncated_handler,
    "half a zip": lambda body: body[: len(body) // 2],
    "not the listed bytes": lambda body: body + b" ",
    "too slow": build_slow_handler,
    "server error": lambda body: lambda request: request.start_response(503, 0),
    "endless redirect": lambda body: lambda request: request.start_response(302, 0, Location=request.path),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_skipped_and_counted_once_it_is_valid(news_server, fake_clock, monkeypatch, fault):
    name = news_server.publish_gkg_file(clock.now(), LIMA)
    valid_body = news_server.files[name]
    news_server.files[name] = FAULTS[fault](valid_body)
    with monkeypatch.context() as patch:
        patch.setenv("NEWS_DOWNLOAD_SECONDS", "0.6")
        assert run_ingest() == {}
    fake_clock.advance(FILE_INTERVAL_SECONDS)
    news_server.files[name] = valid_body
    news_server.publish_gkg_file(clock.now(), OSLO)
    assert run_ingest() == run_ingest() == {"lima-pe": 1, "oslo-no": 1}


def test_a_redirect_is_followed(news_server):
    name = news_server.publish_gkg_file(clock.now(), LIMA)
    news_server.files["moved"] = news_server.files[name]
    news_server.files[name] = lambda request: request.start_response(301, 0, Location="/moved")
    assert run_ingest() == {"lima-pe": 1}


@pytest.mark.parametrize("limit_name", ["MAX_ZIPPED_BYTES", "MAX_UNZIPPED_BYTES"])
def test_a_file_past_a_size_bound_is_refused(news_server, monkeypatch, limit_name):
    monkeypatch.setattr(gkg, limit_name, 100)
    news_server.publish_gkg_file(clock.now(), LIMA)
    assert run_ingest() == {}


def test_a_file_that_never_comes_is_given_up(news_server, fake_clock):
    name = news_server.publish_gkg_file(clock.now(), LIMA)
    del news_server.files[name]
    run_ingest()
    fake_clock.advance(7 * clock.HOUR)
    run_ingest()
    assert news_server.requested_names.count(name) == 1


def test_a_run_that_is_out_of_time_leaves_the_rest_to_the_next(news_server, monkeypatch):
    news_server.publish_gkg_file(clock.now(), LIMA)
    with monkeypatch.context() as patch:
        patch.setenv("NEWS_RUN_SECONDS", "1e-9")
        assert run_ingest() == {}
    assert run_ingest() == {"lima-pe": 1}


def test_feeds_are_left_alone_while_gdelt_is_current(news_server):
    news_server.publish_gkg_file(clock.now(), LIMA)
    run_ingest()
    assert "feed.xml" not in news_server.requested_names


@pytest.mark.parametrize("listing", ["missing", "stale", "nonsense", "from the future"])
def test_feeds_are_the_fallback_for_gdelt(news_server, listing):
    now = clock.now()
    if listing == "nonsense":
        news_server.files["lastupdate.txt"] = b"<html>Maintenance</html>"
    elif listing != "missing":
        news_server.publish_gkg_file(now + (-2 if listing == "stale" else 2) * clock.DAY, CAIRO)
    news_server.files["feed.xml"] = build_rss(
        (LIMA, "https://a.example/1", now - 60),
        (OSLO, "https://a.example/years-old", now - 900 * clock.DAY),
        (CAIRO, "https://a.example/post-dated", now + clock.HOUR),
    )
    assert run_ingest() == {"lima-pe": 1}
    assert f"{format_slot(now + 2 * clock.DAY)}.gkg.csv.zip" not in news_server.requested_names


def test_feeds_are_polled_hourly_and_a_retitled_item_counts_once(news_server, fake_clock):
    now = clock.now()
    news_server.files["feed.xml"] = build_rss((LIMA, "https://a.example/s?id=1&utm_source=rss", now))
    run_ingest()
    news_server.files["feed.xml"] = build_rss(
        ("Crowds at the new library in Lima", "https://a.example/s?id=1&utm_source=app", now),
        (OSLO, "https://a.example/s?id=2", now),
    )
    fake_clock.advance(FILE_INTERVAL_SECONDS)
    assert run_ingest() == {"lima-pe": 1}
    fake_clock.advance(3 * FILE_INTERVAL_SECONDS)
    assert run_ingest() == {"lima-pe": 1, "oslo-no": 1}


@pytest.mark.parametrize("written", [False, True])
def test_a_crash_on_either_side_of_the_write_counts_nothing_twice(news_server, monkeypatch, written):
    news_server.publish_gkg_file(clock.now(), LIMA)
    commit = news.commit_items

    def commit_then_exit(*writes):
        if written:
            commit(*writes)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(news, "commit_items", commit_then_exit)
        run_ingest()
    assert run_ingest() == {"lima-pe": 1}


def test_of_two_runs_at_once_the_slower_writes_nothing(news_server):
    news_server.publish_gkg_file(clock.now(), LIMA)

    def yield_stale_batch(cursor):
        batches = list(fetch_live_batches(cursor))
        run_ingest()
        yield StoryBatch(batches[0].stories, SourceCursor(up_to=1))

    ingest.ingest_stories(yield_stale_batch)
    assert repository.get_progress_repository().get(repository.PROGRESS_KEY).cursor.up_to == clock.now()
    assert run_ingest() == {"lima-pe": 1}


def test_the_handler_reports_how_stale_the_news_is(news_server, fake_clock, capsys):
    def get_reported_age():
        invoke_handler("news_ingest", {})
        lines = [json.loads(line) for line in capsys.readouterr().out.splitlines() if "NewsAgeSeconds" in line]
        return lines[-1]["NewsAgeSeconds"][0]

    assert get_reported_age() == news_ingest.DEFAULT_NEWS_AGE_SECONDS
    news_server.publish_gkg_file(clock.now(), LIMA)
    assert get_reported_age() == 0
    fake_clock.advance(4 * clock.HOUR)
    assert get_reported_age() == 4 * clock.HOUR


def test_a_first_board_from_the_feeds_is_replaced_once_there_is_enough_news(news_server, fake_clock):
    news_server.files["feed.xml"] = build_rss(
        ("New library opens in Hobart", "https://a.example/1", clock.now() - 20 * clock.HOUR)
    )
    ingest.ingest_stories(fetch_first_batches)
    daily_job.create_first_board()
    daily_job.run_daily_job()
    first = queries.get_week(clock.now())
    assert (first.invented, first.cities["hobart-au"].stories) == (False, 1)
    assert sorted(news_server.requested_names) == ["dead.xml", "feed.xml"]
    weeks = []
    for cities in (list(load_places().values())[:80], list(load_places().values())[80:160]):
        fake_clock.advance(FILE_INTERVAL_SECONDS)
        news_server.publish_gkg_file(clock.now(), *(f"New library opens in {city.name}" for city in cities))
        run_ingest()
        daily_job.run_daily_job()
        weeks.append(queries.get_week(clock.now()))
    assert first != weeks[0] == weeks[1]


def test_the_first_news_comes_from_gdelt_if_no_feed_answers(news_server, monkeypatch):
    monkeypatch.delenv("NEWS_DEFER_NEWEST")
    news_server.publish_gkg_file(clock.now(), LIMA)
    ingest.ingest_stories(fetch_first_batches)
    assert repository.get_counts_repository().get(str(clock.today())).cities == {"lima-pe": 1}
