"""Replays recorded weeks of stories, shifted to the current time."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta

from conquest.core import clock
from conquest.news.source_config import SourceCursor, StoryBatch
from conquest.news.story import Story

WEEK_SECONDS = 7 * clock.DAY
BATCH_SIZE = 5000


class Recording:
    """The recorded weeks, concatenated. Omits a week with at most half as many days of news as the fullest."""

    def __init__(self, stories: Iterable[Story]) -> None:
        timed = sorted(
            ((int(story.published.timestamp()), story) for story in stories if story.published),
            key=lambda pair: pair[0],
        )
        self.start = timed[0][0] // clock.DAY * clock.DAY
        weeks: dict[int, list[tuple[int, Story]]] = {}
        for timestamp, story in timed:
            week, offset = divmod(timestamp - self.start, WEEK_SECONDS)
            weeks.setdefault(week, []).append((offset, story))
        days = {week: len({offset // clock.DAY for offset, _ in entries}) for week, entries in weeks.items()}
        max_day_count = max(days.values())
        full_weeks = [entries for week, entries in weeks.items() if 2 * days[week] > max_day_count]
        self.length = len(full_weeks) * WEEK_SECONDS
        self.times = [week * WEEK_SECONDS + offset for week, entries in enumerate(full_weeks) for offset, _ in entries]
        self.stories = [story for entries in full_weeks for _, story in entries]

    def get_start_time(self, today: date) -> int:
        """The latest start time on the recording's weekday that leaves a full week before this week's Saturday."""
        saturday = clock.get_week_start(today)
        latest = int(datetime(saturday.year, saturday.month, saturday.day, tzinfo=UTC).timestamp()) - WEEK_SECONDS
        return latest - (latest - self.start) % WEEK_SECONDS

    def iter_stories(self, after: int, up_to: int, start_time: int) -> Iterator[Story]:
        for loop in range(max(0, (after - start_time) // self.length), (up_to - start_time) // self.length + 1):
            loop_start = start_time + loop * self.length
            for index in range(
                bisect_right(self.times, after - loop_start), bisect_right(self.times, up_to - loop_start)
            ):
                published = datetime.fromtimestamp(loop_start + self.times[index], UTC)
                yield self.stories[index].copy_with(published=published)


def replay_batches(recording: Recording, cursor: SourceCursor) -> Iterator[StoryBatch]:
    """Yields all stories due by now. After downtime it skips those older than this week's board needs."""
    now, today = clock.now(), clock.today()
    start_time = cursor.replay_started_at or recording.get_start_time(today)
    after = max(cursor.up_to, clock.get_day_start(clock.get_week_start(today) - timedelta(days=8)))
    due = list(recording.iter_stories(after, now, start_time))
    for first in range(0, len(due), BATCH_SIZE):
        is_last = first + BATCH_SIZE >= len(due)
        yield StoryBatch(
            due[first : first + BATCH_SIZE], SourceCursor(up_to=now if is_last else after, replay_started_at=start_time)
        )
