"""The mutable context of a turn during resolution: a copy of the state, and data that lasts for that turn only."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from conquest.engine.dice import Dice
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.definitions.pieces import Agent
from conquest.games.conquest.orders import Order
from conquest.games.conquest.state import GameState

if TYPE_CHECKING:
    from conquest.games.conquest.events import Event

EMPIRE = ""
"""The province key for agents that act from anywhere: spies and hackers."""


class TurnContext:
    def __init__(self, state: GameState, orders: Mapping[int, Sequence[Order]], day: DayInputs, dice: Dice) -> None:
        self.state = state.copy()
        self.provinces = self.state.provinces
        self.generals = self.state.generals
        self.geography = state.geography
        self.terms = state.terms
        self.seats = state.get_acting_order()
        self.weather = day.weather.filter_by_provinces(self.provinces)
        self.bonuses = day.bonuses
        self.dice = dice
        self.orders = {seat: dict(enumerate(orders.get(seat, ()))) for seat in self.seats}
        """Orders by seat, then by index in the submission. Wiped orders are removed."""
        self.busy_agents: defaultdict[tuple[int, Agent, str], int] = defaultdict(int)
        """The number of agents that have acted this turn, by (seat, agent, province)."""
        self.politicked: set[str] = set()
        self.saboteurs: dict[str, list[int]] = {}
        """The seats that have sabotaged each province."""
        self.card_effects = {card.effect for card in self.weather.cards}
        self.ledger: list[Event] = []

    def is_sabotaged(self, province: str) -> bool:
        """A spy's sabotage has no effect once an ally of its general holds `province`."""
        owner = self.provinces[province].owner
        return any(not self.state.is_ally(seat, owner) for seat in self.saboteurs.get(province, ()))

    def find_capital_seat(self, province: str, captor: int) -> int | None:
        """None for the capital of an ally of `captor`, which is worth no more than another province."""
        seat = next((seat for seat, general in enumerate(self.generals) if general.capital == province), None)
        return None if self.state.is_ally(captor, seat) else seat
