"""The computer's orders for spaceports, landings, stations, and attacks on alien ships."""

from conquest.games.nations.definitions import costs
from conquest.games.nations.orders import BareOrder, CraftOrder, HullOrder, LandOrder
from conquest.games.nations.rules.computer.attack import build_take_order
from conquest.games.nations.rules.computer.context import BotContext

MIN_STATION_EARNINGS = 42
MIN_FORTIFIED_COLONY_SIZE = 5


def colonize_moon(bot: BotContext) -> None:
    state, nation = bot.state, bot.nation
    if state.phase == 1 or bot.is_minor:
        return
    if not state.spaceports & state.turn.purses[0].lands:
        sites = bot.sort_by_safety(land for land in bot.lands if land in state.map.earth)[:6]
        prices = {land: quote.price for land in sites if (quote := bot.get_quote(_build_spaceport_order(land)))}
        if prices:
            bot.buy_or_save(_build_spaceport_order(min(prices, key=prices.__getitem__)))
    empty = state.map.moon.difference(state.holders, state.nuclear.fallout)
    if empty and not state.ships:
        site = max(sorted(empty), key=lambda land: len(empty.intersection(state.map[land].links)))
        has_room = len(empty.intersection(state.map[site].links)) >= 2
        if has_room or not state.get_lands(nation) & state.map.moon:
            bot.buy_or_save(build_take_order(site))


def fortify_colony(bot: BotContext) -> None:
    """A colony cannot expand without its capital, which any nation with a spaceport can attack."""
    state = bot.state
    if len(state.get_lands(bot.nation) & state.map.moon) >= MIN_FORTIFIED_COLONY_SIZE:
        unfortified = [
            land for land in state.list_own_capitals(bot.nation) if land in state.map.moon and land not in state.forts
        ]
        bot.try_first_order(LandOrder(type="fort", territory=land) for land in unfortified)


def build_station(bot: BotContext) -> None:
    state, nation = bot.state, bot.nation
    is_useful = bool(state.ships) or len(state.get_lands(nation) & state.map.moon) >= MIN_FORTIFIED_COLONY_SIZE
    if is_useful and not state.has_station(nation) and bot.nation_state.earnings >= MIN_STATION_EARNINGS:
        bot.buy_or_save(BareOrder(type="station"))


def attack_alien_craft(bot: BotContext) -> None:
    """Commandeers ships if possible and otherwise bombards them, lowest HP first."""
    state = bot.state
    ships = sorted(state.list_alien_ships(), key=lambda ship: ship.hit_points)
    for ship in ships:
        bot.try_order(CraftOrder(type="commandeer", craft=ship.number))
    for ship in ships:
        while ship.owner == state.aliens and bot.try_order(CraftOrder(type="bombard", craft=ship.number)):
            pass
    for station in state.stations[:]:
        if station.owner == state.aliens:
            bot.try_order(CraftOrder(type="bombard", craft=station.number))


def damage_alien_ships(bot: BotContext) -> None:
    """Each point spent on damage costs the aliens a point to repair, a better ratio than attacking their land."""
    for ship in sorted(bot.state.list_alien_ships(), key=lambda ship: ship.hit_points):
        if (hit_points := min(ship.hit_points, bot.points // costs.DAMAGE_PER_HIT_POINT)) > 0:
            bot.try_order(HullOrder(type="damage", craft=ship.number, hit_points=hit_points))


def _build_spaceport_order(land: int) -> LandOrder:
    return LandOrder(type="spaceport", territory=land)
