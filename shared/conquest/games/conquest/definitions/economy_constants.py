"""The constants that are fixed for a whole war: prices, inflation and points.

A state stores only its tariff number, so never edit a tariff. To rebalance the game, add one to TARIFFS and
select it in CURRENT_TARIFF_NUMBERS.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AfterValidator, StrictInt

from conquest.games.conquest.definitions.pieces import PIECE_SPECS, Piece


@dataclass(frozen=True, slots=True)
class Purse:
    money: int
    energy: int


@dataclass(frozen=True, slots=True)
class Growth:
    """A limit equal to `first * week ** power`, capped at `most`."""

    first: int
    power: float
    most: int


@dataclass(frozen=True, slots=True, eq=False)
class Tariff:
    prices: Mapping[Piece, Purse]
    """In week 1."""
    turns_a_week: int
    price_power: float
    income_power: float
    elasticity_lost: float
    """The decrease in a piece's inflation elasticity for each tenfold increase in its base price."""
    least_elasticity: float
    """The lower bound of that elasticity."""
    recruits_an_order: Growth
    orders_a_turn: Growth
    politick_factor: float
    points_a_province: int
    points_a_capital: int
    hoard_divisor: int
    """In week 1, like the two bonuses. All three grow with income."""
    clues_money: int
    fake_energy: int


FIRST_TARIFF = 1
"""The default for a scenario with no `tariff` field."""

_STANDARD = Tariff(
    prices={piece: Purse(spec.money, spec.energy) for piece, spec in PIECE_SPECS.items()},
    turns_a_week=7,
    price_power=0.7,
    income_power=0.6,
    elasticity_lost=0.6,
    least_elasticity=0.4,
    recruits_an_order=Growth(first=5, power=0.85, most=30),
    orders_a_turn=Growth(first=5, power=0.5, most=12),
    politick_factor=1.5,
    points_a_province=2,
    points_a_capital=5,
    hoard_divisor=20,
    clues_money=20,
    fake_energy=10,
)
_ARMS_RACE_PRICES: dict[Piece, Purse] = {
    "spy": Purse(25, 5),
    "scientist": Purse(20, 10),
    "hacker": Purse(20, 10),
    "assassin": Purse(15, 5),
    "plane": Purse(40, 20),
    "satellite_defensive": Purse(25, 15),
    "satellite_offensive": Purse(25, 15),
    "rocket": Purse(10, 5),
    "missile": Purse(20, 10),
}

TARIFFS = {FIRST_TARIFF: _STANDARD, 2: replace(_STANDARD, prices={**_STANDARD.prices, **_ARMS_RACE_PRICES})}

PriceList = Literal["standard", "arms_race"]
CURRENT_TARIFF_NUMBERS: dict[PriceList, int] = {"standard": FIRST_TARIFF, "arms_race": 2}
"""The tariffs of new wars."""


def _validate_tariff_number(number: int) -> int:
    if number not in TARIFFS:
        raise ValueError(f"there is no tariff {number}")
    return number


TariffNumber = Annotated[StrictInt, AfterValidator(_validate_tariff_number)]
