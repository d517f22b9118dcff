"""Conquest's `Narrator` implementation."""

from collections.abc import Sequence

from pydantic import JsonValue

from conquest.engine.dice_statistics import LUCK_NOTE, compute_luck
from conquest.engine.narration.protocol import (
    Dispatch,
    NarrationContext,
    NarrationStep,
    Narrator,
    Review,
    RuledResult,
    StepLog,
)
from conquest.engine.narration.stories import find_first_place
from conquest.engine.narration.text import format_text
from conquest.games.conquest.events import Assaulted
from conquest.games.conquest.narration import dispatch
from conquest.games.conquest.narration.ledger import build_ledger
from conquest.games.conquest.narration.map_figure import build_map_figure
from conquest.games.conquest.narration.news import render_news
from conquest.games.conquest.narration.order_results import list_order_results
from conquest.games.conquest.narration.review import build_war_review
from conquest.games.conquest.narration.scenes import build_scenes
from conquest.games.conquest.narration.turn_data import ParsedStep, parse_turns

LEDGER_NOTE = "Everything that happened, in order. {who} had the initiative, and so acted first in each phase."


class ConquestNarrator:
    holdings = "Provinces"

    def format_turn_name(self, turn: int) -> str:
        return f"Turn {turn}"

    def build_headline(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> str:
        [turn_data] = parse_turns(narration, steps)
        return dispatch.render_headline(turn_data, dispatch.collect_stories(turn_data))

    def build_dispatch(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> Dispatch:
        [turn_data] = parse_turns(narration, steps)
        stories = dispatch.collect_stories(turn_data)
        selector = dispatch.create_selector(turn_data)
        after = turn_data.after
        place = find_first_place(stories)
        return Dispatch(
            headline=dispatch.render_headline(turn_data, stories),
            dateline=turn_data.format_province(place) if place else "The front",
            paragraphs=dispatch.render_paragraphs(turn_data, stories, selector),
            news=render_news(turn_data, selector),
            picture=build_map_figure(after, turn_data.current.events),
            figures={
                "Soldiers": [after.count_units(seat, "soldier") for seat in range(len(after.generals))],
                "Money": [general.money for general in after.generals],
                "Energy": [general.energy for general in after.generals],
            },
            ledger_note=format_text(LEDGER_NOTE, who=turn_data.format_general(turn_data.before.get_acting_order()[0])),
            ledger=build_ledger(turn_data),
            luck=compute_luck(len(narration.general_names), turn_data.filter_events(Assaulted)),
            luck_note=LUCK_NOTE,
        )

    def describe_step(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> StepLog:
        if steps[-1].kind != "turn":
            return StepLog()
        [turn_data] = parse_turns(narration, steps)
        ledger = build_ledger(turn_data)
        return StepLog(ledger, scenes=build_scenes(turn_data, ledger), orders=list_order_results(turn_data, ledger))

    def build_figure(self, step: NarrationStep) -> object:
        return build_map_figure(ParsedStep(step).state, [])

    def describe_ending(self, view: JsonValue, ending: str) -> RuledResult:
        rival = "team" if isinstance(view, dict) and view.get("teams") else "general"
        return RuledResult(f"No other {rival} is left on the map." if ending == "conquest" else None)

    def build_review(self, narration: NarrationContext, all_steps: Sequence[NarrationStep], ending: str) -> Review:
        return build_war_review(narration, all_steps, ending)


NARRATOR: Narrator = ConquestNarrator()
