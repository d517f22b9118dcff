"""`conquest news`: runs the news pipeline on local files and prints its readings, board or weather."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar
from zoneinfo import ZoneInfo

import typer

from conquest_infra.argument_parsing import parse_time_zone

if TYPE_CHECKING:
    from conquest.news.daily_counts import CountsByDay
    from conquest.news.sources.errors import SourceError
    from conquest.news.story import Story

T = TypeVar("T")

CHUNK_SIZE = 2000
PROGRESS_SECONDS = 1

app = typer.Typer()
news = typer.Typer(help="See what the news will do.", no_args_is_help=True)
app.add_typer(news, name="news")


def _parse_date(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a date written YYYY-MM-DD") from None
    if not 1980 <= day.year < 3000:
        raise typer.BadParameter(f"there is no news for the year {day.year}")
    return day


FILE_HELP = "A story file (JSON lines), a feed or a GKG file; - is standard input."
FilesArgument = Annotated[list[str], typer.Argument(metavar="FILE...", help=FILE_HELP)]
DateOption = Annotated[date, typer.Option("--date", parser=_parse_date, metavar="YYYY-MM-DD")]
TimeZoneOption = Annotated[
    ZoneInfo, typer.Option("--time-zone", parser=parse_time_zone, metavar="ZONE", help="Whose midnight ends a day.")
]


@news.command()
def read(file: Annotated[str, typer.Argument(help=FILE_HELP)]) -> None:
    """Print each story's title, kind and cities, a line a story."""
    from conquest.news.reading.reader import read_titles
    from conquest.news.story import Story

    line_count = error_count = 0
    with _exit_on_read_error(f"{file}: "):
        for chunk in _chunk_with_progress(_read_entries(file)):
            line_count += len(chunk)
            readings = iter(read_titles([entry.title for entry in chunk if isinstance(entry, Story)]))
            for entry in chunk:
                if isinstance(entry, Story):
                    reading = next(readings)
                    cities = [f"{place.name}, {place.country}" for place in reading.places]
                    _print_json({"title": entry.title, "kind": reading.kind, "cities": cities})
                else:
                    error_count += 1
                    _print_json({"error": str(entry)})
    if not line_count:
        typer.echo(f"{file}: it holds no story with a title", err=True)
    if error_count:
        typer.echo(
            f"{file}: {error_count:,} of its lines could not be read; each has an error line in its place", err=True
        )
        raise typer.Exit(1)


@news.command()
def board(
    files: FilesArgument,
    saturday: DateOption,
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw the board here too.")] = None,
    zone: TimeZoneOption = "UTC",  # type: ignore[assignment]
) -> None:
    """Print the board carved on a Saturday from the seven days before it."""
    from conquest.core.clock import get_week_start
    from conquest.maps.svg_export import render_svg
    from conquest.maps.weekly_board import build_world_map
    from conquest.news.board import build_week
    from conquest.news.daily_counts import list_days_before

    if saturday != get_week_start(saturday):
        message = f"{saturday} is a {saturday:%A}; its board was carved on Saturday {get_week_start(saturday)}"
        raise typer.BadParameter(message, param_hint="--date")
    counts_by_day = _count_stories(files, zone, saturday)
    if not counts_by_day.keys() & set(list_days_before(saturday, 7)):
        typer.echo(f"No story is from the seven days before {saturday}, so this board is all filling.", err=True)
    week = build_week(saturday, counts_by_day)
    world_map_data = build_world_map(week)
    if svg:
        with _exit_on_read_error(f"{svg}: "):
            svg.write_text(render_svg(world_map_data), encoding="utf-8")
    provinces = {id_: city.model_dump(exclude={"country"}) for id_, city in week.cities.items()}
    _print_json(
        {"provinces": provinces, "borders": world_map_data.borders, "sea_lanes": world_map_data.to_board().sea_lanes}
    )


@news.command()
def weather(files: FilesArgument, day: DateOption, zone: TimeZoneOption = "UTC") -> None:  # type: ignore[assignment]
    """Print a day's weather on that week's board, as a scenario takes it, had every earlier day been dealt."""
    from conquest.core.clock import get_week_start
    from conquest.news.board import build_week
    from conquest.news.weather.history import build_forecasts, build_weeks

    counts_by_day = _count_stories(files, zone, day)
    saturday = get_week_start(day)
    week = build_week(saturday, counts_by_day)
    forecast = build_forecasts(counts_by_day, build_weeks(counts_by_day, saturday) | {saturday: week}, day)[day]
    if forecast.down:
        typer.echo(f"No story is from {day} or the day before, so the weather is calm.", err=True)
    board_weather = forecast.get_board_weather(week.cities)
    _print_json(board_weather.model_dump(exclude_none=True) | {"first_turn_today": True})


def _count_stories(names: list[str], zone: ZoneInfo, last_day: date) -> "CountsByDay":
    from conquest.news.aggregation import StoryAggregator
    from conquest.news.sources.files import require_dated_stories

    aggregator = StoryAggregator(zone)
    end = datetime.combine(last_day, datetime.max.time(), zone)
    undated_count = 0
    with _exit_on_read_error():
        for chunk in _chunk_with_progress(
            story for name in names for story in require_dated_stories(name, _read_entries(name))
        ):
            undated_count += sum(story.published is None for story in chunk)
            aggregator.add_stories(story for story in chunk if story.published and story.published <= end)
    if undated_count:
        typer.echo(f"Left out for having no `published` time: {undated_count:,}", err=True)
    return aggregator.counts_by_day


def _read_entries(name: str) -> Iterator["Story | SourceError"]:
    from conquest.news.sources import files

    return files.read_entries(sys.stdin.buffer) if name == "-" else files.read_file_entries(Path(name))


def _chunk_with_progress(stories: Iterable[T]) -> Iterator[list[T]]:
    remaining, read_count, reported_at = iter(stories), 0, time.monotonic()
    while chunk := list(islice(remaining, CHUNK_SIZE)):
        yield chunk
        read_count += len(chunk)
        if time.monotonic() - reported_at > PROGRESS_SECONDS and len(chunk) == CHUNK_SIZE:
            typer.echo(f"{read_count:,} stories read", err=True)
            reported_at = time.monotonic()


@contextmanager
def _exit_on_read_error(prefix: str = "") -> Iterator[None]:
    from conquest.news.sources.errors import SourceError

    try:
        yield
    except BrokenPipeError:
        raise
    except (SourceError, OSError) as error:
        typer.echo(f"Error: {prefix}{error.strerror if isinstance(error, OSError) else error}", err=True)
        raise typer.Exit(1) from error


def _print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")
