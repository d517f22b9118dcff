"""The aliens' strategy, which targets the largest nation."""

from conquest.games.nations.definitions import costs
from conquest.games.nations.orders import BareOrder, CraftOrder, HullOrder, LandOrder, NukeOrder, Weapon
from conquest.games.nations.rules import invasion, stations
from conquest.games.nations.rules.computer import attack, nukes
from conquest.games.nations.rules.computer.context import BotContext

MAX_LANDING_COUNT = 4
MAX_MISSING_LAND_COUNT = 12
"""The aliens try to complete a continent of which they lack at most this many territories."""

# The values of a territory to the aliens, in take points.
CONTINENT_COMPLETION_VALUE = 12
CAPITAL_VALUE = 3
FULL_CAPITAL_LAND_SHARE = 0.2
"""The value of each territory of a full capital's nation. A secondary capital's nation counts in full."""
TARGET_NATION_LAND_VALUE, OTHER_LAND_VALUE = 3, 1.5
PORT_BONUS, SPACEPORT_BONUS, LUNAR_BONUS = 2, 6, 2


def maintain_fleet(bot: BotContext) -> None:
    state = bot.state
    for ship in state.ships:
        bot.try_order(CraftOrder(type="commandeer", craft=ship.number))
    for ship in state.ships:
        repair_points = min(ship.built_with - ship.hit_points, bot.points // 2 // costs.ALIENS_REPAIR)
        if repair_points > 0:
            bot.try_order(HullOrder(type="repair", craft=ship.number, hit_points=repair_points))
    bot.buy_or_save(BareOrder(type="new_ship"))
    if bot.points >= 3 * costs.ALIENS_TAKE_STATION:
        bot.try_first_order(bot.list_candidates(stations.TAKE))


def fire_nukes(bot: BotContext) -> None:
    """One nuke for each ship, never at a capital. After losing a ship, every free nuke too."""
    state = bot.state
    assert state.invasion
    for _ in state.list_alien_ships():
        _try_strike(bot, "ship", include_capitals=False)
    while state.invasion.lost_a_ship and state.invasion.free_nukes and _try_strike(bot, "free", include_capitals=True):
        pass


def attack_lunar_colonists(bot: BotContext) -> None:
    """Attacks the secondary Earth capital of each nation with a lunar capital, landing beside it if necessary."""
    state = bot.state
    for land in sorted(state.secondary & state.map.earth):
        owner = state.capitals.get(land)
        if owner in bot.enemies and state.map.moon.intersection(state.list_own_capitals(owner)):
            if bot.get_quote(attack.build_take_order(land)) is None:
                bot.try_first_order(attack.build_take_order(beside) for beside in state.map[land].links)
            bot.try_order(attack.build_take_order(land))


def land_on_target_continent(bot: BotContext) -> None:
    """A new ship requires a whole continent, so this lands on the one with the fewest territories left to take."""
    state, lands = bot.state, bot.state.get_lands(bot.nation)
    missing = min((continent - lands for continent in state.map.continents.values()), key=len)
    if lands and not invasion.list_completed_continents(state) and missing.isdisjoint(state.map.get_adjacent(lands)):
        bot.try_first_order(attack.build_take_order(land) for land in sorted(missing))


def invade_earth(bot: BotContext) -> None:
    state = bot.state
    initial_lands = state.get_lands(bot.nation)
    missing_by_continent = [
        missing
        for continent in state.map.continents.values()
        if len(missing := continent - initial_lands) <= MAX_MISSING_LAND_COUNT
    ]
    missing_lands = set[int]().union(*missing_by_continent)

    def evaluate_land(land: int) -> float:
        holder, territory = state.holders.get(land), state.map[land]
        if land in missing_lands:
            return CONTINENT_COMPLETION_VALUE
        if land in state.capitals and territory.lunar:
            return CAPITAL_VALUE
        if land in state.capitals:
            land_share = 1 if land in state.secondary else FULL_CAPITAL_LAND_SHARE
            return CAPITAL_VALUE + len(state.get_lands(state.capitals[land])) * land_share
        bonus = PORT_BONUS * bool(territory.water_neighbors)
        bonus += SPACEPORT_BONUS * (land in state.spaceports) + LUNAR_BONUS * territory.lunar
        return bonus + (TARGET_NATION_LAND_VALUE if holder == target_nation else OTHER_LAND_VALUE)

    for _ in range(MAX_LANDING_COUNT):
        target_nation = state.find_largest_alien_enemy()
        lands = state.get_lands(bot.nation)
        landing_sites = (
            sorted(state.get_lands(target_nation).difference(state.capitals, state.forts))
            if target_nation is not None
            else []
        )
        if landing_sites and not state.map.get_adjacent(lands).intersection(landing_sites):
            site = max(
                landing_sites, key=lambda land: evaluate_land(land) + len(state.map[land].links) + bot.get_noise(land)
            )
            if bot.try_order(attack.build_take_order(site)):
                lands.add(site)
        before = bot.points
        attack.take_best_targets(bot, evaluate_land, sorted(state.map.get_adjacent(lands)), cut_off=False)
        if bot.points in (0, before):
            return


def fortify_assets(bot: BotContext) -> None:
    state = bot.state
    for land in bot.lands:
        if (
            bot.count_hostile_neighbors(land)
            and land not in state.forts
            and (state.map[land].water_neighbors or land in state.spaceports)
        ):
            bot.try_order(LandOrder(type="fort", territory=land))


def _try_strike(bot: BotContext, weapon: Weapon, include_capitals: bool) -> bool:
    state, target_nation = bot.state, bot.state.find_largest_alien_enemy()
    if target_nation is None:
        return False
    full = {land for land in state.list_own_capitals(target_nation) if include_capitals and land not in state.secondary}
    targets = sorted(state.get_lands(target_nation).difference(state.capitals) | full)
    target = max(targets, key=lambda land: nukes.evaluate_strike(bot, land) + bot.get_noise(land), default=None)
    return target is not None and bot.try_order(NukeOrder(weapon=weapon, territory=target))
