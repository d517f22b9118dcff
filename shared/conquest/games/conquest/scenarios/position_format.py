"""Implements PositionFormat for Conquest, whose scenarios also hold the day's weather and bonuses."""

from collections.abc import Mapping

from pydantic import JsonValue

from conquest.core.errors import RequestError
from conquest.engine.dice import SECRET_BYTES
from conquest.engine.news_inputs import Border
from conquest.engine.scenarios.models import Position
from conquest.engine.scenarios.position_format import PositionFormat, ScenarioJson
from conquest.engine.validation import translate_validation_errors
from conquest.games.conquest.game import GAME
from conquest.games.conquest.scenarios import transcript
from conquest.games.conquest.scenarios.models import Scenario
from conquest.games.conquest.scenarios.resolution import resolve_scenario
from conquest.games.conquest.state import GameState

MAX_SANDBOX_PROVINCES = 60
MAX_SANDBOX_SOLDIERS = 5000


class ConquestPositionFormat(PositionFormat[GameState]):
    game = GAME
    max_cpu_seconds = None

    def parse_position(self, scenario: ScenarioJson) -> Position[GameState]:
        parsed = Scenario.model_validate(scenario)
        return Position(parsed.to_state(), parsed.to_day(), parsed.last_turn)

    def dump_position(self, position: Position[GameState]) -> dict[str, JsonValue]:
        fields = transcript.dump_scenario(position.state, {}, position.day, bytes(SECRET_BYTES))
        del fields["orders"], fields["dice"]
        return fields if position.last_turn is None else fields | {"last_turn": position.last_turn}

    def resolve_to_json(self, scenario: ScenarioJson) -> str:
        with translate_validation_errors():
            return transcript.dump_result_json(resolve_scenario(Scenario.model_validate(scenario))).decode()

    def validate_sandbox_size(self, state: GameState) -> None:
        soldiers = sum(province.soldiers for province in state.provinces.values())
        if len(state.provinces) > MAX_SANDBOX_PROVINCES or soldiers > MAX_SANDBOX_SOLDIERS:
            limits = f"{MAX_SANDBOX_PROVINCES} provinces and {MAX_SANDBOX_SOLDIERS:,} soldiers"
            raise RequestError("too_large", f"The sandbox takes {limits} at most. `conquest resolve` takes more.")

    def get_owners(self, state: GameState) -> Mapping[str, int | None]:
        return {id_: province.owner for id_, province in state.provinces.items()}

    def list_borders(self, state: GameState) -> list[Border]:
        return sorted({(min(pair), max(pair)) for pair in (*state.borders, *state.sea_lanes)})


POSITION_FORMAT = ConquestPositionFormat()
