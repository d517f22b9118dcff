"""Routes for a player's view of a war, and for actions and commands in it."""

from typing import Annotated

from aws_lambda_powertools.event_handler import Response
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, JsonValue

from conquest.core.model import Model
from conquest.core.scalar_types import SETUP_STEP, StepNumber, Timestamp, TurnNumber
from conquest.orchestration.player_views import (
    PlayerWar,
    SeatResponse,
    ViewResponse,
    build_seat_response,
    build_view_response,
    load_player_wars,
    load_steps_after,
)
from conquest.orchestration.seat_updates import ActionResponse, build_action_response
from conquest.publish.models import PublicStep
from conquest.store import wars
from conquest.store.models.war_settings import Weeks
from conquest.wars import actions, commands, previews, step_views, submissions
from conquest_functions.http.app import WarId, get_optional_player_id, require_player
from conquest_functions.routes.orders import SubmitOrdersRequest

THUMBNAIL_CACHE_CONTROL = "private, max-age=86400"

router = APIGatewayHttpRouter()


class PlayerWarsResponse(Model):
    wars: list[PlayerWar]


class ThumbnailResponse(Model):
    svg: str


class DraftOrders(Model):
    orders: JsonValue


class WithdrawRequest(Model):
    turn: TurnNumber


class SetAwayRequest(Model):
    away: bool


class ExtendWarRequest(Model):
    weeks: Weeks
    ends_at: Annotated[Timestamp, Field(ge=0, lt=2**33)]
    """The end time that the host last saw, so that a retry does not extend the war twice."""


@router.get("/api/me/wars", summary="Your wars, those waiting on you first")
def list_player_wars(finished: bool = True) -> PlayerWarsResponse:
    return PlayerWarsResponse(wars=load_player_wars(require_player(router).id, include_finished=finished))


@router.get("/api/wars/<war_id>/seat", summary="Your seat, if you have one")
def get_seat(war_id: WarId) -> SeatResponse:
    return build_seat_response(wars.load_war(war_id), get_optional_player_id(router))


@router.get("/api/wars/<war_id>/view", summary="The position as you may see it, and the steps after a given one")
def get_view(war_id: WarId, after: StepNumber = SETUP_STEP) -> ViewResponse:
    player, war = require_player(router).id, wars.load_war(war_id)
    return build_view_response(war, player, load_steps_after(war, after))


@router.get("/api/wars/<war_id>/step", summary="A past step and its event log, as you may see them")
def get_step(war_id: WarId, number: StepNumber = SETUP_STEP) -> PublicStep:
    return step_views.load_visible_step(war_id, get_optional_player_id(router), number)


@router.get("/api/wars/<war_id>/thumbnail", summary="A small map of a step's public position, as SVG")
def get_thumbnail(war_id: WarId, number: StepNumber = SETUP_STEP) -> Response[ThumbnailResponse]:
    thumbnail = ThumbnailResponse(svg=step_views.load_thumbnail(war_id, number))
    return Response(200, "application/json", thumbnail, headers={"Cache-Control": THUMBNAIL_CACHE_CONTROL})


@router.post("/api/wars/<war_id>/acts", summary="Give orders that apply at once")
def submit_action(war_id: WarId, body: SubmitOrdersRequest, with_wars: bool = False) -> ActionResponse:
    player = require_player(router).id
    war, step = actions.submit_action(war_id, player, body.turn, body.salt, body.orders)
    return build_action_response(war, player, step, with_wars)


@router.post("/api/wars/<war_id>/withdraw", summary="Take back a report, in a game that allows it")
def withdraw_orders(war_id: WarId, body: WithdrawRequest) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(submissions.withdraw_orders(war_id, player, body.turn), player)


@router.post("/api/wars/<war_id>/suggestion", summary="Suggested orders, at a practice table")
def suggest_orders(war_id: WarId) -> DraftOrders:
    return DraftOrders(orders=previews.suggest_orders(war_id, require_player(router).id))


@router.post("/api/wars/<war_id>/resign", summary="Resign")
def resign_seat(war_id: WarId) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(commands.resign_seat(war_id, player), player)


@router.post("/api/wars/<war_id>/away", summary="Hand your seat to a bot, or take it back")
def set_away(war_id: WarId, body: SetAwayRequest) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(commands.set_away(war_id, player, body.away), player)


@router.post("/api/wars/<war_id>/extend", summary="Extend a weekly or epic war")
def extend_war(war_id: WarId, body: ExtendWarRequest) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(commands.extend_war(war_id, player, body.weeks, body.ends_at), player)


@router.post("/api/wars/<war_id>/call-off", summary="Call the war off")
def call_off_war(war_id: WarId) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(commands.call_off_war(war_id, player), player)
