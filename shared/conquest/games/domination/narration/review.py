"""Builds the review of a finished war."""

from collections.abc import Iterator, Sequence

from conquest.engine.dice_statistics import LUCK_NOTE, compute_luck
from conquest.engine.narration.common import (
    build_general_labels,
    describe_resignations,
    filter_by_type,
    group_steps_by_turn,
)
from conquest.engine.narration.protocol import NarrationContext, NarrationStep, Review
from conquest.engine.narration.review import TurnSummary, build_review
from conquest.engine.narration.stories import get_lead
from conquest.engine.narration.text import Text, format_sentence, format_text, join_text, join_with_and, to_plain_text
from conquest.games.domination.definitions.geography import NAMES
from conquest.games.domination.events import Event, RivalDestroyed, SetTraded, StateAttacked
from conquest.games.domination.glossary import GLOSSARY
from conquest.games.domination.narration.dispatch import MapFigure
from conquest.games.domination.narration.stories import build_stories
from conquest.games.domination.narration.turn_data import read_step_events, read_view

MAX_TURNING_POINTS = 5


def build_war_review(narration: NarrationContext, all_steps: Sequence[NarrationStep], ending: str) -> Review:
    generals, last, events = build_general_labels(narration), all_steps[-1], read_step_events(all_steps)
    headline, result = _describe_result(all_steps, generals, ending)
    return build_review(
        headline=headline,
        paragraphs=[
            result,
            describe_resignations(narration, all_steps, _format_turn_phrase),
            join_text(_describe_totals(events, generals)),
        ],
        summaries=[
            TurnSummary.from_lead(narration.war_id, turn, get_lead(build_stories(steps, generals)))
            for turn, steps in group_steps_by_turn(all_steps).items()
        ],
        max_turning_points=MAX_TURNING_POINTS,
        picture=MapFigure(GLOSSARY, read_view(last)),
        standings=last.standings,
        explain_score=lambda row: to_plain_text(
            format_text("{states:#state}, held by {n:#battalion}", states=row.points, n=row.holdings)
        ),
        luck=compute_luck(len(generals), filter_by_type(StateAttacked, events)),
        luck_note=LUCK_NOTE,
    )


def _format_turn_phrase(turn: int) -> str:
    return f"in round {turn - 1}" if turn > 1 else "before a shot was fired"


def _describe_result(all_steps: Sequence[NarrationStep], generals: Sequence[Text], ending: str) -> tuple[str, Text]:
    """Returns (headline, first paragraph)."""
    last = all_steps[-1]
    if ending == "called_off":
        return "The war is called off", ("The war was called off, and nobody won it.",)
    winners = [row.seat for row in last.standings if row.rank == 1]
    who = join_with_and(generals[seat] for seat in winners)
    if len(winners) > 1:
        return f"{to_plain_text(who)} share the Union", format_text("Nothing could separate {who}.", who=who)
    is_outright = sum(row.alive for row in last.standings) == 1
    paragraph = format_text(
        "{who} {result}, ending {when} with {states:state} and never having held fewer than {min_states}.",
        who=who,
        result="outlasted every rival" if is_outright else "was in front when the war was scored",
        when=_format_turn_phrase(last.turn),
        states=last.standings[0].points,
        min_states=min(row.points for step in all_steps for row in step.standings if row.seat == winners[0]),
    )
    return f"{to_plain_text(who)} wins {'the Union' if is_outright else 'on points'}", paragraph


def _describe_totals(events: Sequence[Event], generals: Sequence[Text]) -> Iterator[Text]:
    if not (battles := filter_by_type(StateAttacked, events)):
        return
    yield format_sentence(
        "In all, {n:attack} cost {dead:battalion}, and {sets:set} of cards {sets:was|were} traded.",
        n=len(battles),
        dead=sum(event.lost + event.killed for event in battles),
        sets=len(filter_by_type(SetTraded, events)),
    )
    costliest = max(battles, key=lambda event: event.lost + event.killed)
    yield format_text(
        "The bloodiest fight was in {state}, where {who} lost {lost:battalion} and the defenders lost {killed}.",
        state=NAMES[costliest.target],
        who=generals[costliest.seat],
        lost=costliest.lost,
        killed=costliest.killed or "none",
    )
    taken = [event.target for event in battles if event.garrison]
    if taken and taken.count(contested := max(taken, key=taken.count)) > 2:
        yield format_text("{state} changed hands {n} times.", state=NAMES[contested], n=taken.count(contested))
    for event in filter_by_type(RivalDestroyed, events):
        yield format_text("{who} finished off {rival}.", who=generals[event.seat], rival=generals[event.rival])
