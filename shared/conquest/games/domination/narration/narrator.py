"""Implements the Narrator protocol for Domination."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue

from conquest.engine.narration.common import build_general_labels, parse_view
from conquest.engine.narration.protocol import (
    LedgerPhase,
    NarrationContext,
    NarrationStep,
    Narrator,
    RuledResult,
    StepLog,
)
from conquest.games.domination.glossary import GLOSSARY
from conquest.games.domination.narration import dispatch, review
from conquest.games.domination.narration.ledger import build_step_lines
from conquest.games.domination.narration.scenes import build_scenes, list_order_results
from conquest.games.domination.narration.turn_data import read_step_events, read_view
from conquest.games.domination.view import DominationView


class DominationNarrator:
    holdings = "Battalions"
    build_headline = staticmethod(dispatch.build_headline)
    build_dispatch = staticmethod(dispatch.build_dispatch)
    build_review = staticmethod(review.build_war_review)

    def describe_step(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> StepLog:
        log, events = self.describe_events(narration, steps[-1]), read_step_events(steps[-1:])
        lines = log.phases[0].lines
        scenes = build_scenes(events, lines, build_general_labels(narration))
        return replace(log, scenes=scenes, orders=list_order_results(events, lines))

    def describe_events(self, narration: NarrationContext, step: NarrationStep) -> StepLog:
        return StepLog([LedgerPhase("", "", build_step_lines(step, build_general_labels(narration)))])

    def build_figure(self, step: NarrationStep) -> object:
        return dispatch.MapFigure(GLOSSARY, read_view(step))

    def describe_ending(self, view: JsonValue, ending: str) -> RuledResult:
        if ending == "conquest":
            return RuledResult("No other general is left on the map.")
        is_over = parse_view(DominationView, view).stage == "over"
        return RuledResult("The last round was played, so the most states win." if is_over else None)

    def format_turn_name(self, turn: int) -> str:
        return f"Round {turn - 1}" if turn > 1 else "Deployment"


NARRATOR: Narrator = DominationNarrator()
