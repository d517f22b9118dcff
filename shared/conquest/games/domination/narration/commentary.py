"""Marco's Domination commentary: regions won and broken, series of conquests, and last-round notices."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf

from conquest.engine.narration.commentary_protocol import Commentator
from conquest.engine.narration.common import filter_by_type
from conquest.engine.narration.stories import Story
from conquest.engine.narration.text import TemplateSelector, Text, format_text
from conquest.games.domination.definitions.geography import NAMES
from conquest.games.domination.events import Event, StateAttacked
from conquest.games.domination.game import GAME
from conquest.games.domination.narration.templates import format_region_name
from conquest.games.domination.state import GameState

MIN_LONG_MARCH_STATES = 3
WARNING_ROUNDS = 3

REGION_WON = (
    "{general} has all of {region}, and is measuring for curtains.",
    "{general} completes {region}. The neighbours have noticed.",
    "{region} now answers to {general}, and to nobody else until next turn.",
)
REGION_BROKEN = (
    "{general} lets a draught into {region} by way of {state}.",
    "{general} takes {state}, mostly to spoil {region}.",
    "So much for {region}: {general} is in {state}.",
)
LONG_MARCH = (
    "{general} tours {n:state} and keeps them.",
    "{general} collects {n:state}, and postcards from each.",
    "{n:state} for {general}, whose boots will need mending.",
)
SHORT_MARCH = ("{general} helps out in {state}, uninvited.", "{state} has a new governor, and it is {general}.")


class DominationCommentator(Commentator[GameState, Event]):
    state_codec = GAME.state_codec
    events_codec = GAME.events_codec

    def find_stories(
        self, events: list[Event], generals: Sequence[Text], province_names: Mapping[str, str]
    ) -> list[Story]:
        conquests = [battle for battle in filter_by_type(StateAttacked, events) if battle.garrison]
        if not conquests:
            return []
        seat, count = Counter(battle.seat for battle in conquests).most_common(1)[0]
        last = NAMES[[battle.target for battle in conquests if battle.seat == seat][-1]]
        variants = LONG_MARCH if count >= MIN_LONG_MARCH_STATES else SHORT_MARCH
        march = Story.from_sentence(variants, {"general": generals[seat], "n": count, "state": last}, weight=inf)
        # Keep only the last change to each region, because it supersedes the earlier ones.
        regions = {name: battle for battle in conquests if (name := battle.region_won or battle.region_broken)}
        return [march] + [
            Story.from_sentence(
                REGION_WON if battle.region_won else REGION_BROKEN,
                {"general": generals[battle.seat], "region": format_region_name(name), "state": NAMES[battle.target]},
                weight=index,
            )
            for index, (name, battle) in enumerate(regions.items())
        ]

    def get_notices(self, game_state: GameState, selector: TemplateSelector) -> list[Text]:
        rounds_left = game_state.last_round - game_state.round + 1
        if game_state.stage == "over" or rounds_left not in (1, WARNING_ROUNDS):
            return []
        return [format_text("{n:#round} to go. After that I count states, and then battalions.", n=rounds_left)]


COMMENTATOR = DominationCommentator()
