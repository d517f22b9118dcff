"""Builds a list of orders while tracking the remaining money, soldiers and agents."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from conquest.games.conquest.bots.turn_forecast import Empire, TurnForecast
from conquest.games.conquest.definitions.field_types import MAX_SAFE_INTEGER
from conquest.games.conquest.definitions.pieces import PIECE_SPECS, Asset, Piece
from conquest.games.conquest.orders import (
    Assassinate,
    Attack,
    Build,
    Buy,
    Cyber,
    Influence,
    Missile,
    Move,
    Order,
    Politick,
    Spy,
)
from conquest.games.conquest.rules.turn_context import EMPIRE

Plan = tuple[Order, ...]

ALL_SOLDIERS = MAX_SAFE_INTEGER
"""An attack count meaning every soldier that the other orders leave available."""

# Income precedes spending, and a scientist precedes purchases that need one. Soldiers use the remaining funds.
ORDER_SEQUENCE = (
    "politick",
    "cyber",
    "assassinate",
    "spy",
    "influence",
    "hire",
    "buy",
    "build",
    "move",
    "missile",
    "attack",
)
SEQUENCE_INDEX = {kind: index for index, kind in enumerate(ORDER_SEQUENCE)}


@dataclass(slots=True)
class PlanBuilder:
    forecast: TurnForecast
    empire: Empire
    money: int
    energy: int
    orders: list[Order]
    stock_changes: dict[tuple[str, str], int]
    """Pieces bought or moved in, minus those moved out or reserved, by (province, piece)."""

    @classmethod
    def from_orders(cls, forecast: TurnForecast, seat: int, orders: Iterable[Order] = ()) -> "PlanBuilder":
        """Keeps the `orders` that can still be executed."""
        general = forecast.state.generals[seat]
        draft = cls(forecast, forecast.empires[seat], general.money, general.energy, [], {})
        for order in orders:
            draft.add(order)
        return draft

    def copy(self) -> "PlanBuilder":
        return PlanBuilder(
            self.forecast, self.empire, self.money, self.energy, self.orders.copy(), self.stock_changes.copy()
        )

    def build_plan(self) -> Plan:
        return tuple(sorted(self.orders, key=_get_sequence_index))

    @property
    def orders_left(self) -> int:
        return self.forecast.terms.orders_a_turn - len(self.orders)

    def count_free(self, province: str, piece: Piece) -> int:
        return self.empire.stock.get((province, piece), 0) + self.stock_changes.get((province, piece), 0)

    def count_free_in_empire(self, piece: Piece) -> int:
        return self.count_free(EMPIRE, piece)

    def count_spare(self, province: str) -> int:
        return max(0, self.count_free(province, "soldier") - 1)

    def count_affordable(self, piece: Piece) -> int:
        price = self.forecast.terms.prices[piece]
        return min(self.money // price.money, self.energy // price.energy)

    def has_transport(self, source: str, target: str) -> bool:
        geography = self.forecast.geography
        if geography.are_adjacent(source, target) and not geography.is_sea_lane(source, target):
            return True
        return bool(
            self.count_free(source, "plane")
            or (geography.is_sea_lane(source, target) and self.count_free(source, "ship"))
        )

    def get_net_modifier(self, source: str, target: str) -> int:
        assets: tuple[Asset, ...] = ("tank", "drone", "satellite_offensive")
        attack_bonus = sum([self.count_free(source, asset) > 0 for asset in assets]) + (Spy(target) in self.orders)
        defense_bonus = "satellite_defensive" in self.forecast.provinces[target].assets
        return self.forecast.get_weather_modifier(source, target) + attack_bonus - defense_bonus

    def is_attacking(self, target: str) -> bool:
        return any(order.type == "attack" and order.target == target for order in self.orders)

    def is_fully_committed(self, source: str) -> bool:
        return any(
            order.type == "attack" and (order.source, order.count) == (source, ALL_SOLDIERS) for order in self.orders
        )

    def recruit(self, province: str, max_count: int = ALL_SOLDIERS) -> bool:
        return max_count > 0 and self.add(
            Build(province, "soldier", min(max_count, self.forecast.terms.recruits_an_order))
        )

    def add(self, order: Order) -> bool:
        """Adds `order`, reducing its count to what is available. Returns False if it cannot be added."""
        if self.orders_left and (fitted := self._fit_order(order)):
            self.orders.append(fitted)
            return True
        return False

    def _fit_order(self, order: Order) -> Order | None:
        match order:
            case Build() if order.unit == "soldier":
                count = min(order.recruits, self.count_affordable("soldier"))
                if count:
                    self._pay_for_pieces(order.province, "soldier", count)
                    return order if count == order.recruits else Build(order.province, "soldier", count)
            case Move():
                if count := min(order.count, self.count_spare(order.source)):
                    self._adjust_stock(order.source, "soldier", -count)
                    self._adjust_stock(order.target, "soldier", count)
                    return order if count == order.count else replace(order, count=count)
            case Attack():
                return order if self._try_attack(order) else None
            case Build() | Buy():
                return order if self._try_purchase(order) else None
            case _:
                return order if self._try_agent_order(order) else None
        return None

    def _try_attack(self, order: Attack) -> bool:
        if not self.count_spare(order.source) or not self.has_transport(order.source, order.target):
            return False
        if order.count != ALL_SOLDIERS:
            self._adjust_stock(order.source, "soldier", -min(order.count, self.count_spare(order.source)))
            return True
        return not self.is_fully_committed(order.source)

    def _try_purchase(self, order: Build | Buy) -> bool:
        piece, province = order.unit if order.type == "build" else order.asset, self.forecast.provinces[order.province]
        spec = PIECE_SPECS[piece]
        count = order.recruits if order.type == "build" else 1
        if self.empire.buys_only_soldiers or self.count_affordable(piece) < count:
            return False
        if spec.needs_scientist and not self.count_free_in_empire("scientist"):
            return False
        if spec.one_a_province and (piece in province.units or piece in province.assets or order in self.orders):
            return False
        self._pay_for_pieces(order.province, piece, count)
        return True

    def _try_agent_order(self, order: Order) -> bool:
        match order:
            case Spy():
                return order not in self.orders and self._try_reserve(EMPIRE, "spy")
            case Cyber():
                return all(other.type != "cyber" for other in self.orders) and self._try_reserve(EMPIRE, "hacker")
            case Influence():
                return self._try_reserve(order.source, "diplomat")
            case Assassinate():
                return self._try_reserve(order.source, "assassin")
            case Missile():
                return self._try_reserve(order.source, "missile")
            case Politick() if order not in self.orders and self._try_reserve(order.province, "politician"):
                gain = self.forecast.politick_gains[order.province]
                self.money, self.energy = self.money + gain.money, self.energy + gain.energy
                return True
        return False

    def _try_reserve(self, province: str, piece: Piece) -> bool:
        if self.count_free(province, piece) <= 0:
            return False
        self._adjust_stock(province, piece, -1)
        return True

    def _pay_for_pieces(self, province: str, piece: Piece, count: int) -> None:
        price = self.forecast.terms.prices[piece]
        self.money -= count * price.money
        self.energy -= count * price.energy
        if piece == "scientist":
            self._adjust_stock(EMPIRE, piece, count)
        # These agents act in phases before recruitment, so they are unavailable this turn.
        if piece not in ("diplomat", "politician", "assassin"):
            self._adjust_stock(province, piece, count)

    def _adjust_stock(self, province: str, piece: str, count: int) -> None:
        self.stock_changes[province, piece] = self.stock_changes.get((province, piece), 0) + count


def _get_sequence_index(order: Order) -> int:
    if order.type == "build" and order.unit != "soldier":
        return SEQUENCE_INDEX["hire"]
    return SEQUENCE_INDEX[order.type] + (order.type == "attack" and order.count == ALL_SOLDIERS)
