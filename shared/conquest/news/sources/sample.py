"""The embedded week of invented stories. Every one is model-written, and none happened."""

from datetime import UTC, date, datetime, timedelta
from importlib.resources import files

from conquest.engine.map_models import Week
from conquest.engine.narration.protocol import INVENTED_OUTLET
from conquest.news.story import Story

FIRST_SATURDAY = datetime(2000, 1, 1, tzinfo=UTC)
NEXT_SATURDAY = date(2000, 1, 8)


def read_sample_text() -> str:
    return files(__package__).joinpath("sample_week.txt").read_text(encoding="utf-8")


def load_stories() -> list[Story]:
    """The file has a paragraph a day under the day's name, and a headline a line, spread evenly over that day."""
    days = [paragraph.splitlines()[1:] for paragraph in read_sample_text().strip().split("\n\n")]
    return [
        Story(
            title=title,
            outlet=INVENTED_OUTLET,
            published=FIRST_SATURDAY + timedelta(days=day + (line + 0.5) / len(titles)),
        )
        for day, titles in enumerate(days)
        for line, title in enumerate(titles)
    ]


def build_sample_week() -> Week:
    # Deferred: `conquest play` loads the stories before it listens, and reading them needs numpy.
    from conquest.news.aggregation import StoryAggregator
    from conquest.news.board import build_week

    aggregator = StoryAggregator(UTC)
    aggregator.add_stories(load_stories())
    return build_week(NEXT_SATURDAY, aggregator.counts_by_day, invented=True)
