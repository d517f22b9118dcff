"""Lays out a turn's stories as a dispatch: the lead, the full stories and the one-clause briefs."""

from collections.abc import Sequence

from conquest.engine.narration.stories import Variants, rank_by_weight
from conquest.engine.narration.text import TemplateSelector, TemplateValue, Text, format_text, join_text, join_with_and
from conquest.games.conquest.events import Assaulted, MissileStruck
from conquest.games.conquest.narration import agent_stories, battle_stories, economy_stories, standings_stories
from conquest.games.conquest.narration.story import Section, TurnStory
from conquest.games.conquest.narration.templates.economy import BEHIND_THE_LINES, QUIET_FRONT
from conquest.games.conquest.narration.turn_data import TurnData

MAX_FULL_STORIES: dict[Section, int] = {
    "outcome": 9,
    "battles": 2,
    "diplomacy": 2,
    "covert": 2,
    "economy": 2,
    "standings": 3,
}
"""The number of stories per section that are rendered in full, excluding the lead."""
PARAGRAPH_SECTIONS: tuple[tuple[Section, ...], ...] = (
    ("battles",),
    ("diplomacy", "covert"),
    ("economy",),
    ("standings",),
)
MIN_NOTABLE_WEIGHT = 11
"""Spending below this weight is rendered as a brief, and is omitted in a busy turn."""
MIN_BUSY_TURN_BATTLES = 5
MIN_PARAGRAPH_LENGTH = 120
ELSEWHERE = (
    "Elsewhere, {briefs}.",
    "In other business, {briefs}.",
    "Also in the night, {briefs}.",
    "For the record, {briefs}.",
    "Meanwhile {briefs}.",
    "Further afield, {briefs}.",
    "Late reports add that {briefs}.",
)


def collect_stories(turn_data: TurnData) -> list[TurnStory]:
    """Returns the turn's stories, highest weight first."""
    battles = battle_stories.find_battle_stories(turn_data)
    stories = [
        *standings_stories.find_outcome_stories(turn_data, battles),
        *battles,
        *agent_stories.find_diplomacy_stories(turn_data),
        *agent_stories.find_covert_stories(turn_data),
    ]
    stories += economy_stories.find_economy_stories(turn_data)
    standings = [] if turn_data.current.step.precedes_ending else [standings_stories.create_standings_story(turn_data)]
    stories = [
        *(stories or [economy_stories.create_quiet_turn_story(turn_data)]),
        *standings,
        *standings_stories.find_next_turn_stories(turn_data),
    ]
    return rank_by_weight(stories)


def create_selector(turn_data: TurnData) -> TemplateSelector:
    return TemplateSelector(turn_data.narration.war_id, turn_data.turn)


def render_headline(turn_data: TurnData, stories: Sequence[TurnStory]) -> str:
    return stories[0].render_headline(create_selector(turn_data))


def select_opening_stories(stories: Sequence[TurnStory]) -> list[TurnStory]:
    """Returns the lead, any other victory, elimination or resignation, and the battle that explains them."""
    lead = stories[0]
    opening = [lead, *(story for story in stories[1:] if story.section == "outcome")]
    if lead.section == "standings":
        battles = [story for story in stories if story.section == "battles" and story.facts["who"] == lead.facts["who"]]
        opening += battles[:1]
    substories = [substory for story in opening for substory in story.substories]
    return opening + substories[:1]


def render_paragraphs(turn_data: TurnData, stories: Sequence[TurnStory], selector: TemplateSelector) -> list[Text]:
    opening = select_opening_stories(stories)
    first = [story.render_text(selector) for story in opening]
    if (
        not turn_data.filter_events(Assaulted)
        and not turn_data.filter_events(MissileStruck)
        and opening[0].section != "outcome"
    ):
        first.insert(0, selector.render_sentence(QUIET_FRONT))
    rest = [story for story in stories if not any(story is included for included in (*opening, *opening[0].substories))]
    if sum(story.section == "battles" for story in stories) >= MIN_BUSY_TURN_BATTLES or turn_data.current.step.ends_war:
        rest = [story for story in rest if story.section != "economy" or story.weight >= MIN_NOTABLE_WEIGHT]
    paragraphs = [join_text(first)]
    for sections in PARAGRAPH_SECTIONS:
        text = join_text(
            [
                _render_section(section, [story for story in rest if story.section == section], selector)
                for section in sections
            ]
        )
        if (
            text
            and len(paragraphs) > 1
            and _measure_length(paragraphs[-1]) < MIN_PARAGRAPH_LENGTH
            and sections != ("standings",)
        ):
            paragraphs[-1] = join_text([paragraphs[-1], text])
        elif text:
            paragraphs.append(text)
    return paragraphs


def _render_section(section: Section, stories: Sequence[TurnStory], selector: TemplateSelector) -> Text:
    if section == "economy":
        notable = [story for story in stories if story.weight >= MIN_NOTABLE_WEIGHT][: MAX_FULL_STORIES[section]]
        routine = stories[len(notable) :][: MAX_FULL_STORIES[section] - len(notable)]
        return join_text(
            [*(story.render_text(selector) for story in notable), _render_briefs(routine, BEHIND_THE_LINES, selector)]
        )
    texts = [story.render_text(selector) for story in stories[: MAX_FULL_STORIES[section]]]
    return join_text([*texts, _render_briefs(stories[MAX_FULL_STORIES[section] :], ELSEWHERE, selector)])


def _render_briefs(stories: Sequence[TurnStory], openings: Variants, selector: TemplateSelector) -> Text:
    """Renders one clause for each general and kind of story."""
    groups: dict[tuple[Variants, TemplateValue], list[TurnStory]] = {}
    for story in stories:
        if story.brief:
            groups.setdefault((story.brief, story.facts["who"]), []).append(story)
    clauses = []
    for group in groups.values():
        places = join_with_and(format_text("{place}", place=story.facts.get("place", "")) for story in group)
        clauses.append(selector.render_phrase(group[0].brief, **group[0].facts | {"place": places}))
    if not clauses:
        return ()
    has_lists = any(" and " in clause for clause in clauses)
    return selector.render_sentence(openings, briefs=join_text(clauses, "; ") if has_lists else join_with_and(clauses))


def _measure_length(text: Text) -> int:
    """Excludes player names, so that renaming a player does not change the layout."""
    return sum([len(piece) for piece in text if isinstance(piece, str)])
