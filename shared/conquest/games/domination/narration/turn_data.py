"""Parses stored steps and groups their events by general's turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from conquest.engine.narration.common import filter_by_type, parse_view, read_events
from conquest.engine.narration.protocol import NarrationStep
from conquest.games.domination.events import Event, ReinforcementsCalled, StateAttacked
from conquest.games.domination.game import GAME
from conquest.games.domination.view import DominationView


@dataclass
class TurnData:
    called: ReinforcementsCalled
    events: list[Event] = field(default_factory=list)

    @property
    def battles(self) -> list[StateAttacked]:
        return filter_by_type(StateAttacked, self.events)

    @property
    def conquests(self) -> list[StateAttacked]:
        return [battle for battle in self.battles if battle.garrison]


def read_step_events(steps: Iterable[NarrationStep]) -> list[Event]:
    return read_events(GAME.events_codec, (step.events for step in steps))


def read_view(step: NarrationStep) -> DominationView:
    return parse_view(DominationView, step.view())


def read_turns(steps: Sequence[NarrationStep]) -> list[TurnData]:
    """Returns the turns of the last step's round. The first one began in the step that closed the previous round."""
    turns: list[TurnData] = []
    for event in read_step_events(steps):
        if isinstance(event, ReinforcementsCalled):
            turns.append(TurnData(event))
        elif turns:
            turns[-1].events.append(event)
    return [turn for turn in turns if turn.called.round == steps[-1].turn - 1]
