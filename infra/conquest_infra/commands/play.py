"""`conquest play`: starts the local runtime."""

import os
import re
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote, urlsplit

import typer

from conquest_infra.argument_parsing import parse_time_zone

if TYPE_CHECKING:
    from conquest_infra.local.allowed_hosts import ServerAddresses

app = typer.Typer()

LOOPBACK = "127.0.0.1"
DEFAULT_TRUSTED_PROXIES = (LOOPBACK, "::1")
DEFAULT_BACKUP_COUNT = 14
HTTPS_PORT = 443
HOST_PATTERN = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|[0-9a-f:]+")
ADDRESS_PATTERN = re.compile(r"[\w.+-]+@[a-z0-9.-]+", re.ASCII | re.IGNORECASE)


@contextmanager
def _validate_option(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=name) from None


def _parse_public_origin(url: str) -> str:
    """Returns the origin exactly as a browser sends it in the Origin header."""
    parts = urlsplit(url.strip())
    host = (parts.hostname or "").encode("idna").decode()
    has_extra_parts = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme != "https" or not HOST_PATTERN.fullmatch(host) or has_extra_parts:
        raise ValueError("it must be https://HOST or https://HOST:PORT, with no path")
    origin = f"https://[{host}]" if ":" in host else f"https://{host}"
    return origin if parts.port in (None, HTTPS_PORT) else f"{origin}:{parts.port}"


def _choose_sender(mail_from: str | None, public_origin: str | None, *, has_smtp_server: bool) -> str:
    """Returns "", which disables email, for a public server that cannot send it."""
    from conquest_infra.local.data_directory import MAIL_FROM

    if not has_smtp_server:
        if mail_from is not None:
            raise ValueError("it needs --smtp-url")
        return "" if public_origin else MAIL_FROM
    sender = mail_from or (f"marco@{urlsplit(public_origin).hostname}" if public_origin else MAIL_FROM)
    if not ADDRESS_PATTERN.fullmatch(sender.strip()):
        raise ValueError("it must be a plain address, such as games@example.org")
    return sender.strip()


@app.command()
def play(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where wars are kept.", show_default="your app-data directory")
    ] = None,
    news: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|live", help="Replay a file of stories, or follow the news.", show_default="a sample"
        ),
    ] = None,
    host: Annotated[str, typer.Option(metavar="H", help="0.0.0.0 lets your home network join.")] = LOOPBACK,
    time_zone: Annotated[
        str,
        typer.Option(
            metavar="ZONE", callback=lambda name: parse_time_zone(name).key, help="Whose midnight opens the day."
        ),
    ] = "UTC",
    push: Annotated[bool, typer.Option("--push", help="Send push alerts, and Discord and Slack posts.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the front page.")] = True,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Serve the internet at this https:// address, behind a reverse proxy."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="IP|CIDR", help="With --public-url: whose X-Forwarded-For is used.", show_default="loopback"
        ),
    ] = None,
    smtp_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Send mail through smtp[s]://USER@HOST:PORT. The password is in CONQUEST_SMTP_PASSWORD."
        ),
    ] = None,
    mail_from: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="With --smtp-url: the sender.", show_default="marco@ the public host"),
    ] = None,
    invite_only: Annotated[bool, typer.Option("--invite-only", help="A new account needs an invitation link.")] = False,
    backup_count: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Daily backups to keep.", show_default="14 with --public-url, else 0"),
    ] = None,
) -> None:
    """Run the whole game on this computer."""
    from conquest.news.sources.errors import SourceError
    from conquest_infra.local.allowed_hosts import ServerAddresses
    from conquest_infra.local.data_directory import StartupError, get_default_data_directory
    from conquest_infra.local.news import LIVE, configure_news_source
    from conquest_infra.local.news_switch import read_saved_news_option
    from conquest_infra.local.server import serve_site
    from conquest_infra.local.server_options import ServerOptions
    from conquest_infra.local.smtp import PASSWORD_VARIABLE, SmtpServer

    directory = data.expanduser() if data else get_default_data_directory()
    with _validate_option("--public-url"):
        public_origin = None if public_url is None else _parse_public_origin(public_url)
    with _validate_option("--trusted-proxy"):
        if trusted_proxy and not public_origin:
            raise ValueError("it needs --public-url")
        proxies = (trusted_proxy or DEFAULT_TRUSTED_PROXIES) if public_origin else ()
        trusted_proxies = tuple(ip_network(proxy.strip(), strict=False) for proxy in proxies)
    with _validate_option("--smtp-url"):
        smtp_server = None if smtp_url is None else SmtpServer.from_url(smtp_url, os.environ.get(PASSWORD_VARIABLE, ""))
    with _validate_option("--mail-from"):
        sender = _choose_sender(mail_from, public_origin, has_smtp_server=smtp_server is not None)
    options = ServerOptions(
        host=host.strip() or LOOPBACK,
        port=port,
        directory=directory,
        time_zone=time_zone,
        sends_alerts=push or public_origin is not None,
        can_switch_news=news is None,
        is_invite_only=invite_only,
        public_origin=public_origin,
        trusted_proxies=trusted_proxies,
        smtp_server=smtp_server,
        mail_from=sender,
    )
    default_news = LIVE if public_origin else read_saved_news_option(directory)
    default_backup_count = DEFAULT_BACKUP_COUNT if public_origin else 0

    def handle_ready(addresses: ServerAddresses, operator_token: str, launch_token: str | None) -> None:
        if max_backup_count := default_backup_count if backup_count is None else backup_count:
            from conquest_infra.daily_backups import start_daily_backups

            start_daily_backups(directory, directory / "backups", max_backup_count)
        _print_addresses(addresses, operator_token)
        if news is None and default_news and not public_origin:
            typer.echo("It uses the real news, as you chose. That page can switch back to the sample.")
        if invite_only:
            typer.echo("A new account needs an invitation. `conquest admin invite` makes one.")
        typer.echo(f"Wars are kept in {directory}. Ctrl-C stops it.")
        if browser and launch_token:
            launch_url = f"{addresses.origin}/local/?launch={launch_token}"
            threading.Thread(target=webbrowser.open, args=[launch_url], daemon=True).start()

    try:
        configure_news_source(default_news if news is None else news)
        serve_site(options, handle_ready)
    except (StartupError, SourceError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _print_addresses(addresses: "ServerAddresses", operator_token: str) -> None:
    """A public server's output goes to the system's log, so it omits `operator_token`."""
    typer.echo(f"Conquest is ready at {addresses.local_origin}")
    if addresses.is_public:
        typer.echo(f"Point the reverse proxy for {addresses.origin} at that address.")
        return
    if addresses.origin != addresses.local_origin:
        typer.echo(f"Others on your network can join at {addresses.origin}")
    typer.echo(
        f"The clock and the outbox, for you alone: {addresses.local_origin}/local/?token={quote(operator_token)}"
    )
