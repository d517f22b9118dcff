"""Phase 5. Every province pays its owner, even one who submitted no orders. Then daily bonuses are paid."""

from collections import defaultdict
from decimal import Decimal
from functools import lru_cache

from conquest.engine.news_inputs import Bonus
from conquest.games.conquest.definitions.inflation import divide_half_up
from conquest.games.conquest.definitions.pieces import add_pieces
from conquest.games.conquest.events import BonusPaid, Earned, Earning, Factor
from conquest.games.conquest.rules.turn_context import TurnContext

Rate = tuple[list[Factor], int, int]
"""(Factors, and the numerator and denominator of their exact product), so that 25 × 1.14 is 28.5 and rounds up."""


def pay_income(context: TurnContext) -> None:
    money_rates, energy_rates = _IncomeRates(context, "money"), _IncomeRates(context, "energy")
    provinces, ids_by_owner = context.provinces, defaultdict(list)
    for id_ in sorted(provinces):
        ids_by_owner[provinces[id_].owner].append(id_)
    for seat in context.seats:
        general = context.generals[seat]
        for id_ in ids_by_owner[seat]:
            money = _apply_rate(provinces[id_].money, money_rates.get_rate(id_))
            energy = _apply_rate(provinces[id_].energy, energy_rates.get_rate(id_))
            general.money += money.paid
            general.energy += energy.paid
            context.ledger.append(Earned(seat, id_, money, energy))
    for seat in context.seats:
        if bonuses := context.bonuses.get(seat):
            # Grouped by bonus, because a scenario stores only a count of each.
            context.ledger += [_pay_bonus(context, seat, bonus) for bonus in sorted(bonuses, key=bonuses.index)]


def compute_earning(base: int, factors: list[Factor]) -> Earning:
    return _apply_rate(base, _compute_rate(factors))


def _compute_rate(factors: list[Factor]) -> Rate:
    numerator = denominator = 1
    for factor in factors:
        factor_numerator, factor_denominator = _to_integer_ratio(factor.value)
        numerator *= factor_numerator
        denominator *= factor_denominator
    return factors, numerator, denominator


def _apply_rate(base: int, rate: Rate) -> Earning:
    factors, numerator, denominator = rate
    return Earning(base, factors, divide_half_up(base * numerator, denominator))


class _IncomeRates:
    """The multipliers of one resource: heat × politick × cards × local events × the week's income factor."""

    def __init__(self, context: TurnContext, resource: str) -> None:
        weather, inflation = context.weather, context.terms.income_factor
        self.heat, self.politicked = weather.heat, context.politicked
        self.politick_factor = context.state.constants.politick_factor
        self.cards = [
            Factor("card", card.amount, index) for index, card in enumerate(weather.cards) if card.effect == resource
        ]
        self.inflation = [Factor("inflation", inflation)] if inflation != 1 else []
        self.local: defaultdict[str, list[Factor]] = defaultdict(list)
        for index, event in enumerate(weather.local):
            if event.effect == resource:
                self.local[event.province].append(Factor("local", event.amount, index))
        self.adjusted_provinces = {*self.heat, *self.politicked, *self.local}
        self.common_rate = _compute_rate(self.cards + self.inflation)

    def get_rate(self, province: str) -> Rate:
        if province not in self.adjusted_provinces:
            return self.common_rate
        factors = []
        if province in self.heat and (heat := self.heat[province]) != 1:
            factors.append(Factor("heat", heat))
        if province in self.politicked:
            factors.append(Factor("politick", self.politick_factor))
        factors += self.cards
        if province in self.local:
            factors += self.local[province]
        return _compute_rate(factors + self.inflation)


def _pay_bonus(context: TurnContext, seat: int, bonus: Bonus) -> BonusPaid:
    general, paid = context.generals[seat], BonusPaid(seat, bonus)
    if bonus == "clues":
        paid.money = context.terms.clues_money
    elif bonus == "fake":
        paid.energy = context.terms.fake_energy
    elif general.capital and context.provinces[general.capital].owner == seat:
        add_pieces(context.provinces[general.capital].units, "soldier")
        paid.soldier_at = general.capital
    general.money += paid.money
    general.energy += paid.energy
    return paid


@lru_cache(maxsize=1024)
def _to_integer_ratio(factor: float) -> tuple[int, int]:
    return Decimal(str(factor)).as_integer_ratio()
