"""The state after the weather and income phases, which every general can compute before giving orders."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from conquest.engine.fixed_dice import FixedDice
from conquest.engine.graph import compute_distances
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.definitions.economy_constants import Purse
from conquest.games.conquest.definitions.pieces import find_best_agent
from conquest.games.conquest.events import Earned
from conquest.games.conquest.rules import income, weather
from conquest.games.conquest.rules.turn_context import EMPIRE, TurnContext
from conquest.games.conquest.state import GameState

MAX_DISTANCE = 6
"""Distances are capped at this number of borders."""


class TurnForecast:
    def __init__(self, state: GameState, day: DayInputs, last_turn: int | None) -> None:
        # Sorted by ID, so that no decision depends on the key order of a JSON object.
        self._before, self._day = replace(state, provinces=dict(sorted(state.provinces.items()))), day
        context = self._run_income_phase(politicked=set())
        self.state = context.state
        self.provinces, self.terms, self.geography = context.provinces, context.terms, context.geography
        self.weather, self.cards = context.weather, context.card_effects
        self.income = _get_income_by_province(context)
        self.turns_left = None if last_turn is None else max(0, last_turn - state.turn)
        """Excludes the current turn."""
        self.neighbors = {id_: list(self.geography.get_neighbors(id_)) for id_ in self.provinces}
        self._card_modifier = sum(
            int(card.amount) * {"attack": 1, "defense": -1}.get(card.effect, 0) for card in self.weather.cards
        )
        self._local: Counter[tuple[str, str]] = Counter()
        for event in self.weather.local:
            self._local[event.province, event.effect] += int(event.amount)
        self.seats = context.seats
        self.empires = {seat: Empire(self, seat) for seat in self.seats}

    def get_weather_modifier(self, source: str, target: str) -> int:
        return self._card_modifier + self._local.get((source, "attack"), 0) - self._local.get((target, "defense"), 0)

    @cached_property
    def politick_gains(self) -> dict[str, Purse]:
        return {
            id_: Purse(boosted.money - self.income[id_].money, boosted.energy - self.income[id_].energy)
            for id_, boosted in _get_income_by_province(self._run_income_phase(politicked=set(self.provinces))).items()
        }

    def _run_income_phase(self, politicked: set[str]) -> TurnContext:
        context = TurnContext(self._before, {}, self._day, FixedDice())
        context.politicked = politicked
        weather.apply_weather(context)
        income.pay_income(context)
        return context


class Empire:
    """One general's provinces, fronts and pieces."""

    def __init__(self, forecast: TurnForecast, seat: int) -> None:
        provinces, neighbors = forecast.provinces, forecast.neighbors
        self.seat = seat
        self.provinces = forecast.state.get_provinces(seat)
        self.rival_seats = [other for other in forecast.seats if not forecast.state.is_friendly(seat, other)]
        self.targets = {
            id_: province
            for id_, province in provinces.items()
            if province.owner is None or province.owner in self.rival_seats
        }
        """The neutral and rival provinces."""
        self.fronts = [(id_, other) for id_ in self.provinces for other in neighbors[id_] if other in self.targets]
        """(Own province, adjacent target) pairs."""
        self.rival_fronts = [(id_, other) for id_, other in self.fronts if provinces[other].owner is not None]
        self.neutral_fronts = [(id_, other) for id_, other in self.fronts if provinces[other].owner is None]
        self.rival_provinces = [id_ for id_, province in self.targets.items() if province.owner is not None]
        self.assassin_targets = [id_ for id_ in self.rival_provinces if find_best_agent(provinces[id_].units)]
        """Rival provinces that contain an agent."""
        self.stock: Counter[tuple[str, str]] = Counter()
        """Counts by (province, piece), with totals under (EMPIRE, piece)."""
        for id_, province in self.provinces.items():
            for piece, count in (*province.units.items(), *province.assets.items()):
                self.stock[id_, piece] = count
                self.stock[EMPIRE, piece] += count
        self.buys_only_soldiers = False
        """A restriction for measuring what the other pieces are worth."""
        self._neighbors = neighbors

    @cached_property
    def rival_distances(self) -> dict[str, int]:
        return _compute_capped_distances(self.rival_provinces, self._neighbors)

    @cached_property
    def front_distances(self) -> dict[str, int]:
        return _compute_capped_distances(list(self.targets), self._neighbors)


def _get_income_by_province(context: TurnContext) -> dict[str, Purse]:
    earned = [entry for entry in context.ledger if isinstance(entry, Earned)]
    return {entry.province: Purse(entry.money.paid, entry.energy.paid) for entry in earned}


def _compute_capped_distances(goals: list[str], neighbors: dict[str, list[str]]) -> dict[str, int]:
    distances = compute_distances(goals, neighbors.__getitem__)
    return {id_: min(distances.get(id_, MAX_DISTANCE), MAX_DISTANCE) for id_ in neighbors}
