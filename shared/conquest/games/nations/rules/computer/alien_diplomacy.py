"""The computer's offers to the aliens."""

from conquest.games.nations.orders import NationOrder, OfferOrder
from conquest.games.nations.rules.computer import nukes
from conquest.games.nations.rules.computer.context import BotContext
from conquest.games.nations.rules.order_handler import list_held_lands

VASSALAGE_SIZE_RATIO = 10
"""A nation offers vassalage if the aliens hold this many times its Earth territories."""


def offer_deal(bot: BotContext) -> None:
    """A nation that the aliens attacked on their last turn asks for peace, unless it can attack their ships."""
    state, aliens = bot.state, bot.state.aliens
    if not state.has_version_3_rules or bot.nation_state.attacked_in.get(aliens) != state.round - 1:
        return
    if state.has_spaceport(bot.nation) or not state.list_alien_ships():
        return
    is_outmatched = state.count_earth_lands(aliens) >= VASSALAGE_SIZE_RATIO * state.count_earth_lands(bot.nation)
    if not (is_outmatched and bot.try_order(OfferOrder(kind="service", nation=aliens))):
        lands = sorted(list_held_lands(state), key=lambda land: nukes.evaluate_strike(bot, land))
        bot.try_first_order(OfferOrder(kind="land", nation=aliens, territory=land) for land in lands)


def end_vassalage(bot: BotContext) -> None:
    if bot.nation_state.master == bot.state.aliens and not bot.state.list_alien_ships():
        bot.try_order(NationOrder(type="end_tie", nation=bot.state.aliens))
