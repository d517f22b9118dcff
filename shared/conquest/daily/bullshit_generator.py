"""Generates the Bullshit puzzle: selects four stories, and replaces one with the fake closest to it in style."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice
from math import dist
from random import Random

from conquest.daily.models import HEADLINE_COUNT, BullshitPuzzle, Source
from conquest.daily.story_filter import find_countries, is_harmless
from conquest.daily.story_pool import StoryPool
from conquest.news.deduplication import is_duplicate_story

MAX_CANDIDATE_COUNT = 8
# Quotation marks differ by outlet, so they are normalized in all four headlines.
QUOTE_TRANSLATION = str.maketrans('‘’“”"', "'''''")
STYLE_PATTERNS = [
    re.compile(pattern) for pattern in (":", r"\?", ",", r"\d", r"(?<!\w)'", r"'s\b", r"\w-\w", r"\b[A-Z]{2}")
]
CAPITALIZED_WORD = re.compile(r" '?[A-Z]")
SHORT_WORD = re.compile(r"\b[a-z]{1,3}\b")


def generate_bullshit_puzzle(
    pool: StoryPool, extra_excluded_titles: Collection[str], recent_fakes: Collection[str], rng: Random
) -> BullshitPuzzle | None:
    """Returns None if there are too few harmless stories. Fakes in `recent_fakes` are excluded."""
    available_fakes = [fake for fake in load_fakes(is_sample=pool.is_sample) if fake not in recent_fakes]
    available_fakes = [
        fake for fake in available_fakes if pool.sensitive_countries.isdisjoint(find_countries(fake))
    ] or available_fakes

    def find_closest_fake(story: Source) -> tuple[float, str]:
        return min(
            (dist(_compute_style_features(fake), _compute_style_features(story.title)), fake)
            for fake in available_fakes
        )

    # Prefer stories with a similar fake, so that an unusual style does not identify a headline as real.
    headlines = sorted(
        islice(_iter_harmless_stories(pool, extra_excluded_titles, rng), MAX_CANDIDATE_COUNT), key=find_closest_fake
    )[:HEADLINE_COUNT]
    if len(headlines) < HEADLINE_COUNT:
        return None
    rng.shuffle(headlines)
    fake_index = rng.randrange(HEADLINE_COUNT)
    headlines[fake_index] = Source(title=find_closest_fake(headlines[fake_index])[1])
    return BullshitPuzzle(headlines=headlines, fake=fake_index, invented=pool.is_sample)


@cache
def load_fakes(*, is_sample: bool) -> list[str]:
    """The fake headlines are model-written, and none was ever reported."""
    name = "sample_fakes.txt" if is_sample else "fakes.txt"
    return files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()


def _iter_harmless_stories(pool: StoryPool, extra_excluded_titles: Collection[str], rng: Random) -> Iterator[Source]:
    """Yields the latest day's stories first, without duplicates."""
    excluded_titles = [*pool.excluded_titles, *extra_excluded_titles]
    for story in sorted(pool.stories, key=lambda story: pool.get_age_days(story) + rng.random()):
        is_eligible = story.is_routine and is_harmless(story.title, pool.proper_nouns)
        if (
            is_eligible
            and pool.sensitive_countries.isdisjoint(find_countries(story.title))
            and not is_duplicate_story(story.title, excluded_titles)
        ):
            excluded_titles.append(story.title)
            yield Source(title=story.title.translate(QUOTE_TRANSLATION), outlet=story.outlet, url=story.url)


@lru_cache(maxsize=1024)
def _compute_style_features(title: str) -> list[float]:
    """Each feature is scaled so that 1 is about the smallest difference that a reader would notice."""
    words = title.split()
    size = [len(title) / 7, len(words) / 1.5, len(title) / len(words) / 0.5, max(map(len, words)) / 1.5]
    counts = [len(pattern.findall(title)) for pattern in (CAPITALIZED_WORD, SHORT_WORD)]
    return [*size, *counts, *(2 * bool(pattern.search(title)) for pattern in STYLE_PATTERNS)]
