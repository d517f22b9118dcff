"""Parses a stored turn: the states before and after it, and its events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from conquest.core.identity_cache import cache_by_identity
from conquest.engine.narration.protocol import NarrationContext, NarrationStep
from conquest.engine.narration.text import LiteralText, Text, join_with_and
from conquest.engine.news_inputs import Weather
from conquest.engine.protocol import Standing
from conquest.engine.standings import TeamStanding, group_by_team
from conquest.engine.tiebreaks import find_sole_leader
from conquest.games.conquest.events import Event
from conquest.games.conquest.game import GAME
from conquest.games.conquest.state import GameState

EventT = TypeVar("EventT")

# A turn is narrated three times: for its step file, its headline and its dispatch.
_parse_state = cache_by_identity(16)(GAME.state_codec.load)
_parse_events = cache_by_identity(8)(GAME.events_codec.load)


class ParsedStep:
    """A lazily parsed step. Unknown fields from other rules versions are ignored."""

    def __init__(self, step: NarrationStep) -> None:
        self.step = step
        self.standings = step.standings

    @cached_property
    def state(self) -> GameState:
        return _parse_state(self.step.state)

    @cached_property
    def events(self) -> list[Event]:
        return _parse_events(self.step.events)

    def filter_events(self, event_type: type[EventT]) -> list[EventT]:
        return [event for event in self.events if isinstance(event, event_type)]

    def get_standing(self, seat: int) -> Standing:
        return next(standing for standing in self.standings if standing.seat == seat)

    @property
    def teams(self) -> list[TeamStanding]:
        """Best first. Empty without teams."""
        return group_by_team(self.standings)

    @property
    def leaders(self) -> list[int]:
        return [standing.seat for standing in self.standings if standing.rank == 1]

    @property
    def sole_leader(self) -> int | None:
        return find_sole_leader(self.standings)


@dataclass(frozen=True)
class NameFormatter:
    """Formats the names of a war's generals and provinces."""

    narration: NarrationContext

    def format_general(self, seat: int) -> Text:
        return (LiteralText(self.narration.general_names[seat], seat=seat),)

    def format_generals(self, seats: Sequence[int]) -> Text:
        return join_with_and(map(self.format_general, seats))

    def format_province(self, province: str) -> str:
        return self.narration.province_names[province]

    def format_provinces(self, provinces: Sequence[str]) -> Text:
        return join_with_and(map(self.format_province, dict.fromkeys(provinces)))


@dataclass(frozen=True)
class TurnData(NameFormatter):
    previous: ParsedStep
    resignations: list[ParsedStep]
    current: ParsedStep

    @property
    def turn(self) -> int:
        return self.current.step.turn

    @property
    def before(self) -> GameState:
        return [self.previous, *self.resignations][-1].state

    @property
    def after(self) -> GameState:
        return self.current.state

    @property
    def weather(self) -> Weather:
        return self.current.step.weather

    @property
    def absent_seats(self) -> list[int]:
        return [seat for seat in self.before.get_living_seats() if seat not in self.current.step.submitted_seats]

    def filter_events(self, event_type: type[EventT]) -> list[EventT]:
        return self.current.filter_events(event_type)


def parse_turns(narration: NarrationContext, steps: Sequence[NarrationStep]) -> Iterator[TurnData]:
    previous, *later = map(ParsedStep, steps)
    resignations: list[ParsedStep] = []
    for stored_step in later:
        if stored_step.step.kind == "resignation":
            resignations.append(stored_step)
        else:
            yield TurnData(narration, previous, resignations, stored_step)
            previous, resignations = stored_step, []
