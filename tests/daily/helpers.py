"""Generates puzzles over consecutive days, and measures their fairness."""

import re
from itertools import cycle, islice
from random import Random

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from conquest.core import clock
from conquest.daily import bullshit_generator, generation_job
from conquest.daily.models import FAKE_COOLDOWN_DAYS, HEADLINE_COUNT, get_puzzle_store
from conquest.daily.story_pool import StoryPool
from conquest.news import queries, source_config
from conquest.news.daily_job import run_daily_job
from conquest_infra.local.news import configure_news_source
from tests.support.reference import REFERENCE

REAL_WEEKS = sorted(map(str, (REFERENCE / "news/weeks").glob("*.jsonl")))
CLASSIFIERS = {
    "logistic regression": lambda: make_pipeline(StandardScaler(), LogisticRegression()),
    "random forest": lambda: RandomForestClassifier(40, max_depth=4, random_state=0),
}


def iter_daily_puzzles(news, moved_clock, days, seed=0):
    """Yields each day's puzzles with the clock set to that day. `news` is a file, or None for the sample."""
    configure_news_source(news)
    moved_clock.set("2027-01-02T00:00:01Z")
    try:
        for day in range(days):
            run_daily_job()
            generation_job.generate_todays_puzzles(Random(f"{seed} {day}"))
            yield get_puzzle_store().get(str(clock.today()))
            moved_clock.advance(clock.DAY)
    finally:
        source_config.set_config(source_config.SourceConfig())


def build_todays_pool():
    return StoryPool.from_headlines(
        queries.list_unused_headlines(clock.today(), generation_job.LOOKBACK_DAYS),
        [],
        is_sample=source_config.get_config().invented,
    )


def generate_bullshit_puzzles(pools, rng, previous=()):
    """Ninety days of puzzles, cycling through `pools`. No fake is repeated or comes from `previous`."""
    puzzles = list(previous)
    for pool in islice(cycle(pools), FAKE_COOLDOWN_DAYS):
        recent_fakes = {past.headlines[past.fake].title for past in puzzles}
        puzzles.append(bullshit_generator.generate_bullshit_puzzle(pool, [], recent_fakes, rng))
    return puzzles[len(previous) :]


def compute_style_features(title):
    words = title.split()
    counts = [
        len(re.findall(mark, title)) for mark in (r"[A-Z]", r" [A-Z]", r"[A-Z]{2}", r"\d", *map(re.escape, ":?,'-.%"))
    ]
    stop_word_count = sum(word in {"the", "a", "to", "of", "in", "as", "for", "and"} for word in words)
    return [len(title), len(words), len(title) / len(words), max(map(len, words)), stop_word_count, *counts]


def measure_detection_rate(classifier, training_set, test_set):
    """The share of `test_set` in which `classifier` gives the fake the highest probability."""

    def list_features(puzzles):
        return [compute_style_features(headline.title) for puzzle in puzzles for headline in puzzle.headlines]

    classifier.fit(
        list_features(training_set),
        [index == puzzle.fake for puzzle in training_set for index in range(HEADLINE_COUNT)],
    )
    probabilities = classifier.predict_proba(list_features(test_set))[:, 1].reshape(-1, HEADLINE_COUNT)
    return np.mean(probabilities.argmax(axis=1) == [puzzle.fake for puzzle in test_set])


def get_remaining_cities(puzzle, clues):
    return set(puzzle.cities).difference(*(clue.fact.rules_out for clue in clues))
