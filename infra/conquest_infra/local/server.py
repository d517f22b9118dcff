"""Serves the local runtime over HTTP until SIGINT or SIGTERM."""

import errno
import gc
import logging
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.middleware.gzip import GZipMiddleware

from conquest_infra.local.admin_endpoint import AdminEndpoint
from conquest_infra.local.allowed_hosts import ServerAddresses
from conquest_infra.local.api_gateway import MAX_FRAME_BYTES, ApiGateway
from conquest_infra.local.client_address import ClientAddressMiddleware
from conquest_infra.local.cloudfront import CloudFront
from conquest_infra.local.console import Console
from conquest_infra.local.data_directory import StartupError, open_runtime
from conquest_infra.local.news_switch import NewsSwitch
from conquest_infra.local.operator_token import ensure_token, register_data_directory
from conquest_infra.local.request_pool import RequestPool
from conquest_infra.local.runtime import LocalRuntime
from conquest_infra.local.server_options import ServerOptions
from conquest_infra.local.site_setup import SiteSetup

log = logging.getLogger(__name__)

MIN_GZIP_BYTES = 1000
REQUEST_THREAD_COUNT = 32
GC_THRESHOLDS = (20_000, 2, 10)


def serve_site(options: ServerOptions, on_ready: Callable[[ServerAddresses, str, str | None], None]) -> None:
    """`on_ready` receives the addresses, the operator token and, unless the server is public, the launch token."""
    directory = options.directory
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # While a bot computes, a request waits this long for the GIL after each read or write. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(*GC_THRESHOLDS)
    _log_to_terminal()
    with suppress(KeyboardInterrupt), _open_listener(options.host, options.port) as listener:
        bound_port = listener.getsockname()[1]
        addresses = ServerAddresses(options.host, bound_port, options.public_origin)
        with (
            open_runtime(directory, addresses.origin, options) as runtime,
            register_data_directory(bound_port, directory),
        ):
            try:
                operator_token = ensure_token(directory)
            except OSError as error:
                raise StartupError(f"Cannot write the operator token {error.filename}: {error.strerror}.") from None
            if not options.sends_alerts:
                _discard_alerts()
            set_up = SiteSetup(runtime, addresses.origin, options)
            set_up.run_if_outdated()
            if addresses.is_public and (offset_seconds := runtime.clock.offset_seconds):
                log.warning("The clock of %s was advanced by %s s, and stays ahead.", directory, offset_seconds)
            # A private server's requests wait for no network, so one thread runs them, in order of arrival.
            pool = RequestPool(REQUEST_THREAD_COUNT if addresses.is_public or options.smtp_server else 1)
            gateway = ApiGateway(runtime, pool)
            try:
                console, started = _create_console(runtime, operator_token, options), Future[None]()
                server = _create_server(CloudFront(runtime, gateway, addresses, console, started), options)
                finish_start_up = partial(_finish_start_up, runtime, gateway, set_up, started)
                if set_up.is_outdated or addresses.is_public:
                    finish_start_up()
                else:
                    threading.Thread(target=finish_start_up, name="StartUp", daemon=True).start()
                if addresses.is_public:
                    _prepare_for_low_latency(runtime)
                on_ready(addresses, operator_token, console.launch_token if isinstance(console, Console) else None)
                server.run([listener])
            finally:
                pool.stop()
                logging.disable()  # Interrupted work is not an error: it is redelivered at the next start.
                warnings.simplefilter("ignore")


def _discard_alerts() -> None:
    # Deferred: these modules read the settings at import.
    from conquest.alerts import push
    from conquest.alerts.webhooks import transport

    push.set_transport(lambda request: 201)
    transport.set_transport(transport.discard_request)


def _finish_start_up(runtime: LocalRuntime, gateway: ApiGateway, set_up: SiteSetup, started: Future[None]) -> None:
    """Does what the stored front page does not need. A step that fails does not prevent the others."""
    for step in (
        set_up.catch_up,
        gateway.preload_handlers,
        runtime.functions["NewsDaily"].load_handler,  # Two threads cannot safely import numpy or shapely at once.
        gc.freeze,  # A garbage collection pauses every request, so later ones skip the objects of start-up.
        partial(started.set_result, None),
        runtime.start,
        set_up.retry_failed_jobs,
    ):
        try:
            step()
        except Exception:
            log.exception("A step of the start-up failed.")


def _prepare_for_low_latency(runtime: LocalRuntime) -> None:
    for function in runtime.functions.values():
        function.load_handler()
    gc.collect()
    gc.freeze()


def _open_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except ValueError:
        raise StartupError("This computer has no IPv6. Use --host 0.0.0.0.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"Port {port} is in use. Choose another with --port; 0 takes any free one.") from None
        raise StartupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # Accepted connections inherit TCP_NODELAY. Without it, a response body is delayed 40 ms after its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _create_console(runtime: LocalRuntime, operator_token: str, options: ServerOptions) -> Console | AdminEndpoint:
    if options.public_origin:
        return AdminEndpoint(runtime, operator_token)
    return Console(runtime, operator_token, NewsSwitch(runtime, options.directory, is_enabled=options.can_switch_news))


def _create_server(cloudfront: CloudFront, options: ServerOptions) -> uvicorn.Server:
    config = uvicorn.Config(
        GZipMiddleware(
            ClientAddressMiddleware(cloudfront, options.trusted_proxies), minimum_size=MIN_GZIP_BYTES, compresslevel=5
        ),
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        ws_max_size=MAX_FRAME_BYTES,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    config.load()  # Imports the protocols before the start-up thread competes for the interpreter.
    return uvicorn.Server(config)


def _log_to_terminal() -> None:
    for name in ("conquest_infra", "uvicorn"):
        logging.getLogger(name).addHandler(logging.StreamHandler())
