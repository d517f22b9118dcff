"""A classified story, in the form that the site quotes."""

import re
from typing import Any

from conquest.core.model import Model
from conquest.engine.news_inputs import EventKind
from conquest.engine.news_quoting import format_plain_sentence, mentions_victims
from conquest.news.headline_filter import (
    is_commentary,
    is_energy_relief,
    is_major_event,
    is_negated,
    is_roundup,
    is_sensitive,
)
from conquest.news.story import MIN_REPORT_CONFIDENCE, GoodNewsKind, Location, Reading, Story, TopicKind

MAX_HEADLINE_BYTES = 700
MIN_WORD_COUNT = 2
HIGH_CONFIDENCE = 0.9
WEB_LINK = re.compile(r"https?://\S+", re.IGNORECASE)
REPLACEMENT_CHARACTER = "\ufffd"
AREA_SEPARATOR = "/"
"""In the location key of a region or a country, and in no city's id."""


class Headline(Model):
    title: str
    outlet: str
    url: str
    """An http(s) address, or empty."""
    at: int
    kind: EventKind
    confidence: float
    places: list[str]
    good_news: GoodNewsKind | None = None
    report_confidence: float | None = None
    """None in data stored without it, where `confidence` applies instead."""
    location: Location | None = None
    has_victims: bool = False
    paraphrased: bool = False
    """Whether `title` is a plain sentence that replaces the outlet's headline."""

    @classmethod
    def from_story(cls, story: Story, reading: Reading, timestamp: int) -> "Headline":
        return cls(
            title=story.title,
            outlet=story.outlet,
            url=story.url if WEB_LINK.fullmatch(story.url) else "",
            at=timestamp,
            kind=reading.kind,
            confidence=round(reading.confidence, 3),
            places=list(dict.fromkeys(place.id for place in reading.places)),
            good_news=reading.good_news,
            report_confidence=round(reading.report_confidence, 3),
            location=reading.location,
            has_victims=reading.has_victims,
        )

    @property
    def topic_kind(self) -> TopicKind:
        return self.good_news or self.kind

    @property
    def certainty(self) -> float:
        """The probability that the headline reports `topic_kind` as happening now."""
        return self.confidence if self.report_confidence is None else self.report_confidence

    @property
    def is_report(self) -> bool:
        """Whether a card or local event may cite it: the classifier is sure, and no word contradicts the event."""
        if self.topic_kind == "none" or self.certainty < MIN_REPORT_CONFIDENCE or is_commentary(self.title):
            return False
        if self.good_news:
            return self.is_victim_free
        return not is_negated(self.title, self.kind) and not is_energy_relief(self.title, self.kind)

    @property
    def is_routine(self) -> bool:
        return self.kind == "none" and not is_sensitive(self.title) and self.is_victim_free

    @property
    def is_victim_free(self) -> bool:
        return not self.has_victims and not mentions_victims(self.title)

    @property
    def is_quotable(self) -> bool:
        """Every story is counted, but only headlines that were decoded whole and are within the limits are stored."""
        size = len("".join([self.title, self.outlet, self.url, *self.places]).encode())
        is_within_limits = size <= MAX_HEADLINE_BYTES and len(self.title.split()) >= MIN_WORD_COUNT
        return is_within_limits and REPLACEMENT_CHARACTER not in self.title

    @property
    def location_key(self) -> str | None:
        """The key of `location` in DailyCounts: a city's id, or else the country code and the name."""
        if self.location is None:
            return None
        return self.location.city_id or f"{self.location.country}{AREA_SEPARATOR}{self.location.name}"

    def list_location_keys(self) -> list[str]:
        """The cities that the story is about, or else the region or country of its event."""
        return self.places or ([self.location_key] if self.location_key else [])

    def get_sort_key(self) -> tuple[float, ...]:
        """Ranks the candidate headlines for a card. Greater is better."""
        preferences = not is_roundup(self.title), self.is_victim_free, is_major_event(self.title)
        return self.certainty >= HIGH_CONFIDENCE, *preferences, self.certainty, self.at

    def paraphrase_victim_headline(self) -> "Headline":
        """The form to display. The plain sentence names a kind and a location only if they are certain."""
        if self.paraphrased or self.is_victim_free:
            return self
        location = self.location
        phrase = f"{'near' if location.level == 'city' else 'in'} {location.name}" if location else ""
        sentence = format_plain_sentence(self.kind if self.is_report else None, phrase)
        return self.copy_with(title=sentence, paraphrased=True)

    def get_citation(self) -> dict[str, Any]:
        """The source fields of a card or local event that cites this headline."""
        displayed = self.paraphrase_victim_headline()
        return {
            "kind": self.kind,
            "headline": displayed.title,
            "paraphrased": displayed.paraphrased,
            "outlet": self.outlet or None,
            "url": self.url or None,
        }
