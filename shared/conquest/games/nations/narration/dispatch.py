"""Builds a round's headline and paragraphs: major events, each seat's gains and losses, and the leaders."""

from conquest.engine.narration.stories import limit_per_group
from conquest.engine.narration.text import (
    TemplateSelector,
    Text,
    format_sentence,
    format_text,
    join_text,
    join_with_and,
    to_plain_text,
)
from conquest.games.nations.events import Event
from conquest.games.nations.narration import templates
from conquest.games.nations.narration.turn_data import TurnData

MAX_STORY_COUNT, MAX_STORIES_PER_KIND = 6, 2


def build_headline(turn_data: TurnData) -> str:
    selector = turn_data.create_selector()
    if turn_data.view.outcome:
        _, leader = turn_data.get_ranked_nations()[0]
        headline = format_sentence(templates.ENDINGS[turn_data.view.outcome], Nation=leader.name)
    elif turn_data.stories:
        lead = turn_data.stories[0][0]
        headline = selector.render_sentence(
            templates.STORIES[lead.kind].headlines, **turn_data.get_template_values([lead])
        )
    elif turn_data.gains:
        [(nation, count)] = turn_data.gains.most_common(1)
        headline = selector.render_sentence(templates.GROWTH, Nation=turn_data.rows[nation].name, count=count)
    else:
        headline = selector.render_sentence(templates.QUIET)
    return to_plain_text(headline)


def build_dateline(turn_data: TurnData) -> str:
    """Where the lead story happened, or else the leader's capital."""
    places = [*(run[0].place for run in turn_data.stories[:1]), turn_data.get_ranked_nations()[0][1].capital]
    return next((turn_data.formatter.map_data.cells[place].name for place in places if place is not None), "The front")


def build_paragraphs(turn_data: TurnData, is_last_dispatch: bool) -> list[Text]:
    selector = turn_data.create_selector()
    stories = [render_story(turn_data, run, selector) for run in _select_stories(turn_data)]
    seats = [_describe_nation_progress(turn_data, nation, selector) for nation in turn_data.formatter.seats]
    leaders_text = () if is_last_dispatch else _describe_leaders(turn_data, selector)
    parts = [describe_ending(turn_data), join_text(stories[:3]), join_text(stories[3:]), join_text(seats), leaders_text]
    return [part for part in parts if part]


def render_story(turn_data: TurnData, run: list[Event], selector: TemplateSelector) -> Text:
    return selector.render_sentence(templates.STORIES[run[0].kind].sentences, **turn_data.get_template_values(run))


def describe_ending(turn_data: TurnData) -> Text:
    if not turn_data.view.outcome:
        return ()
    ranked, format_nation = turn_data.get_ranked_nations(), turn_data.formatter.format_nation
    winners = [format_nation(nation) for nation, row in ranked if row.rank == 1]
    tied_nations = [
        format_nation(nation) for nation, row in ranked if row.behind_on and row.points == ranked[0][1].points
    ]
    margin = (
        format_text(", level with {rivals} but holding more capitals", rivals=join_with_and(tied_nations))
        if tied_nations
        else ()
    )
    result = (
        format_sentence("{winners} stand highest{margin}.", winners=join_with_and(winners), margin=margin)
        if winners
        else ()
    )
    return join_text([turn_data.view.outlook, result])


def _select_stories(turn_data: TurnData) -> list[list[Event]]:
    """The lead story, then the others in chronological order."""
    chosen = limit_per_group(turn_data.stories, MAX_STORIES_PER_KIND, lambda run: run[0].kind)
    return chosen[:1] + sorted(chosen[1:MAX_STORY_COUNT], key=lambda run: turn_data.events.index(run[0]))


def _describe_nation_progress(turn_data: TurnData, nation: int, selector: TemplateSelector) -> Text:
    row, gained, lost = turn_data.rows[nation], turn_data.gains[nation], turn_data.losses[nation]
    generals = join_with_and(turn_data.formatter.generals[seat] for seat in row.seats)
    who = format_text("the {name} of {generals}", name=row.name, generals=generals)
    if row.status != "free":
        return format_sentence(
            "{who} are {status}.", who=who, status="occupied" if row.status == "occupied" else "no more"
        )
    return selector.render_sentence(
        templates.GAINED if gained else templates.NO_GAIN,
        who=who,
        gained=gained,
        lost_clause=format_text("lost {lost}", lost=lost) if lost else "lost none",
        now=format_text("hold {held:#}", held=row.territories),
    )


def _describe_leaders(turn_data: TurnData, selector: TemplateSelector) -> Text:
    (first, leader), (second, runner_up) = turn_data.get_ranked_nations()[:2]
    leaders_text = selector.render_sentence(
        templates.TIED if leader.points == runner_up.points else templates.LEADS,
        leader=turn_data.formatter.format_nation(first),
        second=turn_data.formatter.format_nation(second),
        points=leader.points,
        behind=runner_up.points,
    )
    free, aliens = sum(row.status == "free" for row in turn_data.rows[:-1]), turn_data.rows[-1]
    count = format_sentence("There {free:is|are} {free:free nation} left.", free=free)
    threat = (
        format_sentence("The Hozzlerns hold {held:#territory}.", held=aliens.territories)
        if aliens.status == "free"
        else ()
    )
    return join_text([leaders_text, count, threat])
