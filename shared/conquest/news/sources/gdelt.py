"""Fetching GDELT's files: one every 15 minutes, named by its time."""

import hashlib
import io
import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime

import httpx
from aws_lambda_powertools import Logger

from conquest.core import clock
from conquest.news.settings import NewsSettings
from conquest.news.source_config import PendingFile, SourceCursor, StoryBatch
from conquest.news.sources import gkg
from conquest.news.sources.download import RemoteFileMissingError, download_file
from conquest.news.sources.errors import SourceError
from conquest.news.story import Story

FILE_INTERVAL_SECONDS = 15 * clock.MINUTE
MAX_BACKFILL_SECONDS = 7 * clock.DAY
RETRY_WINDOW_SECONDS = 6 * clock.HOUR
"""How long a failed file is retried. GDELT's CDN caches a 404 for an hour."""
MAX_FAILURE_COUNT = 3
MAX_STORY_COUNT = 20_000
"""Twenty times a typical file, and few enough for the fingerprints to fit one DynamoDB item."""
MAX_LISTING_BYTES = 10_000
LISTING_PATTERN = re.compile(rb"\b([0-9a-f]{32}) \S*?(\d{14})\.gkg\.csv\.zip")

logger = Logger(child=True)


def fetch_batches(http_client: httpx.Client, options: NewsSettings, cursor: SourceCursor) -> Iterator[StoryBatch]:
    """Tries the unread files, oldest first, then those that failed before."""
    deadline = time.monotonic() + options.run_seconds
    try:
        latest = _fetch_latest_entry(http_client, options)
    except SourceError as error:
        logger.warning("GDELT's listing could not be read", reason=str(error))
        return
    pending = {file.slot: file for file in cursor.pending_files if clock.now() - file.since < RETRY_WINDOW_SECONDS}
    failure_count = 0
    for file in [*_list_unread_files(latest, cursor, options), *pending.values()]:
        if failure_count == MAX_FAILURE_COUNT or time.monotonic() > deadline:
            return
        stories: list[Story] = []
        try:
            if file is latest and options.defer_newest:
                pending[file.slot] = file
            else:
                stories = _fetch_stories(http_client, options, file)
                pending.pop(file.slot, None)
        except SourceError as error:
            logger.warning("A GDELT file could not be read", file=_format_file_name(file.slot), reason=str(error))
            failure_count += not isinstance(error, RemoteFileMissingError)
            if file.slot in pending:
                continue
            pending[file.slot] = file
        cursor = cursor.copy_with(up_to=max(cursor.up_to, file.slot), pending_files=list(pending.values()))
        yield StoryBatch(stories, cursor)


def _fetch_latest_entry(http_client: httpx.Client, options: NewsSettings) -> PendingFile:
    listing = _download_by_name(http_client, options, "lastupdate.txt", MAX_LISTING_BYTES)
    match = LISTING_PATTERN.search(listing)
    published = gkg.parse_timestamp(match[2].decode()) if match else None
    if not match or not published or published.timestamp() > clock.now() + clock.HOUR:
        raise SourceError("it names no current GKG file")
    return PendingFile(slot=int(published.timestamp()), md5=match[1].decode(), since=clock.now())


def _list_unread_files(latest: PendingFile, cursor: SourceCursor, options: NewsSettings) -> list[PendingFile]:
    """Stops at `latest`, because the CDN would cache the 404 for a file requested too early."""
    now = clock.now()
    after = max(now - MAX_BACKFILL_SECONDS, cursor.up_to or latest.slot - options.backfill_hours * clock.HOUR - 1)
    slots = reversed(range(latest.slot, after, -FILE_INTERVAL_SECONDS))
    return [latest if slot == latest.slot else PendingFile(slot=slot, since=now) for slot in slots]


def _fetch_stories(http_client: httpx.Client, options: NewsSettings, file: PendingFile) -> list[Story]:
    body = _download_by_name(http_client, options, _format_file_name(file.slot), gkg.MAX_ZIPPED_BYTES)
    if file.md5 and hashlib.md5(body, usedforsecurity=False).hexdigest() != file.md5:
        raise SourceError("its MD5 is not the one listed")
    stories = gkg.parse_archive(io.BytesIO(body))
    if len(stories) > MAX_STORY_COUNT:
        raise SourceError(f"it holds over {MAX_STORY_COUNT:,} stories")
    # Uses the file's timestamp, so that a row with a wrong date cannot affect the age of the news.
    published = datetime.fromtimestamp(file.slot, UTC)
    return [story.copy_with(published=published) for story in stories]


def _download_by_name(http_client: httpx.Client, options: NewsSettings, name: str, max_bytes: int) -> bytes:
    url = f"{options.gdelt_url.rstrip('/')}/{name}"
    return download_file(http_client, url, max_bytes, options.download_seconds).body


def _format_file_name(slot: int) -> str:
    return f"{datetime.fromtimestamp(slot, UTC):{gkg.TIMESTAMP_FORMAT}}.gkg.csv.zip"
