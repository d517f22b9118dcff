"""Stories and their selection, shared by every game's dispatches, review and highlights."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self, TypeVar

from conquest.engine.narration.text import TemplateSelector, TemplateValue, Text, join_text, to_plain_text

Variants = Sequence[str]
"""Alternative templates for one sentence or headline, of which a `TemplateSelector` chooses one."""
TemplateValues = dict[str, TemplateValue]
"""The values of a template's fields."""


@dataclass(frozen=True)
class Topic:
    """The templates and the base weight of one kind of story."""

    headlines: Variants
    sentences: Variants
    weight: float = 0


@dataclass(frozen=True)
class Story:
    """Rendering advances the `TemplateSelector`, so only the stories that are printed are rendered."""

    weight: float
    """The story with the highest weight is the lead, and supplies the headline."""
    headlines: Variants
    sentences: Sequence[Variants]
    facts: TemplateValues
    place: str | None = None
    topic: Topic | None = field(default=None, kw_only=True)
    asides: Sequence[tuple[Variants, TemplateValues]] = field(default=(), kw_only=True)
    """Further sentences, each with its own facts."""

    @classmethod
    def from_topic(cls, topic: Topic, facts: TemplateValues, place: str | None = None, bonus: float = 0) -> Self:
        """`bonus` is added to `topic.weight`."""
        return cls(topic.weight + bonus, topic.headlines, [topic.sentences], facts, place, topic=topic)

    @classmethod
    def from_sentence(cls, variants: Variants, facts: TemplateValues, weight: float = 0) -> Self:
        """A story of one sentence, with no headline."""
        return cls(weight, (), [variants], facts)

    def render_headline(self, selector: TemplateSelector) -> str:
        return to_plain_text(selector.render_sentence(self.headlines, **self.facts))

    def render_text(self, selector: TemplateSelector) -> Text:
        sentences = [*((variants, self.facts) for variants in self.sentences), *self.asides]
        return join_text([selector.render_sentence(variants, **facts) for variants, facts in sentences])


class Weighted(Protocol):
    @property
    def weight(self) -> float: ...


Item = TypeVar("Item")
WeightedItem = TypeVar("WeightedItem", bound=Weighted)


def rank_by_weight(items: Iterable[WeightedItem]) -> list[WeightedItem]:
    """Highest weight first. Ties keep their order."""
    return sorted(items, key=lambda item: -item.weight)


def get_lead(items: Iterable[WeightedItem]) -> WeightedItem:
    """The first item with the highest weight."""
    return max(items, key=lambda item: item.weight)


def select_by_weight(items: Sequence[WeightedItem], max_count: int | None) -> list[WeightedItem]:
    """The `max_count` items with the highest weights, in their original order. None selects all."""
    indexes = sorted(range(len(items)), key=lambda index: -items[index].weight)[:max_count]
    return [items[index] for index in sorted(indexes)]


def limit_per_group(items: Iterable[Item], max_count: int, get_group: Callable[[Item], Hashable]) -> list[Item]:
    """The first `max_count` items of each group, in their original order."""
    selected, counts = [], Counter[Hashable]()
    for item in items:
        counts[get_group(item)] += 1
        if counts[get_group(item)] <= max_count:
            selected.append(item)
    return selected


def find_first_place(stories: Iterable[Story]) -> str | None:
    """The `place` of the first story that has one, for the dateline."""
    return next((story.place for story in stories if story.place), None)
