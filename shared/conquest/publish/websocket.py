"""Sends WebSocket updates. An update includes the changed data if it fits, so that the page need not fetch it."""

from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor

from aws_lambda_powertools import Logger
from botocore.exceptions import BotoCoreError, ClientError
from pydantic_core import to_json

from conquest.core import aws
from conquest.core.isolation import Isolator
from conquest.core.logs import get_log_context, log_context
from conquest.core.model import Model
from conquest.store import websocket_connections

LOBBY_TOPIC = "lobby"
MAX_FRAME_BYTES = 32_000

Message = Mapping[str, str | int]

logger = Logger()
_executor = ThreadPoolExecutor(8)


def broadcast_update(
    topic: str, message: Message, players: Collection[str | None] | None = None, **payload: Model
) -> None:
    """Sends to every subscriber of `topic`, or only to `players`. `payload` is omitted above MAX_FRAME_BYTES."""
    frame = to_json({**message, **payload})
    if len(frame) > MAX_FRAME_BYTES:
        frame = to_json(message)
    with Isolator(topic).isolate("sockets"):  # Pages also poll, so an update needs no retry.
        _post_to_connections(websocket_connections.list_connection_ids(topic, players), topic, frame)


def send_payload(connection_ids: Collection[str], topic: str, payload: Mapping[str, str | Model]) -> None:
    """Sends nothing if `payload` is larger than MAX_FRAME_BYTES."""
    if len(frame := to_json(payload)) <= MAX_FRAME_BYTES:
        _post_to_connections(connection_ids, topic, frame)


def send_message(connection_id: str, topic: str, message: Message) -> None:
    _post_to_connection(connection_id, topic, to_json(message))


def _post_to_connections(connection_ids: Collection[str], topic: str, frame: bytes) -> None:
    log_keys = get_log_context()

    def post_frame(connection_id: str) -> None:
        with log_context(**log_keys):
            _post_to_connection(connection_id, topic, frame)

    list(_executor.map(post_frame, connection_ids))


def _post_to_connection(connection_id: str, topic: str, frame: bytes) -> None:
    try:
        aws.get_websocket_client().post_to_connection(ConnectionId=connection_id, Data=frame)
    except aws.get_websocket_client().exceptions.GoneException:
        websocket_connections.unsubscribe_from_topic(connection_id, topic)
    except (BotoCoreError, ClientError):
        # Pages also poll, so one failed connection need not fail the turn.
        logger.warning("Could not send an update message to a WebSocket connection", exc_info=True)
