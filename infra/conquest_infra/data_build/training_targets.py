"""Converts labels to target vectors: a probability per topic, then the report and victim probabilities."""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from conquest.news.reading.event_model import REPORT_COLUMN, VICTIM_COLUMN
from conquest.news.reading.topics import TOPICS, get_event_kind
from conquest.news.story import TopicKind
from conquest_infra.data_build.headline_labels import Label, load_examples

AMBIGUOUS_TOPIC_PROBABILITY = 0.55
# An event headline inserted into one of these templates is not current news. These negative examples teach the model
# that the template's words outweigh any event words, which a few independent negative examples do not.
NEGATIVE_TEMPLATES = (
    "Fact check: Fake video claims {}",
    "No, it is not true that {}",
    "Ten years ago: {}",
    "Anniversary of the day {}",
    "Man jailed after {}",
    "Trial hears how {}",
    "{}: Suspect pleads guilty",
    "In new film, {}",
    "Ancient history: {}",
    "{}, study finds",
)
NEGATIVE_SAMPLE_STRIDE = 4

Target = NDArray[np.float32]
"""NaN marks an unknown value, which has no loss."""


def encode_label(label: Label) -> Target:
    target = _encode_topic(label.topic, AMBIGUOUS_TOPIC_PROBABILITY if label.stance == "ambiguous" else 1)
    target[REPORT_COLUMN] = np.nan if label.topic == "none" else label.stance == "report"
    target[VICTIM_COLUMN] = np.nan if label.has_victims is None else label.has_victims
    return target


def encode_examples() -> dict[str, Target]:
    """Returns the targets of the invented examples and of the negative examples derived from them, by title."""
    examples = load_examples()
    events = [title for title, topic in examples if get_event_kind(topic) != "none"]
    for title, template in zip(events[::NEGATIVE_SAMPLE_STRIDE], cycle(NEGATIVE_TEMPLATES)):
        examples.append((template.format(title), "none"))
    return {title: _encode_topic(topic, 1) for title, topic in examples}


def _encode_topic(topic: TopicKind, probability: float) -> Target:
    target = np.zeros(VICTIM_COLUMN + 1, dtype=np.float32)
    target[TOPICS.index("none")] = 1 - probability
    target[TOPICS.index(topic)] = probability
    target[REPORT_COLUMN] = np.nan if topic == "none" else 1
    target[VICTIM_COLUMN] = np.nan
    return target
