"""Ingests a week of GKG files, then builds its board and weather. The DAYS variable (default 7) shortens the run.

The table is moto's and the files come from a loopback server, so the memory shown includes both.
"""

import os
import random
import resource
import sys
import time
from contextlib import contextmanager
from datetime import date
from itertools import accumulate

import tests.conftest  # noqa: F401

from moto import mock_aws  # isort: skip
from moto.core.model_instances import reset_model_data

from conquest.core import aws, clock
from conquest.news import daily_job, ingest, queries, repository
from conquest.news.reading.gazetteer import load_places
from conquest.news.sources import sample
from conquest.news.sources.gdelt import FILE_INTERVAL_SECONDS
from conquest.news.sources.live import fetch_live_batches
from tests.support.moto_fixtures import FakeClock, get_dynamodb_client, load_table_definition
from tests.support.news_factory import run_news_server

SATURDAY = date(2027, 1, 9)
ROWS_PER_FILE = 893
"""600,000 rows per week."""
PADDING_BYTES = 6000


def generate_titles(rng):
    """Yields unique titles: 40% name a city, weighted towards large ones, and 20% report an event."""
    names = [place.name for place in load_places().values()]
    cumulative_weights = list(accumulate(1 / (rank + 10) for rank in range(len(names))))
    words = [word for word in sample.read_sample_text().split() if word.islower()]
    events = ["Wildfire spreads", "Floods kill two", "Protesters march", "Air strike kills five", "Ceasefire signed"]
    while True:
        event = rng.choice(events) if rng.random() < 0.2 else "Residents praise new library"
        location = f" in {rng.choices(names, cum_weights=cumulative_weights)[0]}" if rng.random() < 0.4 else ""
        yield f"{event}{location} as {' '.join(rng.sample(words, 5))} {rng.getrandbits(32)}"


@contextmanager
def report_cpu_time(name):
    started_at = time.thread_time()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name:44} {time.thread_time() - started_at:7.2f} s of CPU; peak memory so far {peak:4.0f} MB", flush=True)


def run_benchmark(server, test_clock, day_count):
    rng = random.Random(1)
    titles = generate_titles(rng)

    def publish_file(rows, padding=""):
        server.files.clear()
        test_clock.advance(FILE_INTERVAL_SECONDS)
        server.publish_gkg_file(clock.now(), *(next(titles) for _ in range(rows)), padding=padding)

    test_clock.instant = clock.get_day_start(SATURDAY) - day_count * clock.DAY - FILE_INTERVAL_SECONDS
    padding = rng.randbytes(PADDING_BYTES).hex()
    publish_file(1000, padding)
    with report_cpu_time("one GKG file of 12 MB, loading the reader"):
        ingest.ingest_stories(fetch_live_batches)
    with report_cpu_time(f"{96 * day_count - 2} more files, and making them"):
        for _ in range(96 * day_count - 2):
            publish_file(ROWS_PER_FILE)
            ingest.ingest_stories(fetch_live_batches)
            reset_model_data()  # moto would keep a copy of the table from every transaction.
    publish_file(1000, padding)
    with report_cpu_time("one GKG file of 12 MB, at the day's end"):
        ingest.ingest_stories(fetch_live_batches)
    publish_file(ROWS_PER_FILE)
    ingest.ingest_stories(fetch_live_batches)
    with report_cpu_time("carving, drawing and storing the board"):
        daily_job.create_board_if_missing()
    with report_cpu_time("dealing the weather"):
        queries.get_forecast(SATURDAY)
    with report_cpu_time("reading the weather 100 times"):
        for _ in range(100):
            queries.get_forecast(SATURDAY)
    all_counts = repository.load_by_day(repository.get_counts_repository(), date.min, SATURDAY).values()
    largest = max(
        len(repository.get_counts_repository().build_item("day", day_counts).body) for day_counts in all_counts
    )
    weather = len(repository.get_forecast_repository().build_item("day", queries.get_forecast(SATURDAY)).body)
    print(
        f"{sum(day_counts.stories for day_counts in all_counts):,} stories; largest daily counts item {largest:,} "
        f"bytes; weather {weather:,}"
    )
    publish_file(10_000, padding)
    with report_cpu_time("one GKG file of ten times the size"):
        ingest.ingest_stories(fetch_live_batches)


def main():
    test_clock = FakeClock()
    clock.set_source(test_clock)
    with mock_aws(), run_news_server() as server:
        os.environ.update(NEWS_GDELT_URL=server.url, NEWS_FEEDS="none", NEWS_BACKFILL_HOURS="0", NO_PROXY="127.0.0.1")
        os.environ["NEWS_DEFER_NEWEST"] = "false"
        get_dynamodb_client().create_table(TableName=os.environ["TABLE_NAME"], **load_table_definition())
        aws.get_sqs_client().create_queue(QueueName="lobby")
        run_benchmark(server, test_clock, int(os.environ.get("DAYS", 7)))


if __name__ == "__main__":
    main()
