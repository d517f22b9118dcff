"""CloudFront: sends each request to the bucket or a gateway, and adds the template's headers."""

import asyncio
from concurrent.futures import Future
from email.utils import formatdate
from fnmatch import fnmatchcase
from http import HTTPStatus
from urllib.parse import quote

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from conquest_infra.local.admin_endpoint import AdminEndpoint
from conquest_infra.local.allowed_hosts import ServerAddresses
from conquest_infra.local.api_gateway import ApiGateway
from conquest_infra.local.console import PREFIX, Console
from conquest_infra.local.runtime import LocalRuntime
from conquest_infra.local.template_loader import Properties


class CloudFront:
    def __init__(
        self,
        runtime: LocalRuntime,
        gateway: ApiGateway,
        addresses: ServerAddresses,
        console: Console | AdminEndpoint,
        started: Future[None],
    ) -> None:
        """Until `started` is done, only the front page and its assets are served. Other requests wait."""
        self._started = started
        self._runtime = runtime
        self._gateway = gateway
        self._addresses = addresses
        self._console = console
        distribution = runtime.stack.get_single_resource("AWS::CloudFront::Distribution")["DistributionConfig"]
        self._behaviors = distribution["CacheBehaviors"]
        self._origin_headers = {
            origin["Id"]: {
                header["HeaderName"]: header["HeaderValue"] for header in origin.get("OriginCustomHeaders", [])
            }
            for origin in distribution["Origins"]
        }
        self._failover_statuses = {
            group["Id"]: group["FailoverCriteria"]["StatusCodes"]["Items"]
            for group in distribution["OriginGroups"]["Items"]
        }
        errors = distribution["CustomErrorResponses"]
        self._error_pages = {error["ErrorCode"]: error for error in errors if "ResponsePagePath" in error}
        policy = runtime.stack.get_single_resource("AWS::CloudFront::ResponseHeadersPolicy")
        self._response_headers = _build_response_headers(
            policy["ResponseHeadersPolicyConfig"], is_https=addresses.is_public
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._started.done() and not _is_for_front_page(scope):
            await asyncio.shield(asyncio.wrap_future(self._started))
        if scope["type"] == "websocket":
            socket = WebSocket(scope, receive, send)
            if (
                self._addresses.is_allowed_host(socket.headers.get("host", ""))
                and self._find_origin_id(socket) == "sockets"
            ):
                return await self._gateway.handle_websocket(socket, self._build_origin_headers(socket))
            return await socket.close()
        try:
            response = await self._route_request(Request(scope, receive))
        except ClientDisconnect:
            return None
        if page := self._error_pages.get(response.status_code):
            response = self._serve_file(page["ResponsePagePath"])
            response.status_code = page["ResponseCode"]
        response.headers.update(self._response_headers | {"Date": formatdate(self._runtime.clock(), usegmt=True)})
        return await response(scope, receive, send)

    async def _route_request(self, request: Request) -> Response:
        if not self._addresses.is_allowed_host(request.headers.get("host", "")):
            message = f"This server does not answer to that name. Use {self._addresses.origin}/"
            return PlainTextResponse(message, HTTPStatus.MISDIRECTED_REQUEST)
        if f"{request.scope['path']}/".startswith(PREFIX):
            return await self._console.handle_request(request)
        if self._find_origin_id(request) == "api":
            return await self._gateway.handle_http(request, self._build_origin_headers(request))
        if request.method not in {"GET", "HEAD"}:
            return Response(status_code=HTTPStatus.FORBIDDEN)
        path = resolve_index_path(request.scope["path"])
        if path == "/index.html" and (response := self._serve_news_offer(request)):
            return response
        if_none_match = request.headers.get("if-none-match", "")
        response = self._serve_file(path, if_none_match)
        if response.status_code in self._failover_statuses.get(self._find_origin_id(request), ()):
            rewritten = Request({**request.scope, "path": path, "raw_path": quote(path).encode()}, request.receive)
            return await self._gateway.handle_http(rewritten, {"if-none-match": if_none_match})
        return response

    def _serve_news_offer(self, request: Request) -> Response | None:
        """The front page with the console's offer. None if there is no offer for this request."""
        if not isinstance(self._console, Console):
            return None
        stored = self._serve_file("/index.html")
        page = self._console.add_news_offer(request, bytes(stored.body))
        headers = {name: stored.headers.get(name, "") for name in ("Cache-Control", "Content-Type")}
        return None if page == stored.body else Response(page, headers=headers)

    def _find_origin_id(self, request: HTTPConnection) -> str | None:
        matching = (
            candidate for candidate in self._behaviors if fnmatchcase(request.scope["path"], candidate["PathPattern"])
        )
        return next((behavior["TargetOriginId"] for behavior in matching), None)

    def _build_origin_headers(self, request: HTTPConnection) -> dict[str, str]:
        request_headers = request.headers
        headers = {
            name: (";" if name == "cookie" else ",").join(request_headers.getlist(name)) for name in request_headers
        }
        # Normalize a same-origin request's Origin, so that handlers see one origin for all host names, as on AWS.
        if not self._addresses.is_public and headers.get("origin") == f"http://{headers['host']}":
            headers["origin"] = self._addresses.origin
        if request.client:
            headers["cloudfront-viewer-address"] = f"{request.client.host}:{request.client.port}"
        return headers | self._origin_headers[self._find_origin_id(request)]

    def _serve_file(self, path: str, if_none_match: str = "") -> Response:
        stored_object = self._runtime.bucket_reader.read(path.removeprefix("/"))
        if stored_object is None:
            return Response(status_code=HTTPStatus.FORBIDDEN)
        head, body = stored_object
        headers = {"ETag": head["ETag"], "Cache-Control": head.get("CacheControl", "no-cache")}
        if head["ETag"] in if_none_match:
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        return Response(body, headers=headers | {"Content-Type": head.get("ContentType", "binary/octet-stream")})


def _is_for_front_page(scope: Scope) -> bool:
    path: str = scope["path"]
    return (
        path == "/" or path.startswith("/static/") or (path == PREFIX and scope["query_string"].startswith(b"launch="))
    )


def resolve_index_path(path: str) -> str:
    """Maps a directory path to its index.html, as the template's CloudFront function does."""
    if path.endswith("/"):
        return f"{path}index.html"
    return path if "." in path.rpartition("/")[2] else f"{path}/index.html"


def _build_response_headers(policy: Properties, *, is_https: bool) -> dict[str, str]:
    security = policy["SecurityHeadersConfig"]
    max_age = security["StrictTransportSecurity"]["AccessControlMaxAgeSec"]
    return {
        **({"Strict-Transport-Security": f"max-age={max_age}"} if is_https else {}),
        "Content-Security-Policy": security["ContentSecurityPolicy"]["ContentSecurityPolicy"],
        "Referrer-Policy": security["ReferrerPolicy"]["ReferrerPolicy"],
        "X-Frame-Options": security["FrameOptions"]["FrameOption"],
        **({"X-Content-Type-Options": "nosniff"} if "ContentTypeOptions" in security else {}),
        **{header["Header"]: header["Value"] for header in policy["CustomHeadersConfig"]["Items"]},
    }
