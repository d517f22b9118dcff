"""The source-independent story model, and the result of classifying its title."""

from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, ConfigDict

from conquest.core.model import Model
from conquest.core.sanitization import sanitize_text
from conquest.engine.news_inputs import EventKind

MAX_FIELD_LENGTH = 2000
"""Bounds the work of reading a story. One with a field this long is counted, but too large to be quoted."""

MIN_REPORT_CONFIDENCE = 0.8

GoodNewsKind = Literal["deal", "harvest", "discovery", "festival", "cheaper_fuel"]
TopicKind = EventKind | GoodNewsKind
SourceText = Annotated[str, AfterValidator(lambda text: sanitize_text(text)[:MAX_FIELD_LENGTH])]


class Story(Model):
    model_config = ConfigDict(extra="ignore")

    title: SourceText
    published: AwareDatetime | None = None
    url: SourceText = ""
    outlet: SourceText = ""


class Place(Model):
    """A city of the gazetteer. Its `id`, such as `kyiv-ua`, is its province's id on every board."""

    id: str
    name: str
    country: str
    lat: float
    lon: float
    population: int


class Location(Model):
    """Where an event happened: a city or town, or the population center of a region or a small country."""

    name: str
    """Fits a sentence such as "Flooding is reported in {name}"."""
    level: Literal["city", "region", "country"]
    country: str
    lat: float
    lon: float
    city_id: str | None = None
    """The `Place.id` of a city of the gazetteer."""


class Reading(Model):
    kind: EventKind
    confidence: float
    """The classifier's confidence in `kind`, from 0 to 1."""
    places: list[Place]
    """Every city that the headline is about, whether or not the event happened there."""
    good_news: GoodNewsKind | None = None
    """Set only if `kind` is `none`, or `energy` for `cheaper_fuel`."""
    report_confidence: float = 0
    """The probability that the headline reports `good_news or kind` as happening now, unlike commentary or a denial."""
    location: Location | None = None
    """Where that event happened. None if the headline has no event, or no single location is certain."""
    has_victims: bool = False
    """Whether the headline may tell of people killed, hurt or abused. Tuned for recall."""

    @property
    def is_report(self) -> bool:
        """Whether the reading is certain enough for a card or a local event."""
        return self.report_confidence >= MIN_REPORT_CONFIDENCE
