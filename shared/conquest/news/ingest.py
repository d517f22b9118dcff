"""Ingests stories. Counts, fingerprints and the cursor commit in one transaction, so no retry counts a story twice."""

from collections.abc import Iterator
from datetime import date

from conquest.core.settings import get_settings
from conquest.news import repository
from conquest.news.aggregation import StoryAggregator
from conquest.news.repository import PROGRESS_KEY, FingerprintBatch, IngestProgress
from conquest.news.source_config import Source
from conquest.store import news
from conquest.store.base import ConditionFailedError, TransactionConflictError


def ingest_stories(source: Source) -> bool:
    """Returns False if a concurrent run committed first; that run continues from the cursor."""
    stored, version = repository.get_progress_repository().get_with_version(PROGRESS_KEY)
    progress = stored or IngestProgress()
    aggregator = StoryAggregator(
        get_settings().time_zone, lambda day: repository.get_counts_repository().get(str(day)), _load_fingerprints
    )
    for batch in source(progress.cursor):
        writes = []
        for update in aggregator.add_stories(batch.stories, by_link=batch.by_link):
            writes.append(repository.get_counts_repository().build_item(str(update.day), update.counts))
            writes.append(
                repository.get_fingerprint_repository().build_item(
                    f"{update.day}#{version}", FingerprintBatch(fingerprints=update.fingerprints)
                )
            )
        timestamps = [int(story.published.timestamp()) for story in batch.stories if story.published]
        latest = max([*timestamps, progress.latest_story or 0]) or None
        progress = progress.copy_with(cursor=batch.cursor, latest_story=latest)
        try:
            news.commit_items(repository.get_progress_repository().build_item(PROGRESS_KEY, progress), version, writes)
        except (ConditionFailedError, TransactionConflictError):
            return False
        version += 1
    return True


def _load_fingerprints(day: date) -> Iterator[int]:
    for batch in repository.get_fingerprint_repository().get_range(f"{day}#", f"{day}#~").values():
        yield from batch.fingerprints
