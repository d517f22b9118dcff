"""Routes for posting, reporting and muting in a war's chat. Clients read the chat from static files."""

from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Path
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field

from conquest.chat import messages, moderation
from conquest.core.model import Model
from conquest.store import chat_users
from conquest.store.models.chat import MESSAGE_NUMBERS
from conquest_functions.http.app import WarId, require_player

router = APIGatewayHttpRouter()

PlayerId = Annotated[str, Path(pattern=r"^[0-9a-f]{16}$")]


class PostMessageRequest(Model):
    text: str
    key: Annotated[str, Field(pattern=r"^[0-9A-Za-z-]{16,64}$")]
    """A random idempotency key. A retry with the same key does not post the message twice."""


class MessageNumberResponse(Model):
    line: int


class ReportMessageRequest(Model):
    reason: Annotated[str, Field(max_length=300)] = ""


class MutesResponse(Model):
    players: list[str]


@router.post("/api/wars/<war_id>/talk", summary="Say something at the table")
def post_message(war_id: WarId, body: PostMessageRequest) -> MessageNumberResponse:
    return MessageNumberResponse(line=messages.post_message(war_id, require_player(router).id, body.text, body.key))


@router.post("/api/wars/<war_id>/talk/<line>/report", summary="Report a line to the operator")
def report_message(
    war_id: WarId, line: Annotated[int, Path(ge=0, lt=MESSAGE_NUMBERS.stop)], body: ReportMessageRequest
) -> MessageNumberResponse:
    moderation.report_message(war_id, line, require_player(router).id, body.reason)
    return MessageNumberResponse(line=line)


@router.get("/api/me/mutes", summary="The players whom you have muted")
def list_mutes() -> MutesResponse:
    return MutesResponse(players=chat_users.list_muted_players(require_player(router).id))


@router.put("/api/me/mutes/<other>", summary="Hide a player's lines and mentions, at every table")
def mute_player(other: PlayerId) -> MutesResponse:
    player = require_player(router).id
    moderation.mute_player(player, other)
    return MutesResponse(players=chat_users.list_muted_players(player))


@router.delete("/api/me/mutes/<other>", summary="Hear a player again")
def unmute_player(other: PlayerId) -> MutesResponse:
    player = require_player(router).id
    chat_users.delete_mute(player, other)
    return MutesResponse(players=chat_users.list_muted_players(player))
