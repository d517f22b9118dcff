"""The injected news source. The default is live news."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from conquest.core.model import Model
from conquest.news.story import Story
from conquest.store import stored_names


class PendingFile(Model):
    """A GDELT file that is yet to be downloaded, or that will be retried."""

    slot: int
    md5: str | None = None
    since: int


class SourceCursor(Model):
    """The read position in the source. It is stored in the same transaction as the counts."""

    model_config = stored_names.build_config(stored_names.SOURCE_CURSOR)

    up_to: int = 0
    pending_files: list[PendingFile] = []
    last_gdelt_story_at: int = 0
    feeds_polled_at: int = 0
    replay_started_at: int = 0
    """Epoch seconds at which a replay started."""


@dataclass(frozen=True)
class StoryBatch:
    stories: Sequence[Story]
    cursor: SourceCursor
    by_link: bool = False


Source = Callable[[SourceCursor], Iterator[StoryBatch]]


@dataclass(frozen=True)
class SourceConfig:
    edition: str = "live"
    """Each edition has its own counts, boards and weather."""
    invented: bool = False
    source: Source | None = None
    """None selects GDELT and the feeds, which only the ingest function imports."""
    catch_up: Callable[[], None] = lambda: None
    """Called before building a forecast, so that a replayed source can ingest up to the current time."""


_config = SourceConfig()
_pinned_config: ContextVar[SourceConfig | None] = ContextVar("pinned_config", default=None)


def set_config(config: SourceConfig) -> None:
    global _config
    _config = config


def get_config() -> SourceConfig:
    return _pinned_config.get() or _config


@contextmanager
def pin_config(config: SourceConfig) -> Iterator[None]:
    """Makes `get_config` return `config` in this thread, whatever another thread passes to `set_config`."""
    token = _pinned_config.set(config)
    try:
        yield
    finally:
        _pinned_config.reset(token)
