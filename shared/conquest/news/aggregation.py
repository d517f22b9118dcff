"""Deduplicates stories and adds them to per-day counts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from functools import cache

from conquest.news.daily_counts import DailyCounts
from conquest.news.deduplication import compute_title_fingerprint, compute_url_fingerprint, strip_outlet_suffix
from conquest.news.headline import Headline
from conquest.news.reading.reader import read_titles
from conquest.news.story import Story

DEDUPLICATION_WINDOW_DAYS = 2
"""A headline that recurs within this many days is a duplicate."""


@dataclass(frozen=True)
class DayUpdate:
    day: date
    counts: DailyCounts
    fingerprints: list[int]
    """The fingerprints that this update added."""


class StoryAggregator:
    """Reads existing data through `load_counts` and `load_fingerprints`, and does no I/O itself."""

    def __init__(
        self,
        time_zone: tzinfo,
        load_counts: Callable[[date], DailyCounts | None] = lambda _day: None,
        load_fingerprints: Callable[[date], Iterable[int]] = lambda _day: (),
    ) -> None:
        self.counts_by_day: dict[date, DailyCounts] = {}
        self._zone = time_zone
        self._load_counts = load_counts
        self._load_fingerprints = cache(lambda day: set(load_fingerprints(day)))

    def add_stories(self, stories: Iterable[Story], *, by_link: bool = False) -> list[DayUpdate]:
        """Skips undated stories. With `by_link`, a new title at a known URL is also a duplicate."""
        stories_by_day: dict[date, list[tuple[datetime, Story]]] = {}
        for story in stories:
            if story.published:
                stories_by_day.setdefault(story.published.astimezone(self._zone).date(), []).append(
                    (story.published, story)
                )
        updates = (self._add_day_stories(day, stories_by_day[day], by_link) for day in sorted(stories_by_day))
        return [update for update in updates if update.fingerprints]

    def _add_day_stories(self, day: date, stories: Sequence[tuple[datetime, Story]], by_link: bool) -> DayUpdate:
        seen = [
            self._load_fingerprints(day + timedelta(days=offset))
            for offset in range(-DEDUPLICATION_WINDOW_DAYS, DEDUPLICATION_WINDOW_DAYS + 1)
        ]
        new_stories: list[tuple[int, Story]] = []
        new_fingerprints: list[int] = []
        for published, story in stories:
            fingerprints = {compute_title_fingerprint(strip_outlet_suffix(story.title, story.outlet))}
            if by_link and story.url:
                fingerprints.add(compute_url_fingerprint(story.url))
            if all(fingerprints.isdisjoint(known) for known in seen):
                self._load_fingerprints(day).update(fingerprints)
                new_fingerprints += fingerprints
                new_stories.append((int(published.timestamp()), story))
        readings = read_titles([story.title for _, story in new_stories])
        headlines = [
            Headline.from_story(story, reading, timestamp)
            for (timestamp, story), reading in zip(new_stories, readings, strict=True)
        ]
        coordinates = {place.id: (place.lat, place.lon) for reading in readings for place in reading.places}
        self.counts_by_day[day] = (
            self.counts_by_day.get(day) or self._load_counts(day) or DailyCounts()
        ).with_headlines(headlines, coordinates)
        return DayUpdate(day, self.counts_by_day[day], new_fingerprints)
