"""Implements the Narrator protocol for Cube, using only public information."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from pydantic import JsonValue

from conquest.engine.narration.common import (
    build_general_labels,
    describe_resignations,
    filter_by_type,
    format_verdict,
    group_into_paragraphs,
    group_steps_by_turn,
    parse_view,
    read_events,
)
from conquest.engine.narration.protocol import (
    Dispatch,
    LedgerPhase,
    NarrationContext,
    NarrationStep,
    Narrator,
    Review,
    RuledResult,
    StepLog,
)
from conquest.engine.narration.review import TurnSummary, build_review
from conquest.engine.narration.stories import get_lead
from conquest.engine.narration.text import (
    TemplateSelector,
    Text,
    format_sentence,
    format_text,
    join_text,
    join_with_and,
    to_plain_text,
)
from conquest.games.cube.events import CubeFinished, Event, PieceAttacked, PiecePlaced
from conquest.games.cube.game import GAME
from conquest.games.cube.narration import templates
from conquest.games.cube.narration.ledger import build_lines
from conquest.games.cube.narration.location_names import format_location
from conquest.games.cube.narration.map_figure import build_map_figure
from conquest.games.cube.narration.scenes import build_scenes, list_order_results, merge_steps
from conquest.games.cube.narration.stories import Story, StoryBuilder
from conquest.games.cube.view import CubeView

MAX_TURNING_POINTS = 3
LEDGER_NOTE = "Every step that the public may know of, in the order played."
LEDGER_RULE = "A capture is worth one point."
LUCK_NOTE = "Nothing in Cube is rolled. The dice only draw the order of play."
TOTALS = "In {rounds:round} of play, the generals made {captures:capture} and brought on {placed:piece} from stock."


class CubeNarrator:
    holdings = "Pieces"

    def format_turn_name(self, turn: int) -> str:
        return f"Round {turn - 1}" if turn > 1 else "The setup"

    def build_headline(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> str:
        return _build_headline(narration, steps[1:])

    def build_dispatch(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> Dispatch:
        last, events, stories = steps[-1], _read_events(steps[1:]), _build_stories(narration, steps[1:])
        view, generals = _read_view(last), build_general_labels(narration)
        paragraphs = group_into_paragraphs([story.text for story in stories])
        if last.ends_war:
            paragraphs.append(_describe_result(narration, last, view))
        elif last.turn > 1 and not last.precedes_ending:
            paragraphs.append(_describe_leaders(narration, last))
        place = get_lead(stories).place
        phase = LedgerPhase(self.format_turn_name(last.turn), LEDGER_RULE, build_lines(events, generals))
        return Dispatch(
            headline=_build_headline(narration, steps[1:]),
            dateline=f"{format_location(place.partition('(')[0])} face" if place else "The cube",
            paragraphs=paragraphs,
            news=[],
            picture=build_map_figure(view, events),
            figures={"Stock": [view.stock - count for count in view.counts]},
            ledger_note=(LEDGER_NOTE,),
            ledger=[phase] if phase.lines else [],
        )

    def describe_step(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> StepLog:
        events, generals = _read_events(steps[-1:]), build_general_labels(narration)
        moves = merge_steps(events)
        move_lines = build_lines(moves, generals)
        return StepLog(
            [LedgerPhase("", "", build_lines(events, generals))],
            scenes=build_scenes(moves, move_lines, _read_view(steps[-1])),
            orders=list_order_results(moves, move_lines),
        )

    def build_figure(self, step: NarrationStep) -> object:
        return build_map_figure(_read_view(step), [])

    def describe_ending(self, view: JsonValue, ending: str) -> RuledResult:
        finish = parse_view(CubeView, view).finish
        return RuledResult(templates.FINISH[finish] if finish else None, is_draw=finish == "agreed")

    def build_review(self, narration: NarrationContext, all_steps: Sequence[NarrationStep], ending: str) -> Review:
        last, view = all_steps[-1], _read_view(all_steps[-1])
        play_events = _read_events([step for step in all_steps if step.turn > 1])
        totals = format_sentence(
            TOTALS,
            rounds=max(0, last.turn - 1),
            captures=sum(row.points for row in last.standings),
            placed=len(filter_by_type(PiecePlaced, play_events)),
        )
        called_off = ending == "called_off"
        result = (
            ("The game was called off, with no winner.",) if called_off else _describe_result(narration, last, view)
        )
        return build_review(
            headline="The game is called off" if called_off else _build_result_headline(narration, last),
            paragraphs=[result, describe_resignations(narration, all_steps, _format_turn_phrase), totals],
            summaries=list(_summarize_rounds(narration, all_steps)),
            max_turning_points=MAX_TURNING_POINTS,
            picture=build_map_figure(view, view.recent),
            standings=last.standings,
            explain_score=lambda row: to_plain_text(
                format_text("{captures:capture}, and {pieces:piece} left", captures=row.points, pieces=row.holdings)
            ),
            luck_note=LUCK_NOTE,
        )


def _read_events(steps: Sequence[NarrationStep]) -> list[Event]:
    return read_events(GAME.events_codec, (step.events for step in steps))


def _read_view(step: NarrationStep) -> CubeView:
    return parse_view(CubeView, step.view())


def _format_turn_phrase(turn: int) -> str:
    return f"in round {turn - 1}" if turn > 1 else "during the setup"


def _build_stories(narration: NarrationContext, steps: Sequence[NarrationStep]) -> list[Story]:
    turn, events = steps[-1].turn, _read_events(steps)
    builder = StoryBuilder(build_general_labels(narration), TemplateSelector(narration.war_id, turn))
    stories = list(builder.build_round_stories(events) if turn > 1 else builder.build_setup_stories(events))
    return stories or [Story(0, builder.selector.render_sentence(templates.NOTHING_SEEN))]


def _build_headline(narration: NarrationContext, steps: Sequence[NarrationStep]) -> str:
    last = steps[-1]
    if any(isinstance(event, CubeFinished) for event in _read_events([last])):
        return _build_result_headline(narration, last)
    return to_plain_text(
        get_lead(_build_stories(narration, steps)).headline
        or TemplateSelector(narration.war_id, last.turn).render_sentence(templates.QUIET_HEADLINES)
    )


def _summarize_rounds(narration: NarrationContext, all_steps: Sequence[NarrationStep]) -> Iterator[TurnSummary]:
    """Only a round with a capture can be a turning point, and the first such round always is."""
    has_earlier_capture = False
    for steps in group_steps_by_turn(all_steps).values():
        summary = _summarize_round(narration, steps[1:])
        yield summary if has_earlier_capture else replace(summary, weight=inf)
        has_earlier_capture |= summary.render_text is not None


def _summarize_round(narration: NarrationContext, steps: Sequence[NarrationStep]) -> TurnSummary:
    lead = get_lead(_build_stories(narration, steps))
    has_capture = any(attack.captured for attack in filter_by_type(PieceAttacked, _read_events(steps)))
    render_text = (lambda _: lead.text) if has_capture else None
    return TurnSummary(steps[-1].turn, _build_headline(narration, steps), lead.weight, render_text)


def _list_leader_names(narration: NarrationContext, step: NarrationStep) -> list[Text]:
    return [build_general_labels(narration)[row.seat] for row in step.standings if row.rank == 1]


def _build_result_headline(narration: NarrationContext, step: NarrationStep) -> str:
    leaders = _list_leader_names(narration, step)
    if len(leaders) == 1:
        return to_plain_text(format_text("{who} takes the cube", who=leaders[0]))
    return to_plain_text(format_verdict(leaders, is_draw=_read_view(step).finish == "agreed"))


def _describe_result(narration: NarrationContext, step: NarrationStep, view: CubeView) -> Text:
    outcome = (*format_verdict(_list_leader_names(narration, step), is_draw=view.finish == "agreed"), ".")
    return join_text([templates.FINISH[view.finish] if view.finish else "The game was scored as it stood.", outcome])


def _describe_leaders(narration: NarrationContext, step: NarrationStep) -> Text:
    leaders, first = _list_leader_names(narration, step), step.standings[0]
    variants = templates.LEVEL if leaders[1:] else templates.LEAD
    return TemplateSelector(narration.war_id, step.turn).render_sentence(
        variants, who=join_with_and(leaders), captures=first.points, pieces=first.holdings
    )


NARRATOR: Narrator = CubeNarrator()
