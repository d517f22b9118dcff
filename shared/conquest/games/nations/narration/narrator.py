"""Builds each round's dispatch, and the review of a whole game."""

from collections.abc import Sequence

from pydantic import JsonValue

from conquest.engine.narration.common import describe_resignations, group_steps_by_turn, parse_view
from conquest.engine.narration.protocol import (
    Dispatch,
    NarrationContext,
    NarrationStep,
    Narrator,
    Review,
    RuledResult,
    StepLog,
)
from conquest.engine.narration.review import TurnSummary, build_review
from conquest.engine.narration.text import format_sentence, format_text, join_text
from conquest.games.nations.narration import dispatch
from conquest.games.nations.narration.ledger import build_ledger
from conquest.games.nations.narration.map_figure import build_map_figure
from conquest.games.nations.narration.scenes import build_scenes, list_order_results
from conquest.games.nations.narration.turn_data import TurnData, get_event_weight
from conquest.games.nations.view import NationsView

MAX_TURNING_POINT_COUNT = 5


class NationsNarrator:
    holdings = "Territories"

    def format_turn_name(self, turn: int) -> str:
        return f"Round {turn}"

    def build_headline(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> str:
        return dispatch.build_headline(TurnData(narration, steps))

    def build_dispatch(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> Dispatch:
        turn_data = TurnData(narration, steps)
        nations = [_find_seat_nation(turn_data, seat) for seat in range(len(narration.general_names))]
        return Dispatch(
            headline=dispatch.build_headline(turn_data),
            dateline=dispatch.build_dateline(turn_data),
            paragraphs=dispatch.build_paragraphs(turn_data, steps[-1].is_last_dispatch),
            news=[],
            picture=build_map_figure(turn_data.view),
            figures={"Savings": [0 if nation is None else turn_data.rows[nation].savings for nation in nations]},
            ledger_note=format_text("No battle is rolled. Each pool includes a white die less a black one."),
            ledger=build_ledger(turn_data),
        )

    def describe_step(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> StepLog:
        # TurnData reads no events from its first step.
        turn_data = TurnData(narration, [steps[0], steps[-1]])
        return StepLog(build_ledger(turn_data), scenes=build_scenes(turn_data), orders=list_order_results(turn_data))

    def build_figure(self, step: NarrationStep) -> object:
        return build_map_figure(parse_view(NationsView, step.view()))

    def describe_ending(self, view: JsonValue, ending: str) -> RuledResult:
        final = parse_view(NationsView, view)
        *nations, aliens = final.board.nations
        winners = [aliens] if final.outcome == "defeat" else [row for row in nations if row.rank == 1]
        return RuledResult(
            final.outlook if final.outcome else None,
            unseated_winners=tuple(f"the {row.name}" for row in winners if not row.seats),
        )

    def build_review(self, narration: NarrationContext, all_steps: Sequence[NarrationStep], ending: str) -> Review:
        rounds = [TurnData(narration, steps) for steps in group_steps_by_turn(all_steps).values()]
        resigned = describe_resignations(narration, all_steps, lambda turn: f"in round {turn}")
        last = TurnData(narration, all_steps[-1:])
        leader, row = last.get_ranked_nations()[0]
        stopped = format_sentence(
            "The game stopped with {leader} in front.", leader=last.formatter.format_nation(leader)
        )
        return build_review(
            headline=dispatch.build_headline(last) if last.view.outcome else f"The {row.name} lead as play stops",
            paragraphs=[join_text([resigned, dispatch.describe_ending(last) or stopped])],
            summaries=[_summarize_round(turn_data) for turn_data in rounds],
            max_turning_points=MAX_TURNING_POINT_COUNT,
            picture=build_map_figure(last.view),
            standings=all_steps[-1].standings,
            explain_score=lambda standing: _explain_score(last, standing.seat),
        )


def _summarize_round(turn_data: TurnData) -> TurnSummary:
    headline = dispatch.build_headline(turn_data)
    if not turn_data.stories or turn_data.view.outcome:
        return TurnSummary(turn_data.round, headline, 0, None)
    lead = turn_data.stories[0]
    lead_weight = get_event_weight(lead[0], set(turn_data.formatter.seats))
    return TurnSummary(
        turn_data.round,
        headline,
        lead_weight,
        lambda _: dispatch.render_story(turn_data, lead, turn_data.create_selector()),
    )


def _find_seat_nation(turn_data: TurnData, seat: int) -> int | None:
    return next((nation for nation, row in enumerate(turn_data.rows) if seat in row.seats), None)


def _explain_score(turn_data: TurnData, seat: int) -> str:
    nation = _find_seat_nation(turn_data, seat)
    if nation is None:
        return "Without a nation, and so placed after them all"
    row = turn_data.rows[nation]
    who = f"The {row.name}, among {len(turn_data.get_ranked_nations())} nations"
    if row.status != "free":
        return f"{who}: {row.status}"
    if row.allies:
        return f"{who}: their alliance's total, shared among {len(row.allies) + 1}"
    extra = row.points - row.territories
    return f"{who}: {row.territories} for land" + (f" + {extra} for subjects and ships" if extra else "")


NARRATOR: Narrator = NationsNarrator()
