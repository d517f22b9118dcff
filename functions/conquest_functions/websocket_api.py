"""The WebSocket API. A page sends the topic that it subscribes to, and repeats that message as a heartbeat."""

from http import HTTPStatus
from typing import Annotated, Any

from aws_lambda_powertools.utilities.data_classes import APIGatewayWebSocketEvent
from aws_lambda_powertools.utilities.typing import LambdaContext
from pydantic import Field, ValidationError

from conquest.alerts.read_mentions import mark_all_read
from conquest.core import aws
from conquest.core.errors import RateLimitError
from conquest.core.logs import log_context, with_request_id
from conquest.core.model import Model
from conquest.players.sessions import find_session
from conquest.publish import websocket
from conquest.store import private_messages, websocket_connections
from conquest_functions.http.app import find_session_cookie, get_client_address
from conquest_functions.http.rate_limits import charge_request


class Heartbeat(Model):
    watch: Annotated[str, Field(pattern=r"^(lobby|[0-9a-f]{20})$")]
    visible: bool = False
    answer: bool = True
    """False if the page recently received an update, and so needs no response to know that it is connected."""


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, int]:
    request = APIGatewayWebSocketEvent(event)
    try:
        status = _route_event(request)
    except RateLimitError:
        status = HTTPStatus.TOO_MANY_REQUESTS
    return {"statusCode": status.value}


def _route_event(request: APIGatewayWebSocketEvent) -> HTTPStatus:
    connection_id = request.request_context.connection_id
    match request.request_context.route_key:
        case "$connect":
            return _handle_connect(connection_id, request)
        case "$disconnect":
            websocket_connections.delete_connection(connection_id)
            return HTTPStatus.OK
        case _:
            charge_request("$default", connection_id)
            return _handle_heartbeat(connection_id, request.body or "")


def _handle_connect(connection_id: str, request: APIGatewayWebSocketEvent) -> HTTPStatus:
    # Browsers do not apply CORS to WebSockets, and would send the cookie from any origin.
    if request.headers.get("origin", aws.get_site_origin()) != aws.get_site_origin():
        return HTTPStatus.UNAUTHORIZED
    token = find_session_cookie(request.headers.get("cookie", "").split(";"))
    session = find_session(token) if token else None
    player = session.player if session else None
    source_ip = request["requestContext"].get("identity", {}).get("sourceIp", "0.0.0.0")
    charge_request("$connect", player.id if player else get_client_address(request.headers, source_ip))
    credential_id = session.credential.id if session and player else None
    websocket_connections.save_connection(connection_id, player.id if player else None, credential_id)
    return HTTPStatus.OK


def _handle_heartbeat(connection_id: str, body: str) -> HTTPStatus:
    try:
        heartbeat = Heartbeat.model_validate_json(body)
    except ValidationError:
        return HTTPStatus.UNPROCESSABLE_ENTITY
    player = websocket_connections.subscribe_to_topic(connection_id, heartbeat.watch, heartbeat.visible)
    if player and heartbeat.visible and heartbeat.watch != websocket.LOBBY_TOPIC:
        mark_all_read(player, heartbeat.watch)
    if heartbeat.answer:
        with log_context(war=None if heartbeat.watch == websocket.LOBBY_TOPIC else heartbeat.watch):
            websocket.send_message(connection_id, heartbeat.watch, _build_acknowledgment(heartbeat.watch, player))
    return HTTPStatus.OK


def _build_acknowledgment(topic: str, player: str | None) -> websocket.Message:
    """`message_count` tells a page whether the inbox that it read before it subscribed is still complete."""
    if player and topic != websocket.LOBBY_TOPIC:
        message_count = private_messages.load_mailbox(player, topic).message_count
        if message_count:
            return {"watching": topic, "message_count": message_count}
    return {"watching": topic}
