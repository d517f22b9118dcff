"""The second turn of the lookahead: what a general could capture from rivals with next turn's funds and orders."""

from collections.abc import Mapping
from typing import NamedTuple

from conquest.games.conquest.bots.valuation import Valuation
from conquest.games.conquest.definitions.pieces import Piece
from conquest.games.conquest.state import Province

FIRST_STRIKE_WEIGHT = 0.15
"""The weight of next turn's likely captures for the seat that will have the initiative."""
SECOND_STRIKE_WEIGHT = 0.07
COLUMN_LOSS_MULTIPLIER = 1.1
"""The required column is its expected losses times this, plus COLUMN_MARGIN."""
COLUMN_MARGIN = 2.7
"""In soldiers."""
ATTACK_OVERHEAD, PURCHASE_OVERHEAD = 4, 6
"""In soldiers: added to the required column when ranking opportunities by value per cost."""
MIN_COLUMN_SHARE = 0.74
"""An attack with a smaller share of the required column is not considered."""
AGENT_LOSS_VALUE = 1.0
"""In soldiers."""
TRANSPORT_COST_SHARE = 0.38
"""The share of a transport's price that is subtracted from the value of the capture that needs it."""


class Purchase(NamedTuple):
    """The pieces to buy before an attack, at one order each."""

    order_count: int
    money: int
    energy: int


NO_PURCHASE = Purchase(0, 0, 0)

Opportunity = tuple[float, float, float, str, str, int, Purchase]
"""(Sort key, required column, expected losses, source, target, owner of the target, transport to buy)."""


def price_purchase(valuation: Valuation, *pieces: Piece) -> Purchase:
    prices = [valuation.next_terms.prices[piece] for piece in pieces]
    return Purchase(len(prices), sum(price.money for price in prices), sum(price.energy for price in prices))


def create_opportunity(
    source: str, target: str, rival: int, target_value: float, losses: float, purchase: Purchase
) -> Opportunity:
    required = COLUMN_LOSS_MULTIPLIER * losses + COLUMN_MARGIN
    cost = required + ATTACK_OVERHEAD + PURCHASE_OVERHEAD * purchase.order_count
    return -target_value / cost, required, losses, source, target, rival, purchase


def apply_threats(
    seat_values: dict[int, float],
    valuation: Valuation,
    provinces: Mapping[str, Province],
    seat: int,
    opportunities: list[Opportunity],
    funds: tuple[float, float],
    weight: float,
) -> None:
    """Adds threats to `seat_values[seat]` and subtracts them from rivals. Those that need no recruits come first.

    `funds` is next turn's (money, energy). A threat that needs a purchase counts only if `funds` covers it, which is
    what makes a bot save for a ship, or for a scientist and a plane.
    """
    orders, recruits_per_order = float(valuation.next_terms.orders_a_turn), valuation.next_terms.recruits_an_order
    (money, energy), price, soldier = funds, valuation.soldier_price, valuation.soldier
    sent: dict[str, float] = {}
    taken: set[str] = set()
    opportunities.sort()
    for recruiting in (False, True):
        for _, required, losses, source, target, rival, (purchase_count, money_cost, energy_cost) in opportunities:
            if orders < 1 + recruiting:
                break
            if target in taken or orders < 1 + recruiting + purchase_count:
                continue
            if money < money_cost or energy < energy_cost:
                continue
            spare, extra = provinces[source].units.get("soldier", 0) - 1 - sent.get(source, 0.0), 0.0
            if recruiting:
                spare = max(0.0, spare)
                extra = min(
                    required - spare,
                    (money - money_cost) / price.money,
                    (energy - energy_cost) / price.energy,
                    recruits_per_order * (orders - 1 - purchase_count),
                )
            if spare + extra < (MIN_COLUMN_SHARE * required if recruiting else required):
                continue
            transport_cost = TRANSPORT_COST_SHARE * (money_cost + energy_cost)
            target_province = provinces[target]
            gain = valuation.province[seat][target] - losses * soldier - transport_cost
            unit_value = target_province.soldiers + AGENT_LOSS_VALUE * max(0, len(target_province.units) - 1)
            loss = valuation.province[rival][target] + unit_value * soldier
            if gain + loss <= 0:
                continue
            taken.add(target)
            sent[source] = sent.get(source, 0.0) + required
            money -= money_cost + extra * price.money
            energy -= energy_cost + extra * price.energy
            orders -= 1 + purchase_count + (max(1.0, extra / recruits_per_order) if recruiting else 0)
            share = weight * ((spare + extra) / required) ** 3 if recruiting else weight
            seat_values[seat] += share * gain
            seat_values[rival] -= share * loss
