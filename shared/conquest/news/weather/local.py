"""Selects local events: at most one per province per day, from the news located in it."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from conquest.engine.news_inputs import LocalEvent, Weather
from conquest.news.daily_counts import MIN_STORY_SHARE, Coordinates, DailyCounts, Topic
from conquest.news.headline import HIGH_CONFIDENCE, Headline
from conquest.news.story import TopicKind
from conquest.news.weather.provinces import BoardCities, ProvinceLocator, build_single_city_groups

EVENTS: dict[TopicKind, LocalEvent] = {
    "quake": LocalEvent(province="", name="Earthquake damage", effect="money", value=0.5),
    "wildfire": LocalEvent(province="", name="Wildfire", effect="energy", value=0.5),
    "storm": LocalEvent(province="", name="Storm or flood damage", effect="lose_asset"),
    "unrest": LocalEvent(province="", name="Protests and unrest", effect="lose_soldier"),
    "fighting": LocalEvent(province="", name="Conflict disrupts daily life", effect="money", value=0.75),
    "cyber": LocalEvent(province="", name="Communications disrupted", effect="attack", value=-1),
    "energy": LocalEvent(province="", name="Energy in short supply", effect="energy", value=0.75),
    "markets_down": LocalEvent(province="", name="Local markets fall", effect="money", value=0.75),
    "fortification": LocalEvent(province="", name="Defenses reinforced", effect="defense", value=1),
    "truce": LocalEvent(province="", name="Peace efforts", effect="money", value=1.25),
    "markets_up": LocalEvent(province="", name="Local markets rise", effect="money", value=1.25),
    "deal": LocalEvent(province="", name="Trade and investment", effect="money", value=1.25),
    "harvest": LocalEvent(province="", name="A good harvest", effect="money", value=1.5),
    "discovery": LocalEvent(province="", name="A discovery", effect="energy", value=1.5),
    "festival": LocalEvent(province="", name="A festival", effect="money", value=1.25),
    "cheaper_fuel": LocalEvent(province="", name="Cheaper energy", effect="energy", value=1.25),
}
KINDS_ENDED_BY_TRUCE: set[TopicKind] = {"fighting", "unrest"}
WIDE_AREA_KINDS: set[TopicKind] = {
    "quake", "storm", "wildfire", "energy", "cheaper_fuel", "markets_up", "markets_down", "deal", "harvest",
}  # fmt: skip
"""Disasters and economic news cover a wide area, so they strike the center of a country that has several provinces."""

MAX_EVENT_DISTANCE_KM = 1400
"""A more distant event would look misplaced beside the name of the province's city."""
MAX_CONSECUTIVE_DAYS = 2
MAX_DAYS_PER_WEEK = 4


class LocatedEvent(NamedTuple):
    event: LocalEvent
    coordinates: Coordinates | None


def select_local_events(
    latest: DailyCounts, past_weather: Sequence[Weather], boards: Sequence[BoardCities]
) -> list[LocatedEvent]:
    """`past_weather` is ordered latest first. A province takes its event from the first of `boards` that gives one."""
    harmed = [{event.province for event in weather.local if not event.is_gain} for weather in past_weather[:6]]
    latest = latest.copy_with(local=_drop_superseded_topics(latest.local))
    keys = sorted({*latest.cities, *latest.local})
    groupings = [
        (
            ProvinceLocator(cities, MAX_EVENT_DISTANCE_KM).group_locations(keys, latest.coordinates),
            _find_divided_countries(cities),
        )
        for cities in boards
    ]
    events: dict[str, LocatedEvent] = {}
    for extents, divided_countries in (*groupings, (build_single_city_groups(latest.local), set())):
        for province, extent in extents.items():
            is_exempt = _is_at_harm_limit([province in day for day in harmed])
            if province not in events and (
                headline := _select_headline(latest, extent, divided_countries, is_exempt=is_exempt)
            ):
                event = EVENTS[headline.topic_kind].copy_with(**headline.get_citation(), province=province)
                events[province] = LocatedEvent(event, latest.coordinates.get(headline.location_key or ""))
    return [events[province] for province in sorted(events)]


def _drop_superseded_topics(local: Mapping[str, Mapping[TopicKind, Topic]]) -> dict[str, dict[TopicKind, Topic]]:
    """Drops an event located only by its country if a certain report gives a region or city there for that kind."""
    located = [
        (key, kind, topic, location)
        for key, topics in local.items()
        for kind, topic in topics.items()
        if topic.best and (location := topic.best[0].location)
    ]
    precise = {
        (kind, location.country)
        for _, kind, topic, location in located
        if location.level != "country" and _is_topic_confirmed(topic, ())
    }
    superseded = {
        (key, kind)
        for key, kind, _, location in located
        if location.level == "country" and (kind, location.country) in precise
    }
    return {
        key: {kind: topic for kind, topic in topics.items() if (key, kind) not in superseded}
        for key, topics in local.items()
    }


def _find_divided_countries(cities: BoardCities) -> set[str]:
    """The countries that have more than one province."""
    return {country for country, count in Counter(city.country for city in cities.values()).items() if count > 1}


def _is_topic_confirmed(topic: Topic, divided_countries: Container[str]) -> bool:
    """Requires a confident or a second report, at a location that is in only one province."""
    headline, location = topic.best[0], topic.best[0].location
    is_divided = location is not None and location.level == "country" and location.country in divided_countries
    if is_divided and headline.topic_kind not in WIDE_AREA_KINDS:
        return False
    return headline.certainty >= HIGH_CONFIDENCE or topic.stories > 1


def _select_headline(
    latest: DailyCounts, extent: Sequence[str], divided_countries: Container[str], *, is_exempt: bool
) -> Headline | None:
    """The best headline of the most-reported kind of event at the locations `extent`."""
    topics_by_kind: defaultdict[TopicKind, list[Topic]] = defaultdict(list)
    for key in extent:
        for kind, topic in _iter_current_topics(latest.local.get(key, {})):
            if (EVENTS[kind].is_gain or not is_exempt) and _is_topic_confirmed(topic, divided_countries):
                topics_by_kind[kind].append(topic)
    story_counts = {
        kind: sum(topic.stories for topic in topics_by_kind[kind]) for kind in EVENTS if kind in topics_by_kind
    }
    if not story_counts or max(story_counts.values()) < MIN_STORY_SHARE * latest.count_stories(extent):
        return None
    topics = topics_by_kind[max(story_counts, key=story_counts.__getitem__)]
    return max(topics, key=lambda topic: (topic.stories, topic.best[0].get_sort_key())).best[0]


def _is_at_harm_limit(harmed: Sequence[bool]) -> bool:
    return sum(harmed[:MAX_CONSECUTIVE_DAYS]) == MAX_CONSECUTIVE_DAYS or sum(harmed) >= MAX_DAYS_PER_WEEK


def _iter_current_topics(topics: Mapping[TopicKind, Topic]) -> Iterator[tuple[TopicKind, Topic]]:
    """The events of one location that no later story has ended."""
    for kind, topic in topics.items():
        truce_at = topics.get("truce", Topic()).latest if kind in KINDS_ENDED_BY_TRUCE else 0
        if kind in EVENTS and topic.best and topic.best[0].is_report and topic.latest > max(topic.ended, truce_at):
            yield kind, topic
