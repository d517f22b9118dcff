"""Routes for opening, joining and starting a table."""

from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from conquest.core import clock
from conquest.core.model import Model
from conquest.engine.protocol import BotLevel
from conquest.orchestration import change_handler
from conquest.orchestration.player_views import SeatResponse, build_seat_response
from conquest.store.models.seat import Seat
from conquest.store.models.war_settings import WarSettings
from conquest.wars import lobby, naming, rematch
from conquest_functions.http.app import Salt, WarId, get_session, has_bearer_token, require_player

router = APIGatewayHttpRouter()

TeamIndex = Annotated[int, Field(strict=True, ge=0)]


class SaltRequest(Model):
    salt: Salt
    """This player's contribution to the seed of the setup's dice."""


class OpenTableRequest(SaltRequest):
    terms: WarSettings = WarSettings()
    bots: list[BotLevel] = []
    name: naming.TableName = ""
    key: Salt | None = None
    """A random idempotency key. A retry with the same key returns the same table."""


class JoinTableRequest(SaltRequest):
    invitation: Annotated[str, Field(max_length=64)] | None = None
    team: TeamIndex | None = None
    """By default, the first team with a vacancy."""


class AddBotRequest(Model):
    level: BotLevel
    team: TeamIndex | None = None


class ChooseTeamRequest(Model):
    team: TeamIndex
    name: Annotated[str, Field(max_length=320)] | None = None
    """The seat that the host moves. By default, the caller's own."""


class RemoveSeatRequest(Model):
    name: Annotated[str, Field(max_length=320)]


def build_player_seat(body: SaltRequest) -> Seat:
    player = require_player(router)
    session, now = get_session(router), clock.now()
    return Seat(
        name=player.name,
        player=player.id,
        salt=body.salt,
        present_at=None if has_bearer_token(router) else now,
        vacation_until=session.account.get_vacation_end(now) if session else None,
    )


@router.post("/api/wars", summary="Open a table")
def open_table(body: OpenTableRequest) -> SeatResponse:
    host = build_player_seat(body)
    war = lobby.open_table(host, body.terms, body.bots, name=body.name, idempotency_key=body.key)
    change_handler.publish_new_table(war)
    return build_seat_response(war, host.player)


@router.post("/api/wars/<war_id>/join", summary="Take a seat")
def join_table(war_id: WarId, body: JoinTableRequest) -> SeatResponse:
    seat = build_player_seat(body).copy_with(team=body.team)
    return build_seat_response(lobby.join_table(war_id, seat, body.invitation), seat.player)


@router.post("/api/wars/<war_id>/rematch", summary="Open or join the rematch of a finished war")
def join_rematch(war_id: WarId, body: SaltRequest) -> SeatResponse:
    seat = build_player_seat(body)
    war = rematch.join_rematch(war_id, seat)
    change_handler.publish_new_table(war)
    return build_seat_response(war, seat.player)


@router.post("/api/wars/<war_id>/leave", summary="Leave a waiting table")
def leave_table(war_id: WarId) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(lobby.leave_table(war_id, player), player)


@router.post("/api/wars/<war_id>/start", summary="Start the war now")
def start_war(war_id: WarId) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(lobby.start_war(war_id, player), player)


@router.post("/api/wars/<war_id>/bots", summary="Seat a bot")
def add_bot(war_id: WarId, body: AddBotRequest) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(lobby.add_bot(war_id, player, body.level, body.team), player)


@router.post("/api/wars/<war_id>/team", summary="Choose a team at a waiting table")
def choose_team(war_id: WarId, body: ChooseTeamRequest) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(lobby.choose_team(war_id, player, body.team, body.name), player)


@router.post("/api/wars/<war_id>/remove", summary="Remove a person or a bot from a waiting table")
def remove_seat(war_id: WarId, body: RemoveSeatRequest) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(lobby.remove_seat_by_name(war_id, player, body.name), player)


@router.post("/api/wars/<war_id>/invitation", summary="Replace the invitation, so that old links stop working")
def revoke_invitation(war_id: WarId) -> SeatResponse:
    player = require_player(router).id
    return build_seat_response(lobby.revoke_invitation(war_id, player), player)
