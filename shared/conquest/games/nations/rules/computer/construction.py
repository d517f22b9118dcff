"""The computer's orders for capitals, borders, ports and forts."""

from conquest.games.nations.orders import LandOrder, PairOrder, SplitOrder
from conquest.games.nations.rules import income, invasion, ports, split_merge
from conquest.games.nations.rules.computer.context import BotContext

EARLY_FORT_BUDGET_SHARE = 0.6
BUILDER_EARLY_FORT_PROBABILITY, EARLY_FORT_PROBABILITY = 0.5, 0.1
CAPITAL_MOVE_PROBABILITY = 0.3
OCEAN_PORT_PROBABILITY = 0.3
MAX_PORT_PAYBACK_TURNS = 10
MERGE_SIZES = (31, 61, 101)
"""One territory past the end of a bracket."""


def move_capital(bot: BotContext) -> None:
    """Moves the capital from the Moon to Earth, or away from hostile neighbors."""
    state, capital = bot.state, bot.nation_state.capital
    if capital is None or capital in state.forts:
        return
    lunar = state.map[capital].lunar
    if lunar or (
        bot.count_hostile_neighbors(capital) >= 2
        and bot.points >= 10
        and bot.get_noise("move") < CAPITAL_MOVE_PROBABILITY
    ):
        sites = [land for land in bot.lands if state.map[land].continent == bot.nation_state.home or lunar]
        sites = [
            land
            for land in bot.sort_by_safety(sites)
            if land in state.map.earth and (lunar or not bot.count_hostile_neighbors(land))
        ]
        bot.try_first_order(LandOrder(type="move_capital", territory=land) for land in sites[:3])


def revamp_capitals(bot: BotContext) -> None:
    for land in bot.state.list_own_capitals(bot.nation):
        bot.try_order(LandOrder(type="revamp", territory=land))


def redraw_border(bot: BotContext) -> None:
    state = bot.state
    border = state.get_border(bot.nation)
    if state.turn.redrew_border or not border <= state.turn.purses[0].lands or bot.points < 3:
        return
    if state.count_earth_lands(*state.get_team(bot.nation)) in MERGE_SIZES and bot.try_first_order(_list_merges(bot)):
        return
    if bot.try_first_order(_list_port_splits(bot, border)):
        return
    sheltered = [
        land
        for land in bot.sort_by_safety(sorted(state.map.get_adjacent(border)))
        if not bot.count_hostile_neighbors(land)
    ]
    if not bot.try_first_order(LandOrder(type="extend", territory=land) for land in sheltered):
        _retract_exposed_border(bot, border)


def fortify_capital(bot: BotContext) -> None:
    """A fort in a capital also earns income."""
    capital = bot.nation_state.capital
    if capital is None or capital in bot.state.forts:
        return
    is_cautious = bot.level == "hard" or bot.nation_state.temperament in ("builder", "minor")
    if bot.points >= (10 if is_cautious else 16) and (bot.count_hostile_neighbors(capital) or bot.points >= 20):
        bot.try_order(LandOrder(type="fort", territory=capital))


def build_early_forts(bot: BotContext) -> None:
    """Sometimes fortifies ports and border territories before points are spent on conquest."""
    is_builder = bot.nation_state.temperament == "builder"
    if bot.get_noise("dig in") < (BUILDER_EARLY_FORT_PROBABILITY if is_builder else EARLY_FORT_PROBABILITY):
        _fortify_front(bot, int(bot.points * EARLY_FORT_BUDGET_SHARE))


def build_ports(bot: BotContext) -> None:
    """Builds ports on unexposed land if enough rounds remain to recover the price."""
    state = bot.state
    turns = min(MAX_PORT_PAYBACK_TURNS, (invasion.get_last_round(state) - state.round) // 2)
    for order in bot.list_candidates(ports.PORT):
        gained = sum(
            not (state.map[land].water_neighbors or bot.count_hostile_neighbors(land))
            for land in (order.territory, order.other)
        )
        quote = bot.get_quote(order)
        if quote and quote.purse == 0 and quote.price <= turns * gained:
            bot.try_order(order)
    if state.phase > 1 and bot.points >= 40 and bot.get_noise("ocean") < OCEAN_PORT_PROBABILITY:
        shores = [land for land in bot.lands if state.map[land].shore and not state.map[land].water_neighbors]
        bot.try_first_order(LandOrder(type="ocean_port", territory=land) for land in shores[:3])


def build_forts(bot: BotContext) -> None:
    _fortify_front(bot, bot.points)
    if bot.nation_state.capital is not None and bot.points >= 20:
        bot.try_order(LandOrder(type="fort", territory=bot.nation_state.capital))


def _fortify_front(bot: BotContext, budget: int) -> None:
    state, floor = bot.state, bot.points - budget

    def has_assets(land: int) -> bool:
        return land in state.spaceports or land in state.silos or bool(state.map[land].water_neighbors)

    def get_priority(land: int) -> tuple[bool, bool, int, int]:
        return (
            not has_assets(land),
            state.borders.get(land) != bot.nation,
            state.forts.get(land, 0),
            -bot.count_hostile_neighbors(land),
        )

    front = [land for land in bot.lands if bot.count_hostile_neighbors(land) and state.forts.get(land, 0) < 2]
    for land in sorted(front, key=get_priority)[:2]:
        if bot.points - floor >= 5 and (state.borders.get(land) == bot.nation or has_assets(land)):
            bot.try_order(LandOrder(type="fort", territory=land))


def _list_port_splits(bot: BotContext, border: set[int]) -> list[SplitOrder]:
    """Splitting a territory with two port cells creates two ports, each of which earns income."""
    state = bot.state
    if not any(len(state.map[land].water_neighbors) > 1 for land in border):
        return []
    port_cells = {cell for link in state.map_data.links if link.kind != "land" for cell in link[:2]}
    return [
        SplitOrder(territory=land, cells=[cell])
        for land in sorted(border)
        if len(own := port_cells.intersection(state.map[land].cells)) > 1
        for cell in sorted(own)
    ]


def _list_merges(bot: BotContext) -> list[PairOrder]:
    return [order for order in bot.list_candidates(split_merge.MERGE) if not bot.state.map[order.other].water_neighbors]


def _retract_exposed_border(bot: BotContext, border: set[int]) -> None:
    """Retracts from an exposed territory if that does not reduce the border's income."""
    percent = income.get_border_percent(bot.nation_state.made_of)
    if len(border) > 4 and len(border) * percent // 100 == (len(border) - 1) * percent // 100:
        exposed_lands = [
            land for land in sorted(border) if bot.count_hostile_neighbors(land) >= 3 and land not in bot.state.forts
        ]
        bot.try_first_order(LandOrder(type="retract", territory=land) for land in exposed_lands)
