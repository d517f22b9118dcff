"""Nukes. The computer fires at aliens, and at a nation only after that nation has nuked it."""

from conquest.games.nations.orders import BareOrder, CraftOrder, LandOrder, NukeOrder, Weapon
from conquest.games.nations.rules import fallout, nukes, silos
from conquest.games.nations.rules.computer.context import BotContext
from conquest.games.nations.rules.computer.space import attack_alien_craft

WEAPONS_BY_PRICE: tuple[Weapon, ...] = ("ship", "short_range", "icbm", "station", "lunar")
EARNINGS_PER_SILO = 18
MIN_STRIKE_VALUE = 3


def arm_against_ships(bot: BotContext) -> None:
    """An ICBM does as much damage to a ship as 120 points spent on a damage order."""
    state, team = bot.state, bot.state.get_team(bot.nation)
    if not state.has_spaceport(bot.nation) or not state.list_alien_ships():
        return
    if state.nuclear.researched_in is None:
        bot.buy_or_save(BareOrder(type="research"))
    elif not any(state.holders.get(land) in team for land in state.silos):
        for land in bot.sort_by_safety(land for land in bot.lands if land in state.map.earth)[:1]:
            bot.buy_or_save(LandOrder(type="silo", territory=land))
    attack_alien_craft(bot)


def build_silos(bot: BotContext) -> None:
    state, nation = bot.state, bot.nation
    threatened = bool(state.get_lands(state.aliens) or state.ships or bot.nation_state.nuked_by)
    wants_research = bot.nation_state.temperament == "scientist" and state.round < state.max_round - 5
    if state.nuclear.researched_in is None and (threatened or wants_research):
        bot.buy_or_save(BareOrder(type="research"))
    if not threatened or not silos.can_build_silos(state, nation):
        return
    own = [land for land in state.silos if state.holders.get(land) == nation]
    if state.get_lands(state.aliens) & state.map.moon and not state.map.moon.intersection(own):
        bot.try_first_order(LandOrder(type="silo", territory=land) for land in bot.lands if land in state.map.moon)
    if len(own) < bot.nation_state.earnings // EARNINGS_PER_SILO:
        sites = [land for land in bot.sort_by_safety(bot.lands) if land not in state.silos and land in state.map.earth]
        if bot.try_first_order(LandOrder(type="silo", territory=land) for land in sites[:3]):
            attack_alien_craft(bot)
            fire_at_enemies(bot)
    for station in state.stations:
        if station.owner == nation and not station.silos and (bot.nation_state.alien_technology or bot.points >= 80):
            bot.try_order(CraftOrder(type="station_silo", craft=station.number))


def fire_at_enemies(bot: BotContext) -> None:
    state = bot.state
    if not any(any(nukes.iter_ready_launchers(state, bot.nation, weapon)) for weapon in WEAPONS_BY_PRICE):
        return
    enemies = bot.enemies & {state.aliens, *bot.nation_state.nuked_by}
    targets = sorted(sorted(state.get_lands(*enemies)), key=lambda land: -evaluate_strike(bot, land))
    _drop_u_mainiach(bot, targets)
    for land in targets[:4]:
        if state.holders.get(land) in enemies and evaluate_strike(bot, land) >= MIN_STRIKE_VALUE:
            bot.try_first_order(NukeOrder(weapon=weapon, territory=land) for weapon in WEAPONS_BY_PRICE)


def evaluate_strike(bot: BotContext, land: int) -> int:
    """The holder's loss. An occupied nation's capital scores 0, since a strike would eliminate that nation."""
    state = bot.state
    if land in state.capitals:
        return 6 if state.capitals[land] == state.holders.get(land) else 0
    built = 2 * state.forts.get(land, 0) + 4 * (land in state.silos) + 6 * (land in state.spaceports)
    earning = state.map[land].lunar or bool(state.map[land].water_neighbors)
    return 1 + built + 2 * earning + (state.borders.get(land) == state.holders.get(land))


def _drop_u_mainiach(bot: BotContext, targets: list[int]) -> None:
    """Fires only if every territory within the fallout radius is held by the aliens."""
    state = bot.state
    rings = state.nuclear.dirty_bombs + 1
    for land in [land for land in targets if state.holders[land] == state.aliens and land in state.map.earth][:12]:
        distances = state.map.compute_distances(land, link_kinds=fallout.FALLOUT_LINK_KINDS)
        covered = [other for other in distances if distances[other] <= rings]
        if len(covered) > 3 and all(state.holders.get(other) == state.aliens for other in covered):
            bot.try_order(NukeOrder(weapon="u_mainiach", territory=land))
            return
