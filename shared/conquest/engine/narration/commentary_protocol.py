"""The interface for Marco's chat commentary on a game. It reads stored steps and uses only public information."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic

from pydantic import JsonValue

from conquest.engine.narration.common import read_events
from conquest.engine.narration.stories import Story, select_by_weight
from conquest.engine.narration.text import TemplateSelector, Text
from conquest.engine.protocol import Event, JsonCodec, State


class Commentator(ABC, Generic[State, Event]):
    state_codec: JsonCodec[State]
    events_codec: JsonCodec[list[Event]]
    max_highlight_count: int | None = 3
    """None for no limit."""

    @abstractmethod
    def find_stories(
        self, events: list[Event], generals: Sequence[Text], province_names: Mapping[str, str]
    ) -> Iterable[Story]:
        """Returns the candidates for a turn's highlights, in output order."""

    @abstractmethod
    def get_notices(self, game_state: State, selector: TemplateSelector) -> list[Text]:
        """Returns announcements about the turn that `state` opens, one per chat line."""

    def summarize_omitted(self, stories: list[Story]) -> list[Text]:
        """Closing sentences for the `stories` beyond `max_highlight_count`."""
        return []

    def build_highlights(
        self,
        events: Sequence[JsonValue],
        generals: Sequence[Text],
        province_names: Mapping[str, str],
        selector: TemplateSelector,
    ) -> list[Text]:
        """Summarizes a turn from the `events` of each of its steps. The caller adds standings and eliminations."""
        stories = list(self.find_stories(read_events(self.events_codec, events), generals, province_names))
        selected = select_by_weight(stories, self.max_highlight_count)
        omitted = [story for story in stories if all(story is not other for other in selected)]
        return [*(story.render_text(selector) for story in selected), *self.summarize_omitted(omitted)]

    def build_notices(self, state: JsonValue, selector: TemplateSelector) -> list[Text]:
        return self.get_notices(self.state_codec.load(state), selector)
