"""Parses command-line values, ignoring case and surrounding whitespace."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar, get_args
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import typer

if TYPE_CHECKING:
    from conquest.engine.protocol import BotLevel

Name = TypeVar("Name", bound=str)


def parse_choice(choices: Sequence[Name], text: str, parameter: str) -> Name:
    for name in choices:
        if name == text.strip().lower():
            return name
    raise typer.BadParameter(f"{text!r} is not one of {', '.join(choices)}", param_hint=parameter)


def parse_bot_level(text: str, parameter: str) -> "BotLevel":
    from conquest.engine.protocol import BotLevel

    levels: tuple[BotLevel, ...] = get_args(BotLevel)
    return parse_choice(levels, text, parameter)


def parse_origin(url: str) -> str:
    try:
        address = urlsplit(url.strip())
        _ = address.port  # Raises ValueError unless the port is a number from 0 to 65535.
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="URL") from None
    if address.scheme not in ("http", "https") or not address.netloc:
        raise typer.BadParameter("it must begin with http:// or https://", param_hint="URL")
    return f"{address.scheme}://{address.netloc.lower()}"


def parse_time_zone(name: str) -> ZoneInfo:
    """Lists the time zone database, which is slow, only if `name` is not spelled exactly."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name.strip())
    for zone in available_timezones():
        if zone.lower() == name.strip().lower():
            return ZoneInfo(zone)
    raise typer.BadParameter(f"{name} is not an IANA time zone, such as Europe/Lisbon.")
