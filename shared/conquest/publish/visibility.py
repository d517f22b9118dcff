"""Filters a stored step for a seat or for the public. Game state leaves the server only through this module."""

from collections.abc import Container

from pydantic import JsonValue

from conquest.core.identity_cache import cache_by_identity
from conquest.core.model import UnvalidatedJson
from conquest.core.scalar_types import SeatIndex
from conquest.engine.map_models import Map
from conquest.engine.news_inputs import Weather
from conquest.engine.news_quoting import paraphrase_victim_headlines
from conquest.games.registry import get_game, uses_news
from conquest.store import steps
from conquest.store.models.step import StoredStep
from conquest.store.models.war import War
from conquest.store.models.war_settings import WarSettings


def build_view(war: War, step: StoredStep, seat: SeatIndex | None) -> JsonValue:
    """The result is shared between callers, and must not be modified."""
    return _build_state_view(step.state, war.settings.game, war.status == "finished", seat)


@cache_by_identity(32)  # `war.json` repeats the step file's view at every submission.
def _build_state_view(stored_state: JsonValue, game_name: str, is_finished: bool, seat: SeatIndex | None) -> JsonValue:
    game = get_game(game_name)
    state = game.state_codec.load(stored_state)
    view = game.get_revealed_view(state) if is_finished else game.get_view(state, seat)
    return view.model_dump(mode="json", by_alias=True)


def get_visible_events(war: War, step: StoredStep, seat: SeatIndex | None) -> UnvalidatedJson:
    if war.status == "finished" or not has_hidden_information(war):
        return step.events
    game = get_game(war.settings.game)
    return game.events_codec.dump(
        game.filter_events(game.state_codec.load(step.state), game.events_codec.load(step.events), seat)
    )


def find_map(war: War) -> Map | None:
    return steps.load_war_map(war).map if war.progress.step >= 0 and uses_news(war.settings.game) else None


def get_side(settings: WarSettings, seat: SeatIndex) -> int:
    game = get_game(settings.game)
    return game.get_side(game.options_codec.load(settings.options), seat)


def get_teams(settings: WarSettings) -> list[list[SeatIndex]]:
    game = get_game(settings.game)
    return game.get_teams(game.options_codec.load(settings.options), settings.seats)


def get_teammates(war: War, seat: SeatIndex) -> list[SeatIndex]:
    """Returns the other seats of the team of `seat`. Empty at a waiting table, where seats and teams can change."""
    teams = [] if war.status in ("waiting", "closed") else get_teams(war.settings)
    return [other for team in teams if seat in team for other in team if other != seat]


def has_hidden_information(war: War) -> bool:
    game = get_game(war.settings.game)
    return game.has_hidden_information(game.options_codec.load(war.settings.options))


def is_revealed(war: War) -> bool:
    return war.status == "finished" and has_hidden_information(war)


def get_public_weather(war: War, step: StoredStep) -> Weather:
    """A removed headline's card loses its source but keeps its index, by which the ledger refers to it."""
    removed_headlines = war.publication.removed_headlines
    # A headline is removed by the text that was displayed, which is either the stored one or its plain sentence.
    weather = paraphrase_victim_headlines(_remove_sources(step.weather or Weather(), removed_headlines))
    return _remove_sources(weather, removed_headlines)


def _remove_sources(weather: Weather, removed_headlines: Container[str | None]) -> Weather:
    return weather.copy_with(
        cards=[card.without_source() if card.headline in removed_headlines else card for card in weather.cards],
        local=[event.without_source() if event.headline in removed_headlines else event for event in weather.local],
    )
