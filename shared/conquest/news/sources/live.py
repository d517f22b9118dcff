"""Live news from GDELT, with RSS and Atom feeds as the fallback."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx
from aws_lambda_powertools import Logger

from conquest.core import clock
from conquest.news.settings import NewsSettings
from conquest.news.source_config import SourceCursor, StoryBatch
from conquest.news.sources import feeds, gdelt
from conquest.news.sources.download import create_client, download_file
from conquest.news.sources.errors import SourceError
from conquest.news.story import Story

GDELT_TIMEOUT_SECONDS = clock.HOUR
POLL_INTERVAL_SECONDS = 55 * clock.MINUTE
"""Just under an hour, because the schedule can fire at any point within its minute."""
MAX_ITEM_AGE = timedelta(days=1)
"""Shorter than the deduplication window, so an item that stays in a feed is counted once."""
MAX_ITEM_COUNT = 1000
FIRST_DOWNLOAD_SECONDS = 15
"""Limits each download of `fetch_first_batches`, for which someone is waiting."""

logger = Logger(child=True)


def fetch_live_batches(cursor: SourceCursor) -> Iterator[StoryBatch]:
    options = NewsSettings()
    with create_client(options.download_seconds) as http_client:
        for batch in gdelt.fetch_batches(http_client, options, cursor):
            last_story_at = max(cursor.last_gdelt_story_at, batch.cursor.up_to if batch.stories else 0)
            cursor = batch.cursor.copy_with(last_gdelt_story_at=last_story_at)
            yield StoryBatch(batch.stories, cursor)
        now = clock.now()
        if (
            now - cursor.last_gdelt_story_at > GDELT_TIMEOUT_SECONDS
            and now - cursor.feeds_polled_at >= POLL_INTERVAL_SECONDS
        ):
            cursor = cursor.copy_with(feeds_polled_at=now)
            for url in options.list_feed_urls():
                yield StoryBatch(_fetch_recent_stories(http_client, url, options), cursor, by_link=True)


def fetch_first_batches(cursor: SourceCursor) -> Iterator[StoryBatch]:
    """Enough news for a first board, quickly: all feeds at once, or GDELT's latest file if they give no story."""
    options = NewsSettings(backfill_hours=0, defer_newest=False, run_seconds=FIRST_DOWNLOAD_SECONDS)
    options.download_seconds = min(options.download_seconds, FIRST_DOWNLOAD_SECONDS)
    with create_client(options.download_seconds) as http_client:
        with ThreadPoolExecutor() as pool:
            by_feed = pool.map(lambda url: _fetch_recent_stories(http_client, url, options), options.list_feed_urls())
        # All are counted for today, so that the first weather does not use only the few from before midnight.
        day_start = datetime.fromtimestamp(clock.get_day_start(clock.today()), UTC)
        stories = [
            story.copy_with(published=max(story.published or day_start, day_start))
            for feed in by_feed
            for story in feed
        ]
        if stories:
            yield StoryBatch(stories, cursor.copy_with(feeds_polled_at=clock.now()), by_link=True)
        else:
            yield from gdelt.fetch_batches(http_client, options, cursor)


def _fetch_recent_stories(http_client: httpx.Client, url: str, options: NewsSettings) -> list[Story]:
    try:
        download = download_file(http_client, url, feeds.MAX_FEED_BYTES, options.download_seconds)
        stories = feeds.parse_feed(download.body, download.charset)
    except SourceError as error:
        logger.warning("A feed could not be read", feed=url, reason=str(error))
        return []
    now = datetime.fromtimestamp(clock.now(), UTC)
    recent = [story for story in stories if story.published and now - MAX_ITEM_AGE <= story.published <= now]
    return recent[:MAX_ITEM_COUNT]
