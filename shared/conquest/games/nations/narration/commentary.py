"""Marco's commentary for Nations: a round's major events, and upcoming phase changes."""

from collections.abc import Mapping, Sequence

from conquest.engine.narration.commentary_protocol import Commentator
from conquest.engine.narration.stories import Story, limit_per_group
from conquest.engine.narration.text import TemplateSelector, Text, format_text
from conquest.games.nations.definitions.map_data import load_map_data
from conquest.games.nations.events import EVENTS_CODEC, Event
from conquest.games.nations.narration.event_text import EventFormatter
from conquest.games.nations.narration.templates import STORIES
from conquest.games.nations.narration.turn_data import select_notable_events
from conquest.games.nations.rules import invasion
from conquest.games.nations.state import STATE_CODEC, GameState


class NationsCommentator(Commentator[GameState, Event]):
    state_codec = STATE_CODEC
    events_codec = EVENTS_CODEC

    def find_stories(
        self, events: list[Event], generals: Sequence[Text], province_names: Mapping[str, str]
    ) -> list[Story]:
        map_names = {event.detail for event in events if event.kind == "round_ended"}
        formatter = EventFormatter(load_map_data("middle-sea" if "middle-sea" in map_names else "world"), generals)
        runs = limit_per_group(select_notable_events(events, set()) if map_names else [], 1, lambda run: run[0].kind)
        return [Story.from_topic(STORIES[run[0].kind], formatter.get_template_values(run)) for run in runs]

    def get_notices(self, game_state: GameState, selector: TemplateSelector) -> list[Text]:
        if game_state.invasion and game_state.round == invasion.get_second_wave_round(game_state.invasion):
            return [format_text("More lights in the sky. The second wave arrives as this round ends.")]
        if game_state.phase == 1 and game_state.scenario.has_space and game_state.round + 1 == game_state.moon_opens:
            return [format_text("The Moon opens next round. A spaceport is dear, so I would start saving.")]
        if game_state.round == invasion.get_last_round(game_state):
            return [format_text("This is the last round. Savings score nothing.")]
        return []


COMMENTATOR = NationsCommentator()
