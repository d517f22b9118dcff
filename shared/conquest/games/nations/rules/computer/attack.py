"""Greedy conquest: takes the territory with the highest value per point until the points run out."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from conquest.games.nations.orders import BareOrder, LandOrder
from conquest.games.nations.rules import attacks, capitals
from conquest.games.nations.rules.computer.context import BotContext
from conquest.games.nations.rules.computer.evaluation import LandEvaluator
from conquest.games.nations.rules.take_prices import is_working_secondary

MIN_VALUE_PER_POINT = 0.3
NOISE_BY_LEVEL = {"easy": 1.5, "normal": 0.4, "hard": 0.0}


def build_take_order(land: int) -> LandOrder:
    return LandOrder(type="take", territory=land)


def retake_capital(bot: BotContext) -> None:
    state = bot.state
    own_capitals = [land for land, owner in state.capitals.items() if owner == bot.nation]
    for land in [land for land in own_capitals if state.holders.get(land) != bot.nation]:
        bot.try_order(build_take_order(land))
    if capitals.needs_lunar_capital(state, bot.nation) and len(state.get_lands(bot.nation) & state.map.moon) == 1:
        bot.try_order(BareOrder(type="quit_moon"))


def attack_secondary_capitals(bot: BotContext) -> None:
    """Taking a secondary capital gains all its nation's land."""
    state = bot.state
    for land in sorted(state.secondary):
        if is_working_secondary(state, land) and state.holders[land] in bot.enemies:
            bot.try_order(build_take_order(land))


def reserve_half_the_points(bot: BotContext) -> None:
    """The easy level's handicap: saving halves these points."""
    bot.reserve = bot.points // 2


def conquer_from_main_section(bot: BotContext) -> None:
    evaluator = LandEvaluator(bot)
    take_best_targets(bot, evaluator.evaluate_land, attacks.list_targets(bot.state, bot.nation), cut_off=False)
    _wear_down_forts(bot)


def conquer_from_cut_off_sections(bot: BotContext) -> None:
    """Runs last, because it closes the main section's purse."""
    if len(bot.state.turn.purses) > 1:
        take_best_targets(
            bot, LandEvaluator(bot).evaluate_land, attacks.list_targets(bot.state, bot.nation), cut_off=True
        )


def take_best_targets(
    bot: BotContext, evaluate_land: Callable[[int], float], targets: Iterable[int], cut_off: bool
) -> None:
    queue: list[tuple[float, int]] = []

    def enqueue_target(land: int) -> None:
        if bot.state.holders.get(land) in bot.enemies or land not in bot.state.holders:
            quote = bot.get_quote(build_take_order(land))
            if quote and (quote.purse > 0) == cut_off and (cut_off or quote.price <= bot.points):
                value_per_point = evaluate_land(land) / quote.price
                if value_per_point >= MIN_VALUE_PER_POINT:
                    heappush(queue, (-value_per_point * (1 + NOISE_BY_LEVEL[bot.level] * bot.get_noise(land)), land))

    for land in targets:
        enqueue_target(land)
    while queue and (cut_off or bot.points > 0):
        _, land = heappop(queue)
        quote = bot.get_quote(build_take_order(land))
        if quote and (quote.purse > 0) == cut_off and evaluate_land(land) > 0 and bot.try_order(build_take_order(land)):
            for other in bot.state.map[land].links:
                enqueue_target(other)


def _wear_down_forts(bot: BotContext) -> None:
    for order in bot.list_candidates(attacks.WEAR_DOWN):
        quote = bot.get_quote(order)
        if quote and quote.purse == 0:
            bot.try_order(order)
