"""Computes choices and suggested orders for a draft. Nothing here changes the war."""

from pydantic import JsonValue

from conquest.core import clock, entropy
from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex
from conquest.engine.dice import SECRET_BYTES
from conquest.engine.validation import parse_request_field
from conquest.games.registry import get_bot_advisor, get_game
from conquest.store import steps, wars
from conquest.store.models.war import War
from conquest.store.rate_limits import BatchedRateLimit, RateLimit
from conquest.wars import guards, lifecycle, weather_and_bonuses

PREVIEW_LIMIT = BatchedRateLimit("previews in a minute", 240, clock.MINUTE, batch_size=20)
SUGGESTION_LIMIT = RateLimit("suggestions in a minute", 60, clock.MINUTE)


def get_choices(war: War, player: str, draft: JsonValue) -> Model:
    """Returns the orders that `player` can add to `draft`."""
    seat = guards.require_living_seat(war, player)
    PREVIEW_LIMIT.consume_quota(f"{player} in {war.id}")
    return compute_choices(war, seat, draft)


def compute_choices(war: War, seat: SeatIndex, draft: JsonValue) -> Model:
    game = get_game(war.settings.game)
    state = game.state_codec.load(steps.load_latest_step(war).state)
    return game.get_choices(
        state,
        seat,
        parse_request_field(game.orders_codec, draft, "orders"),
        weather_and_bonuses.build_preview_inputs(war, seat),
    )


def suggest_orders(war_id: str, player: str) -> JsonValue:
    war = wars.load_war(war_id)
    seat = guards.require_living_seat(war, player)
    if not war.settings.practice:
        raise RequestError("not_practice", "Orders are suggested at practice tables only.")
    SUGGESTION_LIMIT.consume_quota(player)
    game = get_game(war.settings.game)
    state = game.state_codec.load(steps.load_latest_step(war).state)
    day, seed = (
        weather_and_bonuses.build_preview_inputs(war, seat),
        entropy.draw_bytes(SECRET_BYTES, "suggestion_seed", player),
    )
    return game.orders_codec.dump(
        get_bot_advisor(game.name).choose_orders(
            state, seat, lifecycle.STAND_IN_LEVEL, day, seed, lifecycle.estimate_last_turn(war)
        )
    )
