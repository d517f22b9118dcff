"""The candidate stories for one day's puzzles."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC
from functools import cache

from conquest.core.clock import DAY
from conquest.daily.story_filter import find_countries, find_proper_nouns, is_valid_headline
from conquest.news.aggregation import StoryAggregator
from conquest.news.headline import Headline
from conquest.news.headline_filter import is_sensitive
from conquest.news.sources import sample

MIN_SENSITIVE_STORY_COUNT = 4


@dataclass(frozen=True)
class StoryPool:
    stories: list[Headline]
    excluded_titles: list[str]
    """Headlines shown elsewhere or on earlier days. Puzzles exclude duplicates of these."""
    is_sample: bool
    proper_nouns: set[str]
    sensitive_countries: set[str]
    """Countries often named in sensitive stories. Bullshit excludes even their harmless stories."""
    latest_timestamp: int

    @classmethod
    def from_headlines(
        cls, headlines: Iterable[Headline], excluded_titles: Iterable[str], *, is_sample: bool
    ) -> "StoryPool":
        stories = [headline for headline in headlines if is_valid_headline(headline.title)]
        excluded_titles = list(excluded_titles)
        sensitive_titles = filter(is_sensitive, {*excluded_titles, *(story.title for story in stories)})
        mentions = Counter(country for title in sensitive_titles for country in find_countries(title))
        return cls(
            stories=stories,
            excluded_titles=excluded_titles,
            is_sample=is_sample,
            proper_nouns=find_proper_nouns(story.title for story in stories),
            sensitive_countries={country for country, count in mentions.items() if count >= MIN_SENSITIVE_STORY_COUNT},
            latest_timestamp=max((story.at for story in stories), default=0),
        )

    def get_age_days(self, story: Headline) -> int:
        """Whole days between `story` and the latest story in the pool."""
        return (self.latest_timestamp - story.at) // DAY


@cache
def load_sample_stories() -> list[Headline]:
    aggregator = StoryAggregator(UTC)
    aggregator.add_stories(sample.load_stories())
    return [headline for day_counts in aggregator.counts_by_day.values() for headline in day_counts.sampled_headlines]
