"""Routes for a war's private messages."""

from typing import Annotated

from aws_lambda_powertools.event_handler.openapi.params import Path, Query
from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StrictInt

from conquest.chat import inbox, moderation, private_messages
from conquest.core.model import Model
from conquest.store.models.chat import MESSAGE_NUMBERS
from conquest.store.models.private_messages import PRIVATE_MESSAGE_IDS
from conquest.store.private_messages import MAX_UNREAD_COUNT
from conquest_functions.http.app import WarId, require_player
from conquest_functions.routes.chat import ReportMessageRequest

router = APIGatewayHttpRouter()

MailboxPosition = Annotated[int | None, Query(ge=0, lt=MESSAGE_NUMBERS.stop)]


class SendPrivateMessageRequest(Model):
    recipients: list[StrictInt]
    """The indexes of one or more other seats."""
    text: str
    key: Annotated[str, Field(min_length=1, max_length=128)]
    """An idempotency key, unique among the caller's messages in this war. A retry with it sends nothing more."""


class PrivateMessageResponse(Model):
    id: int


class MarkReadRequest(Model):
    numbers: Annotated[list[int], Field(max_length=MAX_UNREAD_COUNT)]


class MarkReadResponse(Model):
    numbers: list[int]


@router.post("/api/wars/<war_id>/messages", summary="Write to other seats in private")
def send_private_message(war_id: WarId, body: SendPrivateMessageRequest) -> PrivateMessageResponse:
    player = require_player(router).id
    return PrivateMessageResponse(
        id=private_messages.send_message(war_id, player, body.recipients, body.text, body.key)
    )


@router.get("/api/wars/<war_id>/messages", summary="The private messages that you sent or received")
def list_private_messages(war_id: WarId, start: MailboxPosition = None, end: MailboxPosition = None) -> inbox.Inbox:
    return inbox.load_inbox(war_id, require_player(router).id, start, end)


@router.post("/api/wars/<war_id>/messages/read", summary="Mark private messages as read")
def mark_messages_read(war_id: WarId, body: MarkReadRequest) -> MarkReadResponse:
    private_messages.mark_read(war_id, require_player(router).id, body.numbers)
    return MarkReadResponse(numbers=body.numbers)


@router.post("/api/wars/<war_id>/messages/<line>/report", summary="Show a private message to the operator")
def report_private_message(
    war_id: WarId, line: Annotated[int, Path(ge=0, lt=PRIVATE_MESSAGE_IDS.stop)], body: ReportMessageRequest
) -> PrivateMessageResponse:
    moderation.report_private_message(war_id, line, require_player(router).id, body.reason)
    return PrivateMessageResponse(id=line)
