"""A linear model over a headline's features: its topic, whether it is a report, and whether it tells of victims."""

import math
from collections.abc import Set
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conquest.engine.news_inputs import EventKind
from conquest.news.reading.data_files import WEIGHTS_PATH
from conquest.news.reading.topics import EVENT_CONCEPTS, KINDS, TOPICS, get_event_kind
from conquest.news.story import TopicKind

BIAS = "BIAS"
# Weights are stored as whole hundredths, so that their sum is exact in any order.
SCALE = 100
# A feature has one weight per topic, and then these two.
REPORT_COLUMN = len(TOPICS)
VICTIM_COLUMN = REPORT_COLUMN + 1

# Favors precision: other stories report a missed event, but a false positive can appear on a card.
MIN_EVENT_PROBABILITY = 0.55
# Favors recall: a false positive costs one quotation, but a false negative puts victims beside a game modifier.
MIN_VICTIM_PROBABILITY = 0.02
VICTIM_FEATURES = frozenset({"#CASUALTY", "#VICTIM"})
_KIND_BY_TOPIC = {topic: get_event_kind(topic) for topic in TOPICS}


class Classification(NamedTuple):
    topic: TopicKind
    kind_confidence: float
    report_confidence: float
    has_victims: bool


class Weights(NamedTuple):
    row_indexes: dict[str, int]
    """By feature."""
    matrix: NDArray[np.int16]


@cache
def load_weights() -> Weights:
    with np.load(WEIGHTS_PATH) as file:
        features = file["features"].tobytes().decode().split("\n")
        return Weights(dict(zip(features, range(len(features)), strict=True)), file["matrix"])


def save_weights(rows: dict[str, list[int]]) -> None:
    features = np.frombuffer("\n".join(rows).encode(), dtype=np.uint8)
    np.savez_compressed(WEIGHTS_PATH, features=features, matrix=np.array(list(rows.values()), dtype=np.int16))


def classify_event(features: Set[str]) -> Classification:
    row_indexes, matrix = load_weights()
    rows = [row for row in map(row_indexes.get, (BIAS, *features)) if row is not None]
    scores: list[float] = (matrix.take(rows, axis=0).sum(axis=0) / SCALE).tolist()
    probabilities = dict(zip(TOPICS, _compute_softmax(scores[:REPORT_COLUMN]), strict=True))
    kind_probabilities: dict[EventKind, float] = dict.fromkeys(KINDS, 0)
    for topic, probability in probabilities.items():
        kind_probabilities[_KIND_BY_TOPIC[topic]] += probability

    kind = max(KINDS, key=kind_probabilities.__getitem__)
    if kind_probabilities[kind] < MIN_EVENT_PROBABILITY:
        kind = "none"
    topic = max((topic for topic in TOPICS if _KIND_BY_TOPIC[topic] == kind), key=probabilities.__getitem__)
    if kind == "none" and probabilities[topic] < MIN_EVENT_PROBABILITY:
        topic = "none"
    is_stated = any(f"#{concept}" in features for concept in EVENT_CONCEPTS.get(topic, ()))
    victim_probability = _compute_sigmoid(scores[VICTIM_COLUMN])
    return Classification(
        topic=topic,
        kind_confidence=min(kind_probabilities[kind], 1),
        report_confidence=probabilities[topic] * _compute_sigmoid(scores[REPORT_COLUMN]) if is_stated else 0,
        has_victims=victim_probability >= MIN_VICTIM_PROBABILITY or not VICTIM_FEATURES.isdisjoint(features),
    )


def _compute_softmax(scores: list[float]) -> list[float]:
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [value / total for value in odds]


def _compute_sigmoid(score: float) -> float:
    return (1 + math.tanh(score / 2)) / 2
