"""Fairness and generation cost of the daily puzzles, for every day of the sample and reference weeks."""

import statistics
import time
from itertools import combinations
from random import Random

import tests.conftest  # noqa: F401 (sets the environment)
from conquest.core import clock
from conquest.daily import service
from tests.daily.helpers import (
    CLASSIFIERS,
    REAL_WEEKS,
    build_todays_pool,
    generate_bullshit_puzzles,
    get_remaining_cities,
    iter_daily_puzzles,
    measure_detection_rate,
)
from tests.support.moto_fixtures import FakeClock, mock_aws_services

ROUNDS = 5


def report_fairness(news, moved_clock):
    stocks, days = [], []
    started_at = time.process_time()
    for puzzles in iter_daily_puzzles(news, moved_clock, 14):
        days.append(puzzles)
        stocks.append(build_todays_pool())
    seconds_per_day = (time.process_time() - started_at) / len(days)
    clues = [clue.source.title for puzzles in days for clue in puzzles.marco.clues]
    print(f"{news or 'The sample'}: {seconds_per_day:.2f} s of CPU a day, with the news taken in and dealt")
    print(f"  {len(set(clues))} different clues in {len(clues)}")
    print(
        "  days on invented stories: "
        f"{sum(day_puzzles.marco.invented or day_puzzles.bullshit.invented for day_puzzles in days)}"
    )
    for clue_count in (3, 4, 5):
        remaining_counts = [
            len(get_remaining_cities(day_puzzles.marco, clue_subset))
            for day_puzzles in days
            for clue_subset in combinations(day_puzzles.marco.clues, clue_count)
        ]
        print(
            f"  cities left by {clue_count} facts: median {statistics.median(remaining_counts):.0f}, "
            f"{min(remaining_counts)} to {max(remaining_counts)}"
        )
    return stocks


def report_fake_detection(first_stocks, second_stocks):
    """Trains each classifier on 90 days of one file and tests it on 90 of the other, with disjoint fake headlines."""
    shares = {name: [] for name in CLASSIFIERS}
    for seed in range(ROUNDS):
        for first, second in ((first_stocks, second_stocks), (second_stocks, first_stocks)):
            rng = Random(seed)
            training_set = generate_bullshit_puzzles(first, rng)
            test_set = generate_bullshit_puzzles(second, rng, previous=training_set)
            for name, classifier in CLASSIFIERS.items():
                shares[name].append(measure_detection_rate(classifier(), training_set, test_set))
    for name, round_shares in shares.items():
        print(
            f"The {name} spots {statistics.mean(round_shares):.0%} of fakes ({min(round_shares):.0%} to "
            f"{max(round_shares):.0%} a round)"
        )


def report_move_cost(moved_clock):
    for puzzles in iter_daily_puzzles(None, moved_clock, 1):
        started_at = time.process_time()
        for player in range(100):
            service.call_fake(str(player), clock.today(), puzzles.bullshit.fake)
        print(f"A winning move: {(time.process_time() - started_at) * 10:.0f} ms of CPU, moto included")


def main():
    moved_clock = FakeClock()
    clock.set_source(moved_clock)
    for _ in mock_aws_services.__wrapped__(moved_clock):
        report_move_cost(moved_clock)
        report_fairness(None, moved_clock)
        if REAL_WEEKS:
            report_fake_detection(*(report_fairness(news, moved_clock) for news in REAL_WEEKS))


if __name__ == "__main__":
    main()
