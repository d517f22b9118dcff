"""Estimates a territory's value to a nation, in take points."""

from conquest.games.nations.rules import income, upkeep
from conquest.games.nations.rules.computer.context import BotContext

LAND_VALUE = 2.0
LUNAR_VALUE = 9.0

# Added to a territory's value.
PORT_VALUE = 2.5
OWN_BORDER_VALUE = 5.0
FOOTHOLD_VALUE = 2.0
REUNION_VALUE = 3.0
ALIEN_LAND_VALUE = 6.0
SEIZURE_VALUE = 5.0
CONTINENT_VALUE = 8.0
BORDER_BREAK_VALUE = 1.0
RETALIATION_VALUE = 0.6
CAPITAL_BUFFER_VALUE = 1.0
UNAFFORDABLE_OCCUPATION_VALUE = -100

MAX_MISSING_LAND_COUNT = 4
"""CONTINENT_VALUE applies to a continent of which the nation lacks at most this many territories."""
OVERSIZED_LAND_COUNT, MIN_OVERSIZED_EARNINGS = 95, 25
"""A nation of at least this size and with lower earnings values plain Earth land at 0, because it lowers income."""
INVASION_VALUE_FACTOR = 0.3
"""Multiplies the value of another nation's land while the aliens have ships."""


class LandEvaluator:
    def __init__(self, bot: BotContext) -> None:
        self.bot, self.state = bot, bot.state
        self.team = self.state.get_team(bot.nation)
        lands = self.state.get_lands(*self.team)
        self.continents = {self.state.map[land].continent for land in lands}
        self.nearly_held_continents = {
            name for name, whole in self.state.map.continents.items() if len(whole - lands) <= MAX_MISSING_LAND_COUNT
        }
        self.is_oversized = (
            len(lands & self.state.map.earth) >= OVERSIZED_LAND_COUNT
            and bot.nation_state.earnings < MIN_OVERSIZED_EARNINGS
        )
        self.is_invaded = bool(self.state.list_alien_ships())
        self.cut_off = {land for purse in self.state.turn.purses[1:] for land in purse.lands}

    def evaluate_land(self, land: int) -> float:
        state, bot = self.state, self.bot
        territory, holder = state.map[land], state.holders.get(land)
        if holder is not None and bot.is_minor and state.borders.get(land) != bot.nation:
            return ALIEN_LAND_VALUE if holder == state.aliens else 0
        value = LUNAR_VALUE if territory.lunar else 0 if self.is_oversized else LAND_VALUE
        value += PORT_VALUE * bool(territory.water_neighbors)
        value += OWN_BORDER_VALUE * (state.borders.get(land) in self.team)
        value += FOOTHOLD_VALUE * (territory.continent not in self.continents)
        value += CONTINENT_VALUE * (territory.continent in self.nearly_held_continents)
        value += REUNION_VALUE * (not self.cut_off.isdisjoint(territory.links))
        value += CAPITAL_BUFFER_VALUE * (bot.nation_state.capital in territory.links)
        if holder == state.aliens:
            value += ALIEN_LAND_VALUE
        elif holder is not None and self.is_invaded and land not in state.capitals:
            value *= INVASION_VALUE_FACTOR
        elif holder is not None:
            value += BORDER_BREAK_VALUE * (state.borders.get(land) == holder)
            value += RETALIATION_VALUE * (holder in bot.nation_state.attacked_in)
        if land in state.capitals:
            return value + self._evaluate_capital(land)
        return value + (LUNAR_VALUE if territory.lunar and holder is None else 0)

    def _evaluate_capital(self, land: int) -> float:
        state, nation = self.state, self.bot.nation
        owner = state.capitals[land]
        size = len(state.get_lands(owner))
        if state.map[land].lunar:
            return LUNAR_VALUE
        if land in state.secondary and state.holders[land] == owner:
            return LAND_VALUE * size + SEIZURE_VALUE
        has_other_land = size > (1 if state.holders[land] == owner else 0)
        if has_other_land:
            return SEIZURE_VALUE + size / 4
        total_upkeep = upkeep.compute_upkeep(state, nation) + upkeep.get_occupation_cost(state, nation, land)
        return 0 if 2 * total_upkeep < income.compute_income(state, nation) else UNAFFORDABLE_OCCUPATION_VALUE
