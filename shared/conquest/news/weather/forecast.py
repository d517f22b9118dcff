"""Builds one day's weather from the daily counts."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta

from conquest.core.model import Model
from conquest.engine.news_inputs import Weather
from conquest.engine.news_quoting import paraphrase_victim_headlines
from conquest.news.daily_counts import Coordinates, CountsByDay, DailyCounts, list_days_before
from conquest.news.headline import Headline
from conquest.news.weather.provinces import BoardCities, ProvinceLocator
from conquest.store import stored_names

BASELINE_DAYS = 7
"""The number of past days that give a city's or a kind's baseline story count."""
BOARD_LIFETIME = timedelta(weeks=5)
"""Stories are assigned to the provinces of boards up to this age, which an epic war can still be using."""


class Forecast(Model):
    """Covers the provinces of every recent board, and every city in the news, so it applies to any week's board."""

    model_config = stored_names.build_config(stored_names.FORECAST)

    weather: Weather = Weather()
    """Use `get_board_weather`, because one story can be here once for each board."""
    event_coordinates: dict[str, Coordinates] = {}
    """Where each province's local event happened."""
    leads: dict[str, Headline] = {}
    """A headline for each of the most-covered hot provinces."""
    down: bool = False
    """True if there was no news, in which case the weather has no effects."""
    invented: bool = False
    removed_story_ids: list[str] = []
    """Headlines that an operator has removed. A plain sentence can recur, so its link stands in for it."""

    def get_board_weather(self, cities: BoardCities) -> Weather:
        """Omits a local event that happened in another province of `cities`."""
        weather, locator = self.weather.filter_by_provinces(cities), ProvinceLocator(cities)
        local = [
            event
            for event in weather.local
            if event.province not in self.event_coordinates
            or locator.find_province(self.event_coordinates[event.province]) == event.province
        ]
        return weather.copy_with(local=local)

    def paraphrase_victim_headlines(self) -> "Forecast":
        leads = {province: lead.paraphrase_victim_headline() for province, lead in self.leads.items()}
        return self.copy_with(weather=paraphrase_victim_headlines(self.weather), leads=leads)

    def list_quoted_headlines(self) -> set[str]:
        return {headline for headline, _ in self._list_citations()}

    def without_headlines(self, headlines: Collection[str]) -> "Forecast":
        kept_cards = [card for card in self.weather.cards if card.headline not in headlines]
        kept_local = [event for event in self.weather.local if event.headline not in headlines]
        removed = (identifier for headline, identifier in self._list_citations() if headline in headlines)
        return self.copy_with(
            weather=self.weather.copy_with(cards=kept_cards, local=kept_local),
            leads={city: lead for city, lead in self.leads.items() if lead.title not in headlines},
            removed_story_ids=sorted({*self.removed_story_ids, *removed}),
        )

    def copy_story_removals_from(self, earlier: "Forecast") -> "Forecast":
        return self.without_headlines(
            {headline for headline, identifier in self._list_citations() if identifier in earlier.removed_story_ids}
        )

    def _list_citations(self) -> list[tuple[str, str]]:
        """Each displayed headline, with the value that identifies its story in `removed_story_ids`."""
        sources = [
            *(
                (effect.headline, effect.paraphrased, effect.url)
                for effect in (*self.weather.cards, *self.weather.local)
            ),
            *((lead.title, lead.paraphrased, lead.url) for lead in self.leads.values()),
        ]
        return [(title, url if paraphrased and url else title) for title, paraphrased, url in sources if title]


def build_forecast(
    day: date,
    counts_by_day: CountsByDay,
    weather_by_day: Mapping[date, Weather],
    boards: Sequence[BoardCities] = (),
    *,
    invented: bool = False,
) -> Forecast:
    """Uses the counts of the day before `day`, or of `day` itself if that has no stories. `boards` is latest first."""
    # Imported lazily: a forecast is built once a day but read on every turn's cold start.
    from conquest.news.weather.cards import select_cards
    from conquest.news.weather.heat import list_hot_provinces
    from conquest.news.weather.local import select_local_events

    news_day = next(
        (
            past_day
            for past_day in (day - timedelta(days=1), day)
            if past_day in counts_by_day and counts_by_day[past_day].stories
        ),
        None,
    )
    if news_day is None:
        return Forecast(down=True)
    latest = counts_by_day[news_day]
    past_counts = [
        counts_by_day[past_day] for past_day in list_days_before(news_day, BASELINE_DAYS) if past_day in counts_by_day
    ]
    past_weather = [weather_by_day.get(past_day, Weather()) for past_day in list_days_before(day, BASELINE_DAYS)]
    day_before = counts_by_day.get(news_day - timedelta(days=1), DailyCounts())
    hot_provinces = list_hot_provinces(latest, past_counts, boards)
    events = select_local_events(latest, past_weather, boards)
    return Forecast(
        weather=Weather(
            heat={province: heat for province, (heat, _) in hot_provinces.items()},
            cards=select_cards(latest, day_before, past_counts, past_weather),
            local=[event for event, _ in events],
        ),
        event_coordinates={event.province: coordinates for event, coordinates in events if coordinates},
        leads={province: lead.paraphrase_victim_headline() for province, (_, lead) in hot_provinces.items() if lead},
        invented=invented,
    )
