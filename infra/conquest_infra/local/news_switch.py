"""Switches a running site between the sample news and the real news, and remembers the choice."""

import threading
from pathlib import Path
from urllib.parse import urlsplit

from conquest.news import source_config
from conquest.news.settings import NewsSettings
from conquest.news.sources.errors import SourceError
from conquest_infra.local.lambda_runtime import run_as_function
from conquest_infra.local.news import LIVE, configure_news_source
from conquest_infra.local.runtime import LocalRuntime
from conquest_infra.local.site_setup import invalidate_set_up

MARKER_FILE_NAME = "use-real-news"
MAX_NEWS_AGE_SECONDS = 24 * 60 * 60


def read_saved_news_option(data_directory: Path) -> str | None:
    """The value of `--news` that the operator last chose on the site."""
    try:
        return LIVE if (data_directory / MARKER_FILE_NAME).exists() else None
    except OSError:  # Opening the data directory reports the cause.
        return None


class NewsSwitch:
    def __init__(self, runtime: LocalRuntime, data_directory: Path, *, is_enabled: bool) -> None:
        """`is_enabled` is False if `--news` chose the source."""
        self.is_enabled = is_enabled
        self._runtime = runtime
        self._marker_path = data_directory / MARKER_FILE_NAME
        self._lock = threading.Lock()

    @property
    def is_live(self) -> bool:
        return source_config.get_config().source is None

    def list_hosts(self) -> list[str]:
        """The hosts that the real news is downloaded from."""
        settings = NewsSettings()
        return list(dict.fromkeys(urlsplit(url).netloc for url in (*settings.list_feed_urls(), settings.gdelt_url)))

    def use_real_news(self) -> None:
        """Returns once the real board is published. Raises SourceError, and keeps the sample, if there is no news."""
        with self._lock:
            if not self.is_live:
                _prepare_live_edition()
                self._marker_path.touch()
                configure_news_source(LIVE)
                self._republish_site()

    def use_sample_news(self) -> None:
        with self._lock:
            if self.is_live:
                self._marker_path.unlink(missing_ok=True)
                configure_news_source(None)
                self._republish_site()

    def _republish_site(self) -> None:
        """Includes running wars, whose published weather must match the weather that resolves their turns."""
        invalidate_set_up(self._runtime.database)  # Its fingerprint names the source that the server started with.
        self._runtime.functions["NewsDaily"].invoke({})
        self._runtime.functions["Admin"].invoke({"task": "republish"})


def _prepare_live_edition() -> None:
    """Runs before the switch, so that no request sees an edition with no board or fixes a day with no weather."""
    # Deferred: the store reads the settings at import.
    from conquest.news import daily_job, freshness, ingest
    from conquest.news.sources.live import fetch_first_batches

    with source_config.pin_config(source_config.SourceConfig()), run_as_function("NewsIngest"):
        ingest.ingest_stories(fetch_first_batches)
        age_seconds = freshness.get_news_age()
        if age_seconds is None or age_seconds > MAX_NEWS_AGE_SECONDS:
            raise SourceError("No source gave a story from the past day.")
        daily_job.create_first_board()
