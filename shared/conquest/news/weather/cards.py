"""Selects the day's three cards."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from statistics import fmean
from typing import NamedTuple

from conquest.engine.news_inputs import Card, Weather
from conquest.news.daily_counts import DailyCounts, Topic
from conquest.news.headline import HIGH_CONFIDENCE, Headline
from conquest.news.headline_filter import is_commentary, is_political, is_roundup
from conquest.news.story import TopicKind

CARDS_PER_DAY = 3

# Card names are neutral descriptions, because they appear beside real events.
CARDS: dict[TopicKind, Card] = {
    "cyber": Card(name="Networks under attack", effect="cyber"),
    "assassination": Card(name="Political violence", effect="assassination"),
    "truce": Card(name="Efforts for peace", effect="diplomacy"),
    "fighting": Card(name="Armed conflict", effect="attack", value=1),
    "fortification": Card(name="Defenses reinforced", effect="defense", value=1),
    "storm": Card(name="Severe weather", effect="defense", value=1),
    "unrest": Card(name="People in the streets", effect="money", value=0.9),
    "quake": Card(name="Earthquake relief", effect="money", value=0.75),
    "wildfire": Card(name="Wildfire emergency", effect="energy", value=0.75),
    "markets_up": Card(name="Markets rise", effect="money", value=1.25),
    "markets_down": Card(name="Markets fall", effect="money", value=0.75),
    "energy": Card(name="Energy under strain", effect="energy", value=0.75),
    "cheaper_fuel": Card(name="Energy pressure eases", effect="energy", value=1.25),
    "deal": Card(name="Trade and investment", effect="money", value=1.25),
    "harvest": Card(name="A good harvest", effect="money", value=1.3),
    "discovery": Card(name="A discovery", effect="energy", value=1.3),
    "festival": Card(name="A festival", effect="money", value=1.15),
}
FALLBACK_CARDS = (
    Card(name="Life goes on", effect="money", value=1.1),
    Card(name="Life goes on", effect="energy", value=1.1),
    Card(name="Life goes on", effect="defense", value=1),
)
"""Paired with routine headlines, and dealt when the events give too few cards that are certain and new."""
FALLBACK_SCORE = 0.1
NAME_STEM = re.compile(r"\b[A-Z][a-z]{3}")
"""The start of a capitalized word, so that Iran matches Iranian."""
BREAKOUT_VALUES = {0.75: 0.5, 1.25: 1.5}
"""The stronger value of a market or energy card whose trend reaches BREAKOUT_TREND."""
BREAKOUT_KINDS: set[TopicKind] = {"markets_up", "markets_down", "energy", "cheaper_fuel"}
BREAKOUT_TREND = 2.5

PRIORITY_KINDS: set[TopicKind] = {"cyber", "assassination"}
"""The rules give these cards on the day that such a story runs, so they rank first and never use older news."""
PRIORITY_FACTOR = 6
LOW_CONFIDENCE_FACTOR = 0.02
"""Multiplies the score of a headline whose certainty is below HIGH_CONFIDENCE."""
PREVIOUS_DAY_FACTOR = 0.2
"""Multiplies the score of a story from the day before, which still outranks repeating yesterday's card."""
REPEAT_FACTORS = (0.02, 0.4, 0.8)
"""Multiply the score of a card that was dealt one, two and three days ago."""
BALANCE_FACTOR = 2.0
"""Multiplies a gain's score, and divides a cut's, once for each cut in excess of the past week's gains."""
YIELD_EFFECTS = ("money", "energy")
OPPOSED_EFFECTS = {"attack", "defense"}


class Candidate(NamedTuple):
    card: Card
    score: float


