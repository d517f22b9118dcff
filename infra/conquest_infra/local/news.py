"""Configures the source for `conquest play --news`: the sample week, a replayed file, or live news."""

import hashlib
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from conquest.news import source_config
from conquest.news.sources import sample
from conquest.news.sources.replay import Recording, replay_batches
from conquest.news.story import Story
from conquest_infra.local.lambda_runtime import run_as_function
from conquest_infra.local.priorities import Priority, run_with_priority
from conquest_infra.local.timeouts import suspend_timeout

LIVE = "live"


def configure_news_source(news_option: str | None) -> None:
    """Sets the news source without accessing the table. Raises if `news_option` is a file that cannot be read."""
    if news_option is None:
        source_config.set_config(_build_replay_config(sample.load_stories(), invented=True))
    elif news_option.strip().lower() == LIVE:
        source_config.set_config(source_config.SourceConfig())
    else:
        from conquest.news.sources import files

        stories = files.require_dated_stories(news_option, files.read_file_entries(Path(news_option).expanduser()))
        source_config.set_config(_build_replay_config(list(stories), invented=False))


def _build_replay_config(stories: Sequence[Story], *, invented: bool) -> source_config.SourceConfig:
    source = partial(replay_batches, Recording(stories))
    lock = threading.Lock()

    def catch_up() -> None:
        # Deferred: the store reads the settings at import, and the runtime sets them after configuring the news.
        from conquest.news import daily_job, ingest

        with suspend_timeout(), run_with_priority(Priority.LIVE), lock, run_as_function("NewsIngest"):
            while not ingest.ingest_stories(source):
                continue
            daily_job.create_board_if_missing()

    # Identified by a content hash, so that a moved file resumes its replay and a different file starts a new one.
    contents = "\n".join(f"{story.published} {story.title}" for story in stories)
    edition = hashlib.sha256(contents.encode()).hexdigest()[:16]
    return source_config.SourceConfig(edition=edition, invented=invented, source=source, catch_up=catch_up)
