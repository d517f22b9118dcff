"""Converts a played turn to JSON: the scenario that reproduces it, and its result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue, StrictBool

from conquest.engine.news_inputs import DayInputs, NewsSourced
from conquest.engine.protocol import JsonCodec, Transition
from conquest.games.conquest.definitions.economy_constants import FIRST_TARIFF
from conquest.games.conquest.definitions.field_types import JsonDataclass, NonNegativeInt
from conquest.games.conquest.events import Event
from conquest.games.conquest.game import GAME
from conquest.games.conquest.orders import Order
from conquest.games.conquest.rules.scoring import compute_score
from conquest.games.conquest.state import GameState, General, Province

HEADLINE_FIELDS = {"__all__": set(NewsSourced.model_fields)}
OMITTED_DEFAULTS: dict[str, JsonValue] = {"tariff": FIRST_TARIFF, "team_count": 0, "resigned": {}, "bonus_days": {}}


@dataclass(slots=True)
class ScoredGeneral(General):
    """A general as a result lists them. A scenario may keep the two extra fields, and they are ignored."""

    alive: StrictBool = True
    points: NonNegativeInt = 0


@dataclass(slots=True)
class ResultState(JsonDataclass):
    """A result without its ledger."""

    turn: int
    initiative: int
    generals: list[ScoredGeneral]
    provinces: dict[str, Province]
    winner: int | None


RESULT_STATE_CODEC = JsonCodec[ResultState](ResultState)


def dump_result(step: Transition[GameState, Event]) -> dict[str, JsonValue]:
    fields: Any = RESULT_STATE_CODEC.dump(_build_result_state(step.state))
    return {**fields, "ledger": GAME.events_codec.dump(step.events)}


def dump_result_json(step: Transition[GameState, Event]) -> bytes:
    fields = RESULT_STATE_CODEC.adapter.dump_json(_build_result_state(step.state))
    return b'%b,"ledger":%b}' % (fields.removesuffix(b"}"), GAME.events_codec.dump_json(step.events))


def dump_scenario(
    state: GameState, orders: Mapping[int, Sequence[Order]], day: DayInputs, seed: bytes
) -> dict[str, JsonValue]:
    """Omits headlines, because records are permanent and the rules do not read them."""
    living_seats = state.get_living_seats()
    bonuses = {str(seat): Counter(day.bonuses[seat]) for seat in living_seats if seat in day.bonuses}
    state_fields: Any = GAME.state_codec.dump(state)
    weather = day.weather.filter_by_provinces(state.provinces)
    scenario: dict[str, Any] = {
        **{name: state_fields[name] for name in ("turn", "initiative", "classic", "tariff")},
        "team_count": state.team_count,
        **{name: state_fields[name] for name in ("borders", "sea_lanes", "generals", "provinces", "resigned")},
        "weather": weather.model_dump(mode="json", exclude={"cards": HEADLINE_FIELDS, "local": HEADLINE_FIELDS}),
        "bonuses": {seat: list(counts) for seat, counts in bonuses.items()},
        "bonus_days": {seat: dict(counts) for seat, counts in bonuses.items() if counts.total() > len(counts)},
        "orders": {str(seat): GAME.orders_codec.dump(list(orders[seat])) for seat in living_seats if seat in orders},
        "dice": {"seed": seed.hex()},
    }
    return {name: value for name, value in scenario.items() if (name, value) not in OMITTED_DEFAULTS.items()}


def _build_result_state(state: GameState) -> ResultState:
    scores = [compute_score(state, seat) for seat in range(len(state.generals))]
    generals = [
        ScoredGeneral(general.capital, general.money, general.energy, general.probes, score.provinces > 0, score.points)
        for general, score in zip(state.generals, scores, strict=True)
    ]
    return ResultState(state.turn, state.initiative, generals, state.provinces, state.find_winner())
