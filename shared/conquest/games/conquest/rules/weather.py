"""Phase 1. Records the day's cards and local events, and applies their losses in the day's first turn."""

from conquest.games.conquest.definitions.pieces import find_best_asset, remove_pieces
from conquest.games.conquest.events import CardInPlay, LocalEventInPlay
from conquest.games.conquest.rules.turn_context import TurnContext


def apply_weather(context: TurnContext) -> None:
    weather = context.weather
    for index, card in enumerate(weather.cards):
        context.ledger.append(CardInPlay(index, card.effect, card.value))

    for index, event in enumerate(weather.local):
        province = context.provinces[event.province]
        entry = LocalEventInPlay(index, event.province, province.owner, event.effect, event.value, None, False)
        context.ledger.append(entry)
        if not weather.first_turn_today:
            entry.already_struck = event.effect in ("lose_soldier", "lose_asset")
        elif event.effect == "lose_soldier" and province.soldiers:
            remove_pieces(province.units, "soldier")
            entry.lost = "soldier"
        elif event.effect == "lose_asset" and (asset := find_best_asset(province.assets)):
            remove_pieces(province.assets, asset)
            entry.lost = asset
