"""Parses an untrusted scenario, and describes a position for the page."""

from typing import Any

from pydantic import JsonValue

from conquest.core import entropy
from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex
from conquest.engine.dice import SECRET_BYTES
from conquest.engine.scenarios.models import Position
from conquest.engine.scenarios.moves import takes_sealed_orders
from conquest.engine.scenarios.position_format import ScenarioJson
from conquest.engine.validation import translate_validation_errors
from conquest.games.registry import GameName, get_definition, get_game
from conquest.sandbox.models import SandboxPosition


def parse_position(name: GameName, scenario: ScenarioJson) -> Position[Any]:
    position_format = get_definition(name).load_position_format()
    with translate_validation_errors("scenario"):
        position = position_format.parse_position(scenario)
    position_format.validate_sandbox_size(position.state)
    return position


def describe_position(name: GameName, position: Position[Any]) -> SandboxPosition:
    game, position_format, state = get_game(name), get_definition(name).load_position_format(), position.state
    view, standings = game.get_revealed_view(state), game.get_standings(state)
    seats = list(map(SeatIndex, range(len(standings))))
    return SandboxPosition(
        game=name,
        scenario=position_format.dump_position(position),
        view=dump_model(view),
        seat_views={seat: dump_model(own) for seat in seats if (own := game.get_view(state, seat)) != view},
        weather=position.day.weather,
        turn=game.get_turn_number(state),
        playing=game.get_awaited_seats(state),
        active=game.get_active_seats(state),
        takes_sealed_orders=takes_sealed_orders(game, state),
        sides=[position_format.get_side(state, seat) for seat in seats],
        standings=standings,
        end_reason=game.get_end_reason(state),
    )


def dump_model(model: Model) -> JsonValue:
    return model.model_dump(mode="json", by_alias=True)


def draw_seed() -> bytes:
    return entropy.draw_bytes(SECRET_BYTES, "sandbox_seed")
