"""Computes the order form's attack odds. Attacks against the same defenses share one entry."""

from itertools import islice
from threading import Lock

from cachetools import LRUCache, cached

from conquest.engine.combat_odds import OddsTable, get_odds_table
from conquest.games.conquest.choices.defense_bounds import Defense, DefenseBounds
from conquest.games.conquest.choices.models import Forecast, OddsByColumn, WorstCase
from conquest.games.conquest.events import Assaulted
from conquest.games.conquest.orders import Attack
from conquest.games.conquest.rules import attacks
from conquest.games.conquest.rules.turn_context import TurnContext

MAX_ARMY_SIZE = 600
"""Odds are given for garrisons and columns up to this size."""
DECIMALS = 4


class AttackForecaster:
    def __init__(self, bounds: DefenseBounds) -> None:
        self._bounds = bounds
        self._columns: dict[tuple[Defense, ...], int] = {}
        """The largest requested column, keyed by its possible defenses."""

    def forecast_attack(self, context: TurnContext, seat: int, order: Attack) -> Forecast:
        assault = attacks.preview_assault(context, seat, 0, order)
        largest_column = context.provinces[order.source].spare_soldiers
        current = (Defense(assault.defenders, assault.edge),)
        defended = assault if assault.defenders else attacks.preview_assault(context, seat, 0, order, min_defenders=1)
        bound = self._bounds.compute_bound(
            defended, [event for event in context.ledger if isinstance(event, Assaulted)]
        )
        odds_index, max_defenders = self._register_odds(current, largest_column), bound.defenses[0].defenders
        worst_case = None
        if max_defenders and bound.threats:
            worst_index = self._register_odds(bound.defenses, largest_column)
            worst_case = WorstCase(defenders=max_defenders, threats=bound.threats, odds=worst_index)
        return Forecast(
            defenders=assault.defenders,
            attack_modifiers=assault.attack_modifiers,
            defense_modifiers=assault.defense_modifiers,
            rocket_destroys=assault.rocket_destroyed,
            odds=odds_index,
            worst_case=worst_case,
        )

    def build_odds(self) -> list[OddsByColumn]:
        sizes: dict[int, tuple[int, int]] = {}
        for defenses, columns in self._columns.items():
            for defense in defenses:
                max_column, max_defenders = sizes.get(defense.net_modifier, (0, 0))
                sizes[defense.net_modifier] = max(max_column, columns), max(max_defenders, defense.defenders)
        tables = {
            net_modifier: get_odds_table(columns, defenders, net_modifier)
            for net_modifier, (columns, defenders) in sizes.items()
        }
        return [_build_odds_by_column(tables, columns, defenses) for defenses, columns in self._columns.items()]

    def _register_odds(self, defenses: tuple[Defense, ...], largest_column: int) -> int | None:
        """Returns the `build_odds()` index of the minimum odds over `defenses`, or None above MAX_ARMY_SIZE."""
        if any(defense.defenders > MAX_ARMY_SIZE for defense in defenses):
            return None
        self._columns[defenses] = max(self._columns.get(defenses, 0), min(largest_column, MAX_ARMY_SIZE))
        return list(self._columns).index(defenses)


# Each preview of a draft repeats most of the previous one's odds.
@cached(LRUCache(256), key=lambda _tables, columns, defenses: (columns, defenses), lock=Lock())
def _build_odds_by_column(tables: dict[int, OddsTable], columns: int, defenses: tuple[Defense, ...]) -> OddsByColumn:
    odds = [tables[defense.net_modifier].list_odds(columns, defense.defenders) for defense in defenses]
    chances, survivors = (map(min, zip(*series, strict=True)) for series in zip(*odds, strict=True))
    rounded_chances = []
    for chance in chances:
        rounded_chances.append(round(chance, DECIMALS))
        if rounded_chances[-1] == 1:
            break
    rounded_survivors = [round(count, 2) for count in islice(survivors, len(rounded_chances))]
    return OddsByColumn(chance=rounded_chances, survivors=rounded_survivors)
