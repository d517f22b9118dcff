"""The event model's classes: the event kinds and the kinds of good news."""

from typing import cast, get_args

from conquest.engine.news_inputs import EventKind
from conquest.news.story import GoodNewsKind, TopicKind

KINDS: tuple[EventKind, ...] = get_args(EventKind)
GOOD_NEWS_KINDS: tuple[GoodNewsKind, ...] = get_args(GoodNewsKind)
TOPICS: tuple[TopicKind, ...] = (*KINDS, *GOOD_NEWS_KINDS)


def get_event_kind(topic: TopicKind) -> EventKind:
    """Good news has the kind `none`, except that cheaper fuel is an `energy` story."""
    if topic == "cheaper_fuel":
        return "energy"
    return "none" if topic in GOOD_NEWS_KINDS else cast(EventKind, topic)


def get_good_news_kind(topic: TopicKind) -> GoodNewsKind | None:
    return topic if topic in GOOD_NEWS_KINDS else None


_EVENT_CONCEPT_LISTS: dict[TopicKind, str] = {
    "wildfire": "WILDFIRE FIRES FIRE",
    "storm": "CYCLONE STORM FLOOD WEATHER",
    "quake": "QUAKE",
    "unrest": "PROTEST RIOT VIOLENCE GATHER COMBAT POLICE",
    "fortification": "DEPLOY MOVE FORCES HARDWARE",
    "fighting": "AIRSTRIKE MUNITION STRIKE ATTACK HIT INTERCEPT COMBAT CAPTURE BLAST CASUALTY",
    "truce": "TRUCE TALKS AGREE",
    "cyber": "CYBER HACK BREACH ESCAPE",
    "assassination": "ASSASSINATION SHOOTING CASUALTY BLAST",
    "markets_up": "MARKET SHARES",
    "markets_down": "MARKET SHARES",
    "energy": "FUEL OUTAGE",
    "cheaper_fuel": "FUEL",
    "deal": "AGREE GROWTH TRADE_DEAL",
    "harvest": "CROP",
    "discovery": "FIND",
    "festival": "CELEBRATION",
}
EVENT_CONCEPTS = {topic: frozenset(concepts.split()) for topic, concepts in _EVENT_CONCEPT_LISTS.items()}
"""The concepts of `concepts.toml` that state each topic's event. A report must contain one."""
