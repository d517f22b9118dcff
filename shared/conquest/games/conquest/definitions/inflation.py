"""Inflation: the prices, limits and income of each week of a war."""

import math
from dataclasses import dataclass
from functools import lru_cache

from conquest.games.conquest.definitions.economy_constants import Growth, Purse, Tariff
from conquest.games.conquest.definitions.pieces import PIECE_SPECS, Piece, Unit


@dataclass(frozen=True, slots=True)
class WeekTerms:
    week: int
    first_turn: int
    prices: dict[Piece, Purse]
    income_factor: float
    recruits_an_order: int
    orders_a_turn: int
    hoard_divisor: int
    clues_money: int
    fake_energy: int

    def get_recruit_cap(self, unit: Unit) -> int:
        return 1 if PIECE_SPECS[unit].one_a_province else self.recruits_an_order


@lru_cache(maxsize=64)
def compute_week_terms(tariff: Tariff, week: int) -> WeekTerms:
    income_percent = _round_half_up(100 * week**tariff.income_power)
    return WeekTerms(
        week=week,
        first_turn=(week - 1) * tariff.turns_a_week + 1,
        prices={piece: _inflate_price(tariff, base, week) for piece, base in tariff.prices.items()},
        income_factor=income_percent / 100,
        recruits_an_order=_compute_limit(tariff.recruits_an_order, week),
        orders_a_turn=_compute_limit(tariff.orders_a_turn, week),
        hoard_divisor=divide_half_up(tariff.hoard_divisor * income_percent, 100),
        clues_money=divide_half_up(tariff.clues_money * income_percent, 100),
        fake_energy=divide_half_up(tariff.fake_energy * income_percent, 100),
    )


def divide_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _inflate_price(tariff: Tariff, base: Purse, week: int) -> Purse:
    elasticity = min(1.0, max(tariff.least_elasticity, 1 - tariff.elasticity_lost * math.log10(base.money / 10)))
    multiplier = week ** (tariff.price_power * elasticity)
    return Purse(_round_half_up(base.money * multiplier), _round_half_up(base.energy * multiplier))


def _compute_limit(growth: Growth, week: int) -> int:
    return min(growth.most, _round_half_up(growth.first * week**growth.power))


def _round_half_up(number: float) -> int:
    return math.floor(number + 0.5)
