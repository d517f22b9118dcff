"""Marco's Realms commentary: the phase's top stories, and notices of a new year and the last phase."""

from collections.abc import Mapping, Sequence

from conquest.engine.narration.commentary_protocol import Commentator
from conquest.engine.narration.stories import Story
from conquest.engine.narration.text import TemplateSelector, Text
from conquest.games.realms.definitions.seasons import SEASONS, get_season, get_year
from conquest.games.realms.events import Event
from conquest.games.realms.game import GAME
from conquest.games.realms.narration import templates
from conquest.games.realms.narration.stories import build_stories
from conquest.games.realms.narration.turn_data import build_turn_data
from conquest.games.realms.state import GameState

NEW_YEAR = (
    "Year {year:#} opens, and every Realm gains a Defining Moment. Most will spend it on a wall.",
    "It is Summer again: year {year:#}, and one more Defining Moment each. Try to deserve it.",
)
LAST_PHASE = (
    "This is the last phase. Beans do not score, so I would read those scrolls now.",
    "This is the last phase. Whatever you were saving it for, this is it.",
)


class RealmsCommentator(Commentator[GameState, Event]):
    state_codec = GAME.state_codec
    events_codec = GAME.events_codec

    def find_stories(
        self, events: list[Event], generals: Sequence[Text], province_names: Mapping[str, str]
    ) -> list[Story]:
        # Eliminations are excluded because Marco announces them separately.
        return [
            story for story in build_stories(build_turn_data(events, generals)) if story.topic is not templates.FALLEN
        ]

    def get_notices(self, game_state: GameState, selector: TemplateSelector) -> list[Text]:
        if game_state.phase == game_state.last_phase:
            return [selector.render_sentence(LAST_PHASE)]
        new_year = get_season(game_state.phase) == SEASONS[0]
        return [selector.render_sentence(NEW_YEAR, year=get_year(game_state.phase))] if new_year else []


COMMENTATOR = RealmsCommentator()
