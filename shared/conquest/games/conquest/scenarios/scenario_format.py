"""Implements ScenarioFormat for Conquest."""

from collections.abc import Mapping

from pydantic import JsonValue

from conquest.core.scalar_types import SeatIndex
from conquest.engine.capabilities import ScenarioFormat, Transcript
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import Transition
from conquest.games.conquest.events import Event
from conquest.games.conquest.orders import Order
from conquest.games.conquest.scenarios import transcript
from conquest.games.conquest.state import GameState


class ConquestScenarioFormat(ScenarioFormat[GameState, list[Order], Event]):
    def build_transcript(
        self,
        before: GameState,
        orders: Mapping[SeatIndex, list[Order]],
        day: DayInputs,
        seed: bytes,
        step: Transition[GameState, Event],
    ) -> Transcript:
        return Transcript(
            scenario=transcript.dump_scenario(before, dict(orders.items()), day, seed),
            result=transcript.dump_result(step),
        )

    def resolve_scenario(self, scenario: Mapping[str, JsonValue]) -> Transcript:
        # Imported here because the resolver only writes transcripts.
        from conquest.games.conquest.scenarios.models import Scenario
        from conquest.games.conquest.scenarios.resolution import resolve_scenario

        result = transcript.dump_result(resolve_scenario(Scenario.model_validate(scenario)))
        return Transcript(scenario=dict(scenario), result=result)


SCENARIO_FORMAT = ConquestScenarioFormat()
