"""Sandbox routes. They require no account."""

from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, JsonValue

from conquest.core.model import Model, UnvalidatedJson
from conquest.core.scalar_types import SETUP_STEP, SeatIndex, StepNumber
from conquest.engine.protocol import BotLevel
from conquest.games.registry import GameName
from conquest.lessons.catalog import load_map
from conquest.sandbox import boards, play, war_positions
from conquest.sandbox.limits import MAX_MOVE_COUNT, REQUEST_LIMIT, limit_request
from conquest.sandbox.models import (
    LocationNames,
    SandboxBoard,
    SandboxMove,
    SandboxPlayResponse,
    SandboxSpread,
    SandboxTurnResponse,
    WarPosition,
)
from conquest_functions.http.app import WarId, get_optional_player_id, get_request_address

router = APIGatewayHttpRouter()


class SandboxRequest(Model):
    game: GameName
    scenario: dict[str, JsonValue]


class SandboxChoicesRequest(SandboxRequest):
    seat: SeatIndex
    orders: JsonValue


class SandboxAdviceRequest(SandboxRequest):
    seat: SeatIndex
    level: BotLevel = "normal"


class SandboxSpreadRequest(SandboxRequest):
    move: SandboxMove = SandboxMove()


class SandboxNamedRequest(SandboxRequest):
    location_names: LocationNames = {}
    """The names to use in the response, by id. A location without one appears as its id."""


class SandboxTurnRequest(SandboxNamedRequest):
    orders_by_seat: dict[SeatIndex, JsonValue]


class SandboxPlayRequest(SandboxNamedRequest):
    moves: Annotated[list[SandboxMove], Field(max_length=MAX_MOVE_COUNT)] = []


class SandboxBoardRequest(SandboxNamedRequest):
    war: Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")] | None = None
    """The war whose map to draw. The default is the lessons' map."""


class SandboxChoicesResponse(Model):
    choices: UnvalidatedJson


class SandboxAdviceResponse(Model):
    orders: UnvalidatedJson


@router.get("/api/wars/<war_id>/sandbox", summary="A war's position after a step, and the move that followed")
def open_sandbox(war_id: WarId, step: StepNumber = SETUP_STEP) -> WarPosition:
    REQUEST_LIMIT.consume_quota(get_request_address(router))
    return war_positions.load_position(war_id, step, get_optional_player_id(router))


@router.post("/api/sandbox/choices", summary="What a seat can add to a draft in a scenario")
def get_sandbox_choices(body: SandboxChoicesRequest) -> SandboxChoicesResponse:
    with limit_request(get_request_address(router)):
        return SandboxChoicesResponse(choices=play.get_choices(body.game, body.scenario, body.seat, body.orders))


@router.post("/api/sandbox/advice", summary="A bot's orders for a seat in a scenario")
def get_sandbox_advice(body: SandboxAdviceRequest) -> SandboxAdviceResponse:
    with limit_request(get_request_address(router)):
        return SandboxAdviceResponse(orders=play.get_advice(body.game, body.scenario, body.seat, body.level))


@router.post("/api/sandbox/turn", summary="Resolve a scenario with throw-away dice")
def resolve_sandbox_turn(body: SandboxTurnRequest) -> SandboxTurnResponse:
    with limit_request(get_request_address(router)):
        return play.resolve_turn(body.game, body.scenario, body.orders_by_seat, body.location_names)


@router.post("/api/sandbox/play", summary="Play a sequence of moves from a scenario")
def play_sandbox_moves(body: SandboxPlayRequest) -> SandboxPlayResponse:
    with limit_request(get_request_address(router)):
        return play.play_moves(body.game, body.scenario, body.moves, body.location_names)


@router.post("/api/sandbox/spread", summary="The outcomes of one move with 200 different seeds")
def compute_sandbox_spread(body: SandboxSpreadRequest) -> SandboxSpread:
    with limit_request(get_request_address(router)):
        return play.compute_spread(body.game, body.scenario, body.move)


@router.post("/api/sandbox/board", summary="A scenario's board as HTML")
def render_sandbox_board(body: SandboxBoardRequest) -> SandboxBoard:
    preferred_map = boards.find_war_map(body.war) if body.war else load_map(body.game)
    with limit_request(get_request_address(router)):
        return boards.render_board(body.game, body.scenario, preferred_map, body.location_names)
