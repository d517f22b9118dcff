"""The computer's orders for alliances, subjects and surrender."""

from collections import Counter

from conquest.games.nations.definitions.state_models import OfferKind, Tie
from conquest.games.nations.orders import END, BareOrder, GiftOrder, LandOrder, NationOrder, OfferOrder, ReleaseOrder
from conquest.games.nations.rules import scoring, upkeep
from conquest.games.nations.rules.computer.context import BotContext
from conquest.games.nations.rules.offer_responses import get_decline_reason, is_alliance_profitable, is_alliance_winning

FIRST_ALLIANCE_ROUND = 4
LEAVE_ALLIANCE_SIZE_RATIO = 4
SURRENDER_SIZE_RATIO = 4
MAX_ALLIANCE_SIZE_RATIO = 1.25
"""The computer allies only if the combined size would be at most this many times the leader's."""
LAND_GIFT_SIZES = (31, 32, 61, 62)
"""Just past the end of an income bracket, so that a nation earns more after giving land to a subject."""

# The probability of each action in a turn in which it is possible.
FOUND_ALLIANCE_PROBABILITY, GROW_ALLIANCE_PROBABILITY = 0.35, 0.1
VASSALAGE_PROBABILITY = 0.3
SURRENDER_PROBABILITY = 0.5
RELEASE_PROBABILITY = 0.6


def end_unneeded_ties(bot: BotContext) -> None:
    state, master = bot.state, bot.nation_state.master
    size = state.count_earth_lands(bot.nation)
    if master is not None and master != state.aliens and 2 * size > state.count_earth_lands(master):
        bot.try_order(NationOrder(type="end_tie", nation=master))
    allies = [member for member in state.get_team(bot.nation) if member != bot.nation]
    if allies and state.phase < 3 and size > LEAVE_ALLIANCE_SIZE_RATIO * state.count_earth_lands(*allies):
        bot.try_order(BareOrder(type="leave_alliance"))


def make_offers(bot: BotContext) -> None:
    state, nation = bot.state, bot.nation
    if any(offer.sender == nation for offer in state.offers):
        return
    team = state.get_team(nation)
    if len(team) > 1 and all(state.find_seat(member) is None for member in team if member != nation):
        bot.try_first_order(OfferOrder(kind="coalesce", nation=member) for member in team if member != nation)
    if bot.nation_state.temperament != "diplomat" and not bot.nation_state.old_allies:
        return
    neighbors = [other for other in state.list_neighbors(bot.lands) if other in bot.enemies]
    alliance_probability = GROW_ALLIANCE_PROBABILITY if len(team) > 1 else FOUND_ALLIANCE_PROBABILITY
    if state.round >= FIRST_ALLIANCE_ROUND and bot.get_noise("alliance") < alliance_probability:
        peaceful = [other for other in neighbors if not get_decline_reason(state, other, "alliance", nation)]
        peaceful = [other for other in peaceful if bot.level != "hard" or is_alliance_profitable(state, nation, other)]
        bot.try_first_order(
            OfferOrder(kind="alliance", nation=other) for other in peaceful if _is_alliance_behind_leader(bot, other)
        )
    if bot.get_noise("vassal") < VASSALAGE_PROBABILITY:
        small = [other for other in neighbors if not get_decline_reason(state, other, "vassal", nation)]
        bot.try_first_order(OfferOrder(kind="vassal", nation=other) for other in small)


def offer_winning_alliance(bot: BotContext) -> None:
    """Allies with a computer nation if they would hold a majority together."""
    state = bot.state
    if not state.scenario.has_space and not scoring.find_majority_team(state):
        partners = [
            other for other in _list_willing_neighbors(bot, "alliance") if is_alliance_winning(state, bot.nation, other)
        ]
        bot.try_first_order(OfferOrder(kind="alliance", nation=other) for other in partners)


def demand_vassalage(bot: BotContext) -> None:
    """A vassal pays half its points, and half its land scores for its master."""
    for other in _list_willing_neighbors(bot, "vassal"):
        bot.try_order(OfferOrder(kind="vassal", nation=other))


def _list_willing_neighbors(bot: BotContext, kind: OfferKind) -> list[int]:
    """The hostile computer nations beside the main section that would accept an offer of `kind`."""
    state = bot.state
    return [
        other
        for other in state.list_neighbors(bot.lands)
        if other in bot.enemies
        and state.find_seat(other) is None
        and not get_decline_reason(state, other, kind, bot.nation)
    ]


def _is_alliance_behind_leader(bot: BotContext, other: int) -> bool:
    state = bot.state
    combined_size = state.count_earth_lands(*state.get_team(bot.nation), *state.get_team(other))
    return combined_size <= MAX_ALLIANCE_SIZE_RATIO * max(Counter(state.holders.values()).values())


def surrender_if_outmatched(bot: BotContext) -> None:
    """An occupied nation can revolt, but losing a secondary capital is final. Dismantles all forts on surrender."""
    state, capital = bot.state, bot.nation_state.capital
    if (
        capital in state.secondary
        and state.find_seat(bot.nation) is None
        and bot.get_noise("surrender") < SURRENDER_PROBABILITY
    ):
        size = state.count_earth_lands(bot.nation)
        threats = [
            other
            for other in state.list_neighbors([capital])
            if state.count_earth_lands(other) > SURRENDER_SIZE_RATIO * size
        ]
        bot.try_first_order(NationOrder(type="surrender", nation=other) for other in threats if other in bot.enemies)
    if bot.nation_state.surrenders_to is not None:
        for land in sorted(state.get_lands(bot.nation)):
            for _ in range(state.forts.get(land, 0)):
                bot.try_order(LandOrder(type="dismantle", territory=land))
        bot.try_order(END)


def release_costly_occupations(bot: BotContext) -> None:
    """Releases occupied nations as subjects, which need no upkeep; an unpaid occupation would revolt."""
    state = bot.state
    for other in reversed(state.list_occupied(bot.nation)):
        if upkeep.compute_upkeep(state, bot.nation) > bot.nation_state.earnings and (
            bot.level == "hard" or bot.get_noise(other) < RELEASE_PROBABILITY
        ):
            tie: Tie = "dependency" if bot.nation_state.temperament == "diplomat" else "satellite"
            bot.try_order(ReleaseOrder(nation=other, tie=tie))


def support_master_and_subjects(bot: BotContext) -> None:
    """Spends points that saving would halve: a dependency gives them to its master, and a master builds forts."""
    state, nation = bot.state, bot.nation
    if bot.nation_state.master is not None and bot.nation_state.tie == "dependency" and bot.points >= 2:
        bot.try_order(GiftOrder(nation=bot.nation_state.master, points=bot.points))
    for subject in state.list_subjects(nation):
        lands = sorted(state.get_lands(subject))
        if bot.points >= 8:
            exposed = [land for land in lands if bot.count_hostile_neighbors(land) and land not in state.forts]
            bot.try_first_order(LandOrder(type="fort", territory=land) for land in exposed)
        if state.count_earth_lands(nation) in LAND_GIFT_SIZES and state.find_seat(subject) is None:
            spare = [land for land in sorted(state.map.get_adjacent(lands)) if land not in state.borders]
            bot.try_first_order(OfferOrder(kind="land", nation=subject, territory=land) for land in spare)
