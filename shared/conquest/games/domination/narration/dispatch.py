"""Builds the dispatch for one round."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from conquest.engine.dice_statistics import LUCK_NOTE, compute_luck
from conquest.engine.narration.common import build_general_labels, filter_by_type
from conquest.engine.narration.protocol import Dispatch, NarrationContext, NarrationStep
from conquest.engine.narration.stories import get_lead, select_by_weight
from conquest.engine.narration.text import TemplateSelector, Text, format_text, join_text, join_with_and, to_plain_text
from conquest.games.domination.definitions.cards import FORCED_TRADE_HAND_SIZE
from conquest.games.domination.definitions.geography import NAMES
from conquest.games.domination.events import StateAttacked
from conquest.games.domination.glossary import GLOSSARY, DominationGlossary
from conquest.games.domination.narration import templates
from conquest.games.domination.narration.ledger import LEDGER_NOTE, build_ledger
from conquest.games.domination.narration.stories import RoundStory, build_stories
from conquest.games.domination.narration.turn_data import read_step_events, read_view
from conquest.games.domination.view import DominationView

MAX_STORIES_PER_TURN = 4
MIN_PARAGRAPH_LENGTH = 130


@dataclass(frozen=True)
class MapFigure:
    glossary: DominationGlossary
    view: DominationView
    changed: Sequence[str] = ()


def build_headline(narration: NarrationContext, steps: Sequence[NarrationStep]) -> str:
    return get_lead(build_stories(steps, build_general_labels(narration))).render_headline(
        TemplateSelector(narration.war_id, steps[-1].turn)
    )


def build_dispatch(narration: NarrationContext, steps: Sequence[NarrationStep]) -> Dispatch:
    generals, selector = build_general_labels(narration), TemplateSelector(narration.war_id, steps[-1].turn)
    stories = build_stories(steps, generals)
    lead, before, after = get_lead(stories), read_view(steps[0]), read_view(steps[-1])
    title = lead.render_headline(selector)
    opening = lead.render_text(selector)
    rest = groupby((story for story in stories if story is not lead), key=lambda story: story.seat)
    passages = [_render_passage(list(turn_stories), selector) for _, turn_stories in rest]
    in_order = [selector.render_sentence(templates.FROM_THE_TOP)] if len(passages) > 1 else []
    paragraphs = _merge_passages([opening, *in_order, *passages])
    leaders_text = [] if steps[-1].is_last_dispatch else [_describe_leaders(steps[-1], after, generals, selector)]
    return Dispatch(
        headline=title,
        dateline=str(lead.facts.get("state", "The front")),
        paragraphs=[*paragraphs, *leaders_text],
        news=[],
        picture=MapFigure(GLOSSARY, after, [state for state in NAMES if before.owners[state] != after.owners[state]]),
        figures={
            "Income": [general.income for general in after.generals],
            "Cards": [general.cards for general in after.generals],
        },
        ledger_note=LEDGER_NOTE,
        ledger=build_ledger(steps, generals),
        luck=compute_luck(len(generals), filter_by_type(StateAttacked, read_step_events(steps[1:]))),
        luck_note=LUCK_NOTE,
    )


def _merge_passages(passages: list[Text]) -> list[Text]:
    """Keeps the first passage as its own paragraph, and merges later ones up to MIN_PARAGRAPH_LENGTH."""
    paragraphs = passages[:2]
    for passage in passages[2:]:
        if len(to_plain_text(paragraphs[-1])) < MIN_PARAGRAPH_LENGTH:
            paragraphs[-1] = join_text([paragraphs[-1], passage])
        else:
            paragraphs.append(passage)
    return paragraphs


def _render_passage(stories: list[RoundStory], selector: TemplateSelector) -> Text:
    """Renders `stories`, keeping the MAX_STORIES_PER_TURN of highest weight in a general's turn."""
    selected = select_by_weight(stories, MAX_STORIES_PER_TURN)
    return join_text(story.render_text(selector) for story in stories if story.seat is None or story in selected)


def _describe_leaders(
    last: NarrationStep, view: DominationView, generals: Sequence[Text], selector: TemplateSelector
) -> Text:
    if last.turn == 1 and view.mover is not None:
        return format_text(templates.FIRST_TO_MOVE, who=generals[view.mover])
    first = last.standings[0]
    leaders = [generals[row.seat] for row in last.standings if row.points == first.points]
    variants = templates.LEADS if len(leaders) == 1 else templates.LEVEL
    standing = selector.render_sentence(
        variants, who=join_with_and(leaders), states=first.points, income=view.generals[first.seat].income
    )
    forced_traders = [
        generals[seat] for seat, general in enumerate(view.generals) if general.cards >= FORCED_TRADE_HAND_SIZE
    ]
    if not forced_traders:
        return standing
    notice = selector.render_sentence(templates.MUST_TRADE, who=join_with_and(forced_traders), n=len(forced_traders))
    return join_text([standing, notice])
