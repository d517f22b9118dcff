"""Helpers shared by all narrators: parsing stored steps, and game-independent text."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from pydantic import JsonValue

from conquest.core.model import Model
from conquest.engine.narration.protocol import NarrationContext, NarrationStep
from conquest.engine.narration.text import LiteralText, Text, format_sentence, format_text, join_text, join_with_and
from conquest.engine.protocol import JsonCodec

Event = TypeVar("Event")
View = TypeVar("View", bound=Model)

STORIES_PER_PARAGRAPH = 3


def build_general_labels(narration: NarrationContext) -> list[Text]:
    return [(LiteralText(name, seat=narration.get_side(seat)),) for seat, name in enumerate(narration.general_names)]


def read_events(codec: JsonCodec[list[Event]], steps: Iterable[JsonValue]) -> list[Event]:
    return [event for step in steps for event in codec.load(step)]


def parse_view(view_type: type[View], view: JsonValue) -> View:
    """Ignores the keys that another release added to a stored `view`."""
    return view_type.model_validate(view, extra="ignore")


def filter_by_type(event_type: type[Event], events: Iterable[object]) -> list[Event]:
    return [event for event in events if isinstance(event, event_type)]


def group_steps_by_turn(all_steps: Sequence[NarrationStep]) -> dict[int, Sequence[NarrationStep]]:
    """Maps each closed turn to the steps that its dispatch is built from."""
    closing_indexes = [0, *(index for index, step in enumerate(all_steps) if index and step.closes_turn)]
    return {all_steps[end].turn: all_steps[start : end + 1] for start, end in pairwise(closing_indexes)}


def group_into_paragraphs(stories: Sequence[Text]) -> list[Text]:
    return [
        join_text(stories[start : start + STORIES_PER_PARAGRAPH])
        for start in range(0, len(stories), STORIES_PER_PARAGRAPH)
    ]


def describe_resignations(
    narration: NarrationContext, all_steps: Sequence[NarrationStep], format_turn: Callable[[int], str]
) -> Text:
    """Lists resignations for the review. One that ends the war closes no turn, so it appears in no dispatch."""
    generals = build_general_labels(narration)
    return join_text(
        format_text("{who} resigned {when}.", who=generals[seat], when=format_turn(step.turn))
        for before, step in pairwise(all_steps)
        if step.kind == "resignation"
        for seat in _get_living_seats(before) - _get_living_seats(step)
    )


def _get_living_seats(step: NarrationStep) -> set[int]:
    return {row.seat for row in step.standings if row.alive}


def format_verdict(winner_names: Sequence[Text], *, is_draw: bool) -> Text:
    """Returns a heading with no full stop, such as "Ada wins". `winner_names` must not be empty."""
    tie_template = "{names} draw" if is_draw else "{names} share the victory"
    return format_sentence(tie_template if winner_names[1:] else "{names} wins", names=join_with_and(winner_names))
