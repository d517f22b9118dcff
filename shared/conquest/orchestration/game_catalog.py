"""What the new-table form knows about each game."""

from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any

from pydantic import JsonValue

from conquest.core.errors import RequestError
from conquest.engine.protocol import AnyGame
from conquest.games.registry import GAME_NAMES, get_game


@cache
def build_game_catalog() -> dict[str, dict[str, Any]]:
    return {game.name: _build_entry(game) for game in map(get_game, GAME_NAMES)}


def _build_entry(game: AnyGame) -> dict[str, Any]:
    options_schema = game.options_codec.adapter.json_schema()
    return {
        "title": game.title,
        "pitch": game.tagline,
        "seats": list(game.seat_counts),
        "seats_by_options": _list_seats_by_options(game, options_schema),
        "runs_its_own_length": game.has_turn_limit,
        "options": options_schema,
    }


def _list_seats_by_options(game: AnyGame, schema: dict[str, Any]) -> list[tuple[dict[str, JsonValue], list[int]]]:
    """Returns the valid seat counts for each combination of the options that restrict them."""
    default_counts = _list_valid_seat_counts(game, {})
    values_by_option = {
        name: values
        for name, option in schema.get("properties", {}).items()
        if (values := [False, True] if option.get("type") == "boolean" else option.get("enum"))
        and any(_list_valid_seat_counts(game, {name: value}) != default_counts for value in values)
    }
    combinations = (dict(zip(values_by_option, values, strict=True)) for values in product(*values_by_option.values()))
    return [(options, _list_valid_seat_counts(game, options)) for options in combinations]


def _list_valid_seat_counts(game: AnyGame, raw_options: dict[str, JsonValue]) -> list[int]:
    options, seat_counts = game.options_codec.load(raw_options), []
    for seat_count in game.seat_counts:
        with suppress(RequestError):
            game.validate_table(options, seat_count)
            seat_counts.append(seat_count)
    return seat_counts
