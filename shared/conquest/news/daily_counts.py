"""One day's news, aggregated incrementally for the board, the weather and the daily games."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from itertools import islice

from conquest.core.model import Model
from conquest.news.deduplication import compute_title_fingerprint
from conquest.news.headline import Headline
from conquest.news.headline_filter import is_event_end
from conquest.news.story import TopicKind
from conquest.store import stored_names

MIN_STORY_SHARE = 0.05

# These limits keep DailyCounts within one DynamoDB item at any news volume.
MAX_CITY_COUNT = 4000
MAX_COORDINATES_COUNT = 1500
MAX_LEAD_COUNT = 120
MAX_LOCAL_TOPIC_COUNT = 1500
MAX_LOCAL_HEADLINE_COUNT = 180
HEADLINES_PER_KIND = 3
MAX_LOCATED_SAMPLE_COUNT = 120
MAX_UNLOCATED_SAMPLE_COUNT = 120

Coordinates = tuple[float, float]
"""Latitude and longitude, in degrees."""


class Topic(Model):
    """One day's reports of one event kind, worldwide or at one location."""

    stories: int = 0
    best: list[Headline] = []
    latest: int = 0
    ended: int = 0
    """Epoch seconds of the latest story that reported the event's end."""

    def is_significant(self, city_story_count: int) -> bool:
        """Relative to `city_story_count`, because a large city has a few stories of every kind each day."""
        return self.stories >= MIN_STORY_SHARE * city_story_count

    def with_headline(self, headline: Headline, max_headline_count: int) -> "Topic":
        if is_event_end(headline.title):
            return self.copy_with(ended=max(self.ended, headline.at))
        if not headline.is_report:
            return self
        best = (
            heapq.nlargest(max_headline_count, [*self.best, headline], Headline.get_sort_key)
            if headline.is_quotable
            else self.best
        )
        return self.copy_with(stories=self.stories + 1, best=best, latest=max(self.latest, headline.at))


class DailyCounts(Model):
    model_config = stored_names.build_config(stored_names.DAILY_COUNTS)

    stories: int = 0
    cities: dict[str, int] = {}
    """Story counts by location key: a city's id, or `Headline.location_key` for a region or a country."""
    coordinates: dict[str, Coordinates] = {}
    """Of the most-covered location keys."""
    leads: dict[str, Headline] = {}
    """A representative headline for each of the most-covered cities."""
    world: dict[TopicKind, Topic] = {}
    local: dict[str, dict[TopicKind, Topic]] = {}
    sampled_headlines: list[Headline] = []
    """A uniform sample of the day's headlines."""

    def count_stories(self, location_keys: Iterable[str]) -> int:
        return sum(self.cities.get(key, 0) for key in location_keys)

    def with_headlines(
        self, headlines: Sequence[Headline], city_coordinates: Mapping[str, Coordinates] | None = None
    ) -> "DailyCounts":
        """`city_coordinates` locates the `places` of `headlines`."""
        cities = Counter(self.cities)
        cities.update(key for headline in headlines for key in headline.list_location_keys())
        quotable = [headline for headline in headlines if headline.is_quotable]
        events = [headline for headline in headlines if headline.topic_kind != "none"]
        world = dict(self.world)
        for event in events:
            world[event.topic_kind] = world.get(event.topic_kind, Topic()).with_headline(event, HEADLINES_PER_KIND)
        local = _merge_local_topics(self.local, events, cities)
        coordinates = {**self.coordinates, **(city_coordinates or {})} | {
            event.location_key: (event.location.lat, event.location.lon)
            for event in events
            if event.location and event.location_key
        }
        located_keys = heapq.nlargest(MAX_COORDINATES_COUNT, coordinates, lambda key: (key in local, cities[key]))
        return self.copy_with(
            stories=self.stories + len(headlines),
            cities=dict(cities.most_common(MAX_CITY_COUNT)),
            coordinates={key: (round(coordinates[key][0], 2), round(coordinates[key][1], 2)) for key in located_keys},
            leads=_select_leads(self.leads, quotable, cities),
            world=world,
            local=local,
            sampled_headlines=_sample_headlines([*self.sampled_headlines, *quotable]),
        )


CountsByDay = Mapping[date, DailyCounts]


def list_days_before(day: date, count: int) -> list[date]:
    """The `count` days before `day`, latest first."""
    return [day - timedelta(days=offset) for offset in range(1, count + 1)]


def _select_leads(
    existing: Mapping[str, Headline], headlines: Iterable[Headline], cities: Counter[str]
) -> dict[str, Headline]:
    leads = dict(existing)
    for headline in headlines:
        for place in headline.list_location_keys():
            leads[place] = max(leads.get(place, headline), headline, key=_get_lead_priority)
    return {place: leads[place] for place in heapq.nlargest(MAX_LEAD_COUNT, leads, cities.__getitem__)}


def _get_lead_priority(headline: Headline) -> tuple[bool, bool, int, int]:
    """Prefers an event, then a headline without victims, then fewer cities, then the latest story."""
    return headline.is_report, headline.is_victim_free, -len(headline.places), headline.at


def _merge_local_topics(
    existing: Mapping[str, Mapping[TopicKind, Topic]], events: Iterable[Headline], cities: Counter[str]
) -> dict[str, dict[TopicKind, Topic]]:
    topics = {(place, kind): topic for place, kinds in existing.items() for kind, topic in kinds.items()}
    for event in events:
        # The reader locates only some stories of an event's end, so those apply to each city that they name.
        for place in event.list_location_keys() if is_event_end(event.title) else filter(None, [event.location_key]):
            topic = topics.get((place, event.topic_kind), Topic())
            topics[place, event.topic_kind] = topic.with_headline(event, max_headline_count=1)

    def get_priority(key: tuple[str, TopicKind]) -> tuple[bool, int]:
        """Prefers the most-covered cities, since those are the ones on boards."""
        return topics[key].is_significant(cities[key[0]]), topics[key].stories * cities[key[0]]

    top_keys = heapq.nlargest(MAX_LOCAL_TOPIC_COUNT, topics, get_priority)
    local: dict[str, dict[TopicKind, Topic]] = {}
    for rank, (place, kind) in enumerate(top_keys):
        topic = topics[place, kind]
        is_unchanged = rank < MAX_LOCAL_HEADLINE_COUNT or not topic.best
        local.setdefault(place, {})[kind] = topic if is_unchanged else topic.copy_with(best=[])
    return local


def _sample_headlines(headlines: Iterable[Headline]) -> list[Headline]:
    """Takes the lowest fingerprints, so the sample does not depend on the order of `headlines`."""
    shuffled = sorted(headlines, key=lambda headline: compute_title_fingerprint(headline.title))
    located = [headline for headline in shuffled if headline.places]
    routine = (headline for headline in shuffled if not headline.places and headline.is_routine)
    return [*located[:MAX_LOCATED_SAMPLE_COUNT], *islice(routine, MAX_UNLOCATED_SAMPLE_COUNT)]
