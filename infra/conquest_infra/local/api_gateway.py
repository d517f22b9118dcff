"""API Gateway: the HTTP API (payload 2.0) and the WebSocket API."""

import asyncio
import base64
import re
import secrets
import uuid
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import compile_path
from starlette.status import WS_1001_GOING_AWAY
from starlette.websockets import WebSocket, WebSocketDisconnect

from conquest_infra.local.lambda_runtime import Event
from conquest_infra.local.request_pool import RequestPool
from conquest_infra.local.runtime import LocalRuntime

MAX_BODY_BYTES = 1024 * 1024
MAX_FRAME_BYTES = 32 * 1024
MAX_CONNECTION_SECONDS = 2 * 60 * 60


class ApiGateway:
    def __init__(self, runtime: LocalRuntime, pool: RequestPool) -> None:
        self._runtime = runtime
        self._pool = pool
        greedy_last = sorted(runtime.stack.get_events("HttpApi"), key=lambda event: "+}" in event[1]["Path"])
        self._routes = [
            (route["Method"], route["Path"], compile_path(route["Path"].replace("+}", ":path}"))[0], name)
            for name, route in greedy_last
        ]
        integration = runtime.stack.get_single_resource("AWS::ApiGatewayV2::Integration")["IntegrationUri"]
        self._websocket_function = runtime.functions[re.findall(r"functions/(\w+)/invocations", integration)[0]]

    def preload_handlers(self) -> None:
        for function in (*(self._runtime.functions[name] for *_, name in self._routes), self._websocket_function):
            function.load_handler()

    async def handle_http(self, request: Request, headers: Mapping[str, str]) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                return _build_error_response(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        for method, path, pattern, name in self._routes:
            if method in {"ANY", request.method} and (match := pattern.match(request.scope["path"])):
                event = self._build_http_event(request, headers, f"{method} {path}") | _encode_body(body)
                event["pathParameters"] = match.groupdict()
                caller = headers.get("authorization"), headers.get("cookie")
                result = await self._pool.invoke_function(
                    self._runtime.functions[name], event, _get_address(request), caller
                )
                return _build_response(result) if result else _build_error_response(HTTPStatus.INTERNAL_SERVER_ERROR)
        return _build_error_response(HTTPStatus.NOT_FOUND)

    async def handle_websocket(self, socket: WebSocket, headers: Mapping[str, str]) -> None:
        connection_id = secrets.token_urlsafe(12)

        async def invoke(route: str, kind: str, details: Event) -> Event | None:
            context = self._build_request_context(route) | {
                "stage": "ws",
                "eventType": kind,
                "connectionId": connection_id,
            }
            event = {"requestContext": context, "isBase64Encoded": False} | details
            return await self._pool.invoke_function(
                self._websocket_function, event, _get_address(socket), connection_id
            )

        # The WebSocket API preserves the browser's header casing, unlike the HTTP API.
        handshake = {"headers": {name.title(): value for name, value in headers.items()}}
        result = await invoke("$connect", "CONNECT", handshake)
        if not result or result["statusCode"] != HTTPStatus.OK:
            await socket.close()
            return
        loop, outgoing = asyncio.get_running_loop(), asyncio.Queue[str | None]()
        await socket.accept()
        writer = asyncio.create_task(_send_frames(socket, outgoing))
        close_timer = loop.call_later(MAX_CONNECTION_SECONDS, outgoing.put_nowait, None)
        with self._runtime.connections.open(
            connection_id, lambda text: loop.call_soon_threadsafe(outgoing.put_nowait, text)
        ):
            while (text := (await socket.receive()).get("text")) is not None:  # A binary frame also ends the loop.
                await invoke("$default", "MESSAGE", {"body": text})
        writer.cancel()
        close_timer.cancel()
        await invoke("$disconnect", "DISCONNECT", {"headers": {}})

    def _build_request_context(self, route: str) -> Event:
        return {"routeKey": route, "requestId": str(uuid.uuid4()), "timeEpoch": int(self._runtime.clock() * 1000)}

    def _build_http_event(self, request: Request, headers: Mapping[str, str], route: str) -> Event:
        http = {
            "method": request.method,
            "path": request.scope["path"],
            "protocol": "HTTP/1.1",
            "sourceIp": _get_address(request),
            "userAgent": headers.get("user-agent", ""),
        }
        event: Event = {
            "version": "2.0",
            "routeKey": route,
            "rawPath": request.scope["raw_path"].decode("latin-1"),
            "rawQueryString": request.scope["query_string"].decode("latin-1"),
            "headers": {name: value for name, value in headers.items() if name != "cookie"},
            "requestContext": self._build_request_context(route) | {"stage": "$default", "http": http},
        }
        if "cookie" in headers:
            event["cookies"] = [cookie.strip() for cookie in headers["cookie"].split(";")]
        if query := request.query_params:
            event["queryStringParameters"] = {name: ",".join(query.getlist(name)) for name in query}
        return event


def _get_address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def _encode_body(body: bytes) -> Event:
    try:
        return {"body": body.decode(), "isBase64Encoded": False} if body else {"isBase64Encoded": False}
    except UnicodeDecodeError:
        return {"body": base64.b64encode(body).decode(), "isBase64Encoded": True}


def _build_response(result: Event) -> Response:
    status, body = result["statusCode"], result.get("body") or ""
    if status in {HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED}:
        body = ""
    response = Response(
        base64.b64decode(body) if result.get("isBase64Encoded") else body, status, result.get("headers")
    )
    for cookie in result.get("cookies", []):
        response.headers.append("set-cookie", cookie)
    return response


def _build_error_response(status: HTTPStatus) -> Response:
    return JSONResponse({"message": status.phrase}, status)


async def _send_frames(socket: WebSocket, outgoing: asyncio.Queue[str | None]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Starlette raises either for a closed socket.
        while (text := await outgoing.get()) is not None:
            await socket.send_text(text)
        await socket.close(WS_1001_GOING_AWAY)
