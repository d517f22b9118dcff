"""API Gateway's management API, through which functions send to open WebSocket connections."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from conquest_infra.local.boto_interceptor import Payload, ServiceError

Sender = Callable[[str | None], object]
"""Sends a message on one connection, or closes it if the argument is None."""


class Connections:
    def __init__(self) -> None:
        self._senders: dict[str, Sender] = {}

    @contextmanager
    def open(self, connection_id: str, send: Sender) -> Iterator[None]:
        self._senders[connection_id] = send
        try:
            yield
        finally:
            del self._senders[connection_id]

    def close_all(self) -> None:
        for send in list(self._senders.values()):
            send(None)

    def post_to_connection(self, request: Payload) -> Payload:
        send = self._senders.get(request["ConnectionId"])
        if send is None:
            raise ServiceError(410, "GoneException")
        data = request["Data"]
        send(data if isinstance(data, str) else data.decode())
        return {}
