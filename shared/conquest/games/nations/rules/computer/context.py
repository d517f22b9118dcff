"""The computer's state during one turn. Its orders go through the same handlers as a player's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

from conquest.engine.protocol import BotLevel
from conquest.games.nations.definitions.state_models import Nation
from conquest.games.nations.orders import Order
from conquest.games.nations.rules import order_dispatch
from conquest.games.nations.rules.order_handler import OrderHandler, OrderT, Quote
from conquest.games.nations.state import GameState

MAX_SAVING_TURNS = 3
KNUTH_HASH_MULTIPLIER = 2654435761


@dataclass
class BotContext:
    state: GameState
    nation: int
    level: BotLevel
    issued_orders: list[Order] = field(default_factory=list)
    reserve: int = 0
    """Points to leave unspent."""

    @property
    def nation_state(self) -> Nation:
        return self.state.nations[self.nation]

    @property
    def is_minor(self) -> bool:
        """A minor nation attacks other nations only inside its own border. The hard level ignores this temperament."""
        return self.nation_state.temperament == "minor" and self.level != "hard"

    @property
    def points(self) -> int:
        return self.state.turn.purses[0].points - self.reserve

    @property
    def lands(self) -> list[int]:
        return sorted(self.state.turn.purses[0].lands)

    @cached_property
    def enemies(self) -> set[int]:
        return set(range(len(self.state.nations))).difference(self.state.list_at_peace(self.nation))

    @cached_property
    def _noise_seed(self) -> int:
        # Published records replay the computer's turns, so this exact text is part of the rules.
        lines = self.state.turn.purses[0].entries
        accounts = ", ".join(f"Entry(label={line.label!r}, amount={line.amount})" for line in lines)
        return crc32(f"({self.state.round}, {self.nation}, [{accounts}])".encode())

    def get_noise(self, key: object) -> float:
        """A value in [0, 1) derived from `key` and the turn's dice, so that the computer's play is deterministic."""
        return crc32(repr(key).encode(), self._noise_seed) * KNUTH_HASH_MULTIPLIER % 2**32 / 2**32

    def get_quote(self, order: Order) -> Quote | None:
        return order_dispatch.quote_if_legal(self.state, self.nation, order)

    def try_order(self, order: Order) -> bool:
        quote = self.get_quote(order)
        if quote is None or not order_dispatch.can_afford(self.state, quote):
            return False
        if quote.price and quote.purse == 0 and quote.price > self.points:
            return False
        order_dispatch.execute_order(self.state, self.nation, order)
        self.issued_orders.append(order)
        return True

    def try_first_order(self, orders: Iterable[Order]) -> bool:
        return any(self.try_order(order) for order in orders)

    def buy_or_save(self, order: Order) -> None:
        """Issues `order` if affordable, or reserves all points if it will be within MAX_SAVING_TURNS."""
        quote = self.get_quote(order)
        if quote is None or quote.purse > 0 or self.reserve or self.try_order(order):
            return
        funds = self.points
        for _ in range(MAX_SAVING_TURNS):
            funds = funds // 2 + self.nation_state.earnings
        if funds >= quote.price and self.nation_state.master is None:
            self.reserve = self.points

    def list_candidates(self, handler: OrderHandler[OrderT]) -> list[OrderT]:
        return list(handler.candidates(self.state, self.nation))

    def count_hostile_neighbors(self, land: int) -> int:
        return sum(self.state.holders.get(other) in self.enemies for other in self.state.map[land].links)

    def sort_by_safety(self, lands: Iterable[int]) -> list[int]:
        def get_risk(land: int) -> tuple[int, int, bool]:
            nearby = sum(self.count_hostile_neighbors(other) for other in self.state.map[land].links)
            return self.count_hostile_neighbors(land), nearby, self.state.borders.get(land) != self.nation

        return sorted(lands, key=get_risk)
