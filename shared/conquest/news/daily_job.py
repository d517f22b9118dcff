"""The scheduled job that creates Saturday's board and the day's weather."""

from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from conquest.core import clock, queues
from conquest.engine.map_models import Map, Week
from conquest.maps.weekly_board import build_world_map
from conquest.news import queries, repository, source_config
from conquest.news.board import LOOKBACK_DAYS, build_week, count_coverage
from conquest.news.daily_counts import list_days_before
from conquest.news.sources import sample
from conquest.store import news
from conquest.store.base import ConditionFailedError, TransactionConflictError

MIN_REAL_CITY_COUNT = 30
"""Real news replaces a new stack's sample board once it covers this many cities."""


def run_daily_job() -> None:
    """Creates a missing board, stores today's forecast and queues the front page. Idempotent."""
    source_config.get_config().catch_up()
    create_board_if_missing()
    queries.get_forecast(clock.today())
    queues.enqueue_lobby_refresh()


def create_board_if_missing() -> None:
    """Keeps the previous board if the past week has no news, and uses the sample board if there is none."""
    saturday = clock.get_week_start(clock.today())
    current = repository.get_week_repository().get_latest(str(saturday))
    is_placeholder = current is not None and current.invented and not source_config.get_config().invented
    if current and current.saturday == str(saturday) and not is_placeholder:
        _replace_sparse_first_board(current, saturday)
        return
    _, version = repository.get_week_repository().get_with_version(str(saturday))
    week = _build_week_from_counts(saturday, saturday, MIN_REAL_CITY_COUNT if is_placeholder else 1)
    if week is None and (current is None or is_placeholder):
        week = _build_week_from_counts(saturday, clock.today() + timedelta(days=1), MIN_REAL_CITY_COUNT)
    if week:
        _save_board(week, build_world_map(week), version)
    elif current is None:
        week, world_map = _build_sample_board()
        _save_board(week.copy_with(saturday=str(saturday)), world_map, version)


def create_first_board() -> None:
    """Creates this week's board from however little news there is, unless a real one exists."""
    current = repository.get_week_repository().get(str(clock.get_week_start(clock.today())))
    if current is None or current.invented:
        recreate_board()


def _replace_sparse_first_board(current: Week, saturday: date) -> None:
    """Live news can start with a board from one poll of the feeds. It is replaced once, when there is enough news."""
    weeks = repository.get_week_repository()
    is_live = source_config.get_config().source is None
    if not is_live or not _is_sparse(current) or weeks.get_latest(str(saturday - timedelta(days=1))):
        return
    _, version = weeks.get_with_version(str(saturday))
    week = _build_week_from_counts(saturday, clock.today() + timedelta(days=1), MIN_REAL_CITY_COUNT)
    if week and not _is_sparse(week):
        _save_board(week, build_world_map(week), version)


def _is_sparse(week: Week) -> bool:
    return sum(city.stories > 0 for city in week.cities.values()) < MIN_REAL_CITY_COUNT


def recreate_board() -> Week | None:
    """Rebuilds this week's board from the current counts. Wars in progress keep their boards."""
    saturday = clock.get_week_start(clock.today())
    _, version = repository.get_week_repository().get_with_version(str(saturday))
    week = _build_week_from_counts(saturday, saturday, 1) or _build_week_from_counts(
        saturday, clock.today() + timedelta(days=1), 1
    )
    if week:
        _save_board(week, build_world_map(week), version)
        queues.enqueue_lobby_refresh()
    return week


def _build_week_from_counts(saturday: date, end_day: date, min_city_count: int) -> Week | None:
    days = list_days_before(end_day, LOOKBACK_DAYS)
    counts_by_day = repository.load_by_day(repository.get_counts_repository(), days[-1], days[0])
    if len(count_coverage(days[:7], counts_by_day)) < min_city_count:
        return None
    week = build_week(end_day, counts_by_day, invented=source_config.get_config().invented)
    return week.copy_with(saturday=str(saturday))


@cache
def _build_sample_board() -> tuple[Week, Map]:
    week = sample.build_sample_week()
    return week, build_world_map(week)


def _save_board(week: Week, world_map: Map, expected_version: int) -> None:
    map_item = repository.get_map_repository().build_item(week.saturday, world_map)
    with suppress(ConditionFailedError, TransactionConflictError):  # A concurrent run stored the board first.
        news.commit_items(
            repository.get_week_repository().build_item(week.saturday, week), expected_version, [map_item]
        )
