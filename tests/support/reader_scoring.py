"""Scores the news reader against the model-labelled headlines in the reference directory."""

import json
from typing import NamedTuple

from conquest.news.reading.reader import read_titles
from tests.support.reference import REFERENCE


class Score(NamedTuple):
    correct_count: int
    predicted_count: int
    expected_count: int

    @property
    def precision(self):
        return self.correct_count / self.predicted_count

    @property
    def recall(self):
        return self.correct_count / self.expected_count


def load_labeled_rows():
    return [json.loads(line) for line in (REFERENCE / "news/labelled.jsonl").read_text(encoding="utf-8").splitlines()]


def score_reader(rows):
    """Returns two Scores: one for event kinds other than `none`, and one for cities."""
    readings = list(enumerate(read_titles([row["title"] for row in rows])))
    kinds = {(n, reading.kind) for n, reading in readings if reading.kind != "none"}
    true_kinds = {(n, row["kind"]) for n, row in enumerate(rows) if row["kind"] != "none"}
    cities = {(n, f"{place.name}, {place.country}") for n, reading in readings for place in reading.places}
    true_cities = {(n, city) for n, row in enumerate(rows) for city in row["city"]}
    return [Score(len(a & b), len(a), len(b)) for a, b in [(kinds, true_kinds), (cities, true_cities)]]
