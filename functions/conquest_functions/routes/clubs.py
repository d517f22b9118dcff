"""Routes for a club's membership, tables and chat."""

from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Path, Query
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from conquest.clubs import access, membership, standings, tables, talk, views
from conquest.clubs.views import ClubListResponse, ClubResponse, build_club_response
from conquest.core.model import Model
from conquest.orchestration import change_handler
from conquest.orchestration.player_views import SeatResponse, build_seat_response
from conquest.store.club_wars import ClubWarStatus
from conquest.store.models.chat import MESSAGE_NUMBERS
from conquest.store.models.club import ClubRole, ClubSummary
from conquest_functions.http.app import WarId, get_optional_player_id, require_player
from conquest_functions.routes.chat import MessageNumberResponse, PlayerId, PostMessageRequest, ReportMessageRequest
from conquest_functions.routes.lobby import OpenTableRequest, build_player_seat

router = APIGatewayHttpRouter()

ClubId = Annotated[str, Path(pattern=r"^[0-9a-f]{20}$")]
LineNumber = Annotated[int, Path(ge=0, lt=MESSAGE_NUMBERS.stop)]
RawName = Annotated[str, Field(max_length=320)]


class CreateClubRequest(Model):
    name: RawName
    key: Annotated[str, Field(pattern=r"^[0-9A-Za-z-]{16,64}$")] | None = None
    """A random idempotency key. A retry with the same key creates nothing more."""


class CreateClubResponse(Model):
    club: str
    invitation: str


class JoinClubRequest(Model):
    invitation: Annotated[str, Field(max_length=64)] | None = None


class ClubSettingsRequest(Model):
    name: RawName | None = None
    public: bool | None = None


class AssignRoleRequest(Model):
    role: ClubRole


class InviteMemberRequest(Model):
    name: RawName


class ClubIdResponse(Model):
    club: str


@router.get("/api/clubs", summary="Your clubs, and the public ones")
def list_clubs() -> ClubListResponse:
    return views.build_club_list(get_optional_player_id(router))


@router.post("/api/clubs", summary="Create a club")
def create_club(body: CreateClubRequest) -> CreateClubResponse:
    club = membership.create_club(require_player(router), body.name, body.key)
    return CreateClubResponse(club=club.id, invitation=club.invitation)


@router.get("/api/clubs/<club_id>", summary="A club, with the first `limit` members of its standings")
def get_club(
    club_id: ClubId,
    limit: Annotated[int, Query(ge=0, le=membership.MAX_MEMBER_COUNT)] = views.DEFAULT_LISTED_MEMBER_COUNT,
) -> ClubResponse:
    player = get_optional_player_id(router)
    return build_club_response(access.load_visible_club(club_id, player), player, limit)


@router.put("/api/clubs/<club_id>", summary="Rename a club, or make it public or private")
def update_club(club_id: ClubId, body: ClubSettingsRequest) -> ClubResponse:
    player = require_player(router).id
    return build_club_response(membership.update_settings(club_id, player, body.name, body.public), player)


@router.post("/api/clubs/<club_id>/preview", summary="The name and size of the club that an invitation is for")
def preview_club(club_id: ClubId, body: JoinClubRequest) -> ClubSummary:
    return views.summarize_club(membership.load_invited_club(club_id, get_optional_player_id(router), body.invitation))


@router.post("/api/clubs/<club_id>/join", summary="Join a club")
def join_club(club_id: ClubId, body: JoinClubRequest) -> ClubResponse:
    player = require_player(router)
    return build_club_response(membership.join_club(club_id, player, body.invitation), player.id)


@router.post("/api/clubs/<club_id>/leave", summary="Leave a club")
def leave_club(club_id: ClubId) -> ClubIdResponse:
    membership.leave_club(club_id, require_player(router).id)
    return ClubIdResponse(club=club_id)


@router.post("/api/clubs/<club_id>/invitation", summary="Replace a club's invitation, so that old links stop working")
def replace_club_invitation(club_id: ClubId) -> ClubResponse:
    player = require_player(router).id
    return build_club_response(membership.replace_invitation(club_id, player), player)


@router.put("/api/clubs/<club_id>/members/<other>", summary="Change a member's role. `owner` hands the club on")
def assign_role(club_id: ClubId, other: PlayerId, body: AssignRoleRequest) -> ClubResponse:
    player = require_player(router).id
    return build_club_response(membership.assign_role(club_id, player, other, body.role), player)


@router.delete("/api/clubs/<club_id>/members/<other>", summary="Remove a member, and replace the invitation")
def remove_member(club_id: ClubId, other: PlayerId) -> ClubResponse:
    player = require_player(router).id
    return build_club_response(membership.remove_member(club_id, player, other), player)


@router.get("/api/clubs/<club_id>/members/<other>/rivals", summary="A member's head-to-head records")
def list_rivalries(club_id: ClubId, other: PlayerId) -> standings.RivalriesResponse:
    return standings.list_rivalries(club_id, require_player(router).id, other)


@router.get("/api/clubs/<club_id>/wars", summary="A page of a club's open tables, live wars or history")
def list_club_wars(
    club_id: ClubId,
    status: ClubWarStatus = "finished",
    cursor: Annotated[str | None, Query(pattern=r"^[0-9]{11}-[0-9a-f]{20}$")] = None,
) -> tables.ClubWarsResponse:
    return tables.list_wars(club_id, require_player(router).id, status, cursor)


@router.post("/api/clubs/<club_id>/wars", summary="Open a table for a club")
def open_club_table(club_id: ClubId, body: OpenTableRequest) -> SeatResponse:
    host = build_player_seat(body)
    war = tables.open_table(club_id, host, body.terms, body.bots, body.name, body.key)
    change_handler.publish_new_table(war)
    return build_seat_response(war, host.player)


@router.post("/api/clubs/<club_id>/wars/<war_id>/invite", summary="Invite a member to your table, with an alert")
def invite_member(club_id: ClubId, war_id: WarId, body: InviteMemberRequest) -> ClubIdResponse:
    tables.invite_member(club_id, war_id, require_player(router).id, body.name)
    return ClubIdResponse(club=club_id)


@router.get("/api/clubs/<club_id>/talk", summary="The last 50 lines of a club's chat before line `before`")
def get_club_talk(
    club_id: ClubId, before: Annotated[int | None, Query(ge=0, lt=MESSAGE_NUMBERS.stop)] = None
) -> talk.ClubTalkResponse:
    return talk.load_page(club_id, require_player(router).id, before)


@router.post("/api/clubs/<club_id>/talk", summary="Say something to a club")
def post_club_message(club_id: ClubId, body: PostMessageRequest) -> MessageNumberResponse:
    return MessageNumberResponse(line=talk.post_message(club_id, require_player(router).id, body.text, body.key))


@router.delete("/api/clubs/<club_id>/talk/<line>", summary="Remove a line, as an admin of the club")
def remove_club_message(club_id: ClubId, line: LineNumber) -> MessageNumberResponse:
    talk.remove_message(club_id, require_player(router).id, line)
    return MessageNumberResponse(line=line)


@router.post("/api/clubs/<club_id>/talk/<line>/report", summary="Report a club's line to the operator")
def report_club_message(club_id: ClubId, line: LineNumber, body: ReportMessageRequest) -> MessageNumberResponse:
    talk.report_message(club_id, require_player(router).id, line, body.reason)
    return MessageNumberResponse(line=line)