def select_cards(
    latest: DailyCounts, day_before: DailyCounts, past_counts: Sequence[DailyCounts], past_weather: Sequence[Weather]
) -> list[Card]:
    """Returns cards that neither share an effect nor cancel. `past_counts` and `past_weather` are latest first."""
    dealt = {(card.headline, card.url) for weather in past_weather[: len(REPEAT_FACTORS)] for card in weather.cards}
    candidates = [
        *_iter_event_candidates(latest, past_counts, dealt),
        *(
            Candidate(card, score * PREVIOUS_DAY_FACTOR)
            for card, score in _iter_event_candidates(day_before, past_counts, dealt)
            if card.kind not in PRIORITY_KINDS
        ),
        *_iter_fallback_candidates(latest),
    ]
    hand: list[Card] = []
    while candidates and len(hand) < CARDS_PER_DAY:
        hand.append(max(candidates, key=lambda candidate: _adjust_score(candidate, hand, past_weather)).card)
        candidates = [candidate for candidate in candidates if not _are_in_conflict(candidate.card, hand[-1])]
    return hand


def _iter_event_candidates(
    latest: DailyCounts, past_counts: Sequence[DailyCounts], dealt: set[tuple[str | None, str | None]]
) -> Iterator[Candidate]:
    for kind in CARDS:
        topic = latest.world.get(kind, Topic())
        past_story_counts = [day_counts.world.get(kind, Topic()).stories for day_counts in past_counts]
        trend = (topic.stories + 2) / (fmean(past_story_counts or [topic.stories]) + 2)
        for headline in topic.best:
            card = _build_card(headline, trend)
            if headline.is_report and (card.headline, card.url) not in dealt:
                score = trend * topic.stories**0.2 * (PRIORITY_FACTOR if kind in PRIORITY_KINDS else 1)
                yield Candidate(card, score * (1 if headline.certainty >= HIGH_CONFIDENCE else LOW_CONFIDENCE_FACTOR))
                break


def _iter_fallback_candidates(latest: DailyCounts) -> Iterator[Candidate]:
    """Skips a story that shares a name with the day's events, since it can be about them in harmless words."""
    topics = [*latest.world.values(), *(topic for topics in latest.local.values() for topic in topics.values())]
    event_names = {name for topic in topics for headline in topic.best for name in NAME_STEM.findall(headline.title)}
    routine_headlines = (
        headline
        for headline in sorted(latest.sampled_headlines, key=lambda headline: bool(headline.places))
        if headline.topic_kind == "none"
        and headline.confidence >= HIGH_CONFIDENCE
        and headline.is_routine
        and not is_commentary(headline.title)
        and not is_political(headline.title)
        and not is_roundup(headline.title)
        and event_names.isdisjoint(NAME_STEM.findall(headline.title))
    )
    for headline, card in product(islice(routine_headlines, CARDS_PER_DAY), FALLBACK_CARDS):
        yield Candidate(card.copy_with(**headline.get_citation()), FALLBACK_SCORE)


def _adjust_score(candidate: Candidate, hand: Sequence[Card], past_weather: Sequence[Weather]) -> float:
    """Penalizes repeats, and favors gains over cuts while the recent yield cards have more cuts."""
    card, score = candidate
    for repeat_factor, weather in zip(REPEAT_FACTORS, past_weather, strict=False):
        score *= repeat_factor ** max((_calculate_similarity(card, past) for past in weather.cards), default=0)
    if card.effect in YIELD_EFFECTS:
        recent_cards = [*hand, *(past for weather in past_weather for past in weather.cards)]
        excess_cut_count = sum(-1 if past.is_gain else 1 for past in recent_cards if past.effect in YIELD_EFFECTS)
        score *= BALANCE_FACTOR ** (max(0, excess_cut_count) * (1 if card.is_gain else -1))
    return score


def _calculate_similarity(card: Card, past: Card) -> float:
    """Different cards with the same effect count as a partial repeat; a full one would exclude a kind."""
    if (card.effect, card.is_gain) != (past.effect, past.is_gain):
        return 0
    return 1 if card.name == past.name else 0.75


def _are_in_conflict(card: Card, other: Card) -> bool:
    is_same_story = (card.headline, card.url) == (other.headline, other.url)
    return is_same_story or card.effect == other.effect or {card.effect, other.effect} == OPPOSED_EFFECTS


def _build_card(headline: Headline, trend: float) -> Card:
    card = CARDS[headline.topic_kind]
    is_breakout = headline.topic_kind in BREAKOUT_KINDS and trend >= BREAKOUT_TREND
    return card.copy_with(**headline.get_citation(), value=BREAKOUT_VALUES[card.amount] if is_breakout else card.value)
