"""Read access to the news. Imports no classifier, geometry or HTTP client, to keep cold starts short."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta

from conquest.core import clock
from conquest.core.errors import NotFoundError
from conquest.core.model import Model
from conquest.core.scalar_types import Timestamp
from conquest.engine.map_models import City, Map, Week
from conquest.engine.news_inputs import Card, LocalEvent
from conquest.games.registry import get_news_glossary
from conquest.news import repository, source_config
from conquest.news.deduplication import is_duplicate_story
from conquest.news.headline import Headline
from conquest.news.weather.forecast import BASELINE_DAYS, BOARD_LIFETIME, Forecast, build_forecast

HOT_CITY_COUNT = 8
ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class HotCity:
    id: str
    city: City
    heat: float
    headline: Headline


@dataclass(frozen=True)
class FrontPageNews:
    day: date
    week: Week
    map: Map
    cards: list[Card]
    glossary: Model
    """Conquest's glossary, which describes each card's effect."""
    local: list[LocalEvent]
    heat: dict[str, float]
    hottest: list[HotCity]
    down: bool
    invented: bool
    """The board or the weather comes from the sample stories."""
    has_real_stories: bool


def get_week(timestamp: Timestamp) -> Week:
    """The latest board created at or before `timestamp`."""
    saturday = str(clock.get_week_start(clock.to_local_date(timestamp)))
    week = repository.get_week_repository().get_latest(saturday)
    if week is None or week.saturday != saturday:
        source_config.get_config().catch_up()
        week = repository.get_week_repository().get_latest(saturday) or repository.get_week_repository().get_latest(
            str(date.max)
        )
    if week is None:
        raise NotFoundError("no_board", "The first board is still being carved. Try again in a minute.")
    return week


def get_forecast(day: date) -> Forecast:
    """The first call for `day` stores its forecast. A future day, or any day before the first story, has no weather."""
    if stored := repository.get_forecast_repository().get(str(day)):
        return stored.paraphrase_victim_headlines()
    source_config.get_config().catch_up()
    progress = repository.get_progress_repository().get(repository.PROGRESS_KEY)
    if day > clock.today() or progress is None or progress.latest_story is None:
        return Forecast(down=True)
    first_day = day - ONE_DAY * (BASELINE_DAYS + 1)
    earlier = repository.load_by_day(repository.get_forecast_repository(), first_day, day)
    weather_by_day = {past_day: stored.weather for past_day, stored in earlier.items()}
    forecast = build_forecast(
        day,
        repository.load_by_day(repository.get_counts_repository(), first_day, day),
        weather_by_day,
        [week.cities for week in _load_recent_weeks(day)],
        invented=source_config.get_config().invented,
    )
    # A day with little news can reuse yesterday's stories, so yesterday's removed headlines stay removed.
    forecast = forecast.copy_story_removals_from(earlier.get(day - ONE_DAY, Forecast()))
    return repository.get_forecast_repository().put_if_absent(str(day), forecast)


def _load_recent_weeks(day: date) -> list[Week]:
    """The boards that can be in use on `day`, latest first."""
    weeks = repository.get_week_repository()
    recent = list(weeks.get_range(str(day - BOARD_LIFETIME), str(day)).values())
    return recent[::-1] or list(filter(None, [weeks.get_latest(str(day))]))


def get_front_page_news(withheld_titles: Collection[str] = ()) -> FrontPageNews:
    """Omits a hot city whose headline reports the same story as one of `withheld_titles`."""
    now = clock.now()
    day, week = clock.to_local_date(now), get_week(now)
    forecast = get_forecast(day)
    weather = forecast.get_board_weather(week.cities)
    return FrontPageNews(
        day=day,
        week=week,
        map=get_world_map(week),
        cards=weather.cards,
        glossary=get_news_glossary(),
        local=weather.local,
        heat=weather.heat,
        hottest=[
            hot
            for hot in _list_hot_cities(week, forecast)
            if not any(is_duplicate_story(title, [hot.headline.title]) for title in withheld_titles)
        ],
        down=forecast.down,
        invented=week.invented or forecast.invented,
        has_real_stories=not (forecast.invented or forecast.down),
    )


def get_world_map(week: Week) -> Map:
    """The map that was stored with `week`."""
    world_map = repository.get_map_repository().get(week.saturday)
    if world_map is None:
        raise NotFoundError("no_board", f"No board was carved on {week.saturday}.")
    return world_map


def list_unused_headlines(day: date, day_count: int = 1) -> list[Headline]:
    """Sampled headlines from the `day_count` days before `day` that the site does not quote, latest day first."""
    counts_by_day = repository.load_by_day(
        repository.get_counts_repository(), day - ONE_DAY * day_count, day - ONE_DAY
    ).values()
    # A day with little news takes its cards from earlier days.
    card_candidates = {
        best.title for day_counts in counts_by_day for topic in day_counts.world.values() for best in topic.best
    }
    used = list_quoted_headlines(day, day_count) | card_candidates
    return [
        headline
        for day_counts in reversed(counts_by_day)
        for headline in day_counts.sampled_headlines
        if headline.title not in used
    ]


def list_quoted_headlines(day: date, day_count: int) -> set[str]:
    """Headlines of cards, local events and hot cities on `day` and `day_count` days before, plus removed ones."""
    forecasts = repository.load_by_day(repository.get_forecast_repository(), day - ONE_DAY * day_count, day) | {
        day: get_forecast(day)
    }
    quoted: set[str] = set()
    for past_day, forecast in forecasts.items():
        quoted.update(
            effect.headline for effect in (*forecast.weather.cards, *forecast.weather.local) if effect.headline
        )
        quoted.update(hot.headline.title for hot in _list_hot_cities(get_week(clock.get_day_start(past_day)), forecast))
        quoted.update(forecast.removed_story_ids)
    return quoted


def _list_hot_cities(week: Week, forecast: Forecast) -> list[HotCity]:
    heat, leads = forecast.weather.heat, forecast.leads
    hot = (HotCity(id_, city, heat[id_], leads[id_]) for id_, city in week.cities.items() if id_ in leads)
    return sorted(hot, key=lambda city: -city.heat)[:HOT_CITY_COUNT]
