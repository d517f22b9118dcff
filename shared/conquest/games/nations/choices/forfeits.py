"""Warnings for orders that forfeit the game. Each function returns an empty value if there is nothing to warn of."""

from copy import deepcopy

from conquest.games.nations.orders import BareOrder, NationOrder, NukeOrder, OfferOrder, Order, ReleaseOrder, Weapon
from conquest.games.nations.rules import capitals, order_dispatch, scoring, seats
from conquest.games.nations.state import GameState

FALL_CONSEQUENCE = "A nation that has fallen ranks below every free one, and cannot win."


def get_order_warning(state: GameState, nation: int, order: Order) -> str:
    """`order` must be legal for `nation`."""
    match order:
        case NationOrder(type="surrender"):
            return f"This forfeits the game, unless your nation is freed later. {FALL_CONSEQUENCE}"
        case BareOrder(type="end") if capitals.is_seized(state, nation) and _would_cause_fall(state, nation, order):
            return f"This forfeits the game: you have no site for a secondary capital. {FALL_CONSEQUENCE}"
        case ReleaseOrder(nation=other) if state.get_lands(nation) == {state.nations[other].capital}:
            return f"This forfeits the game: their capital is your last territory. {FALL_CONSEQUENCE}"
        case NukeOrder() if _would_cause_fall(state, nation, order):
            return f"This forfeits the game: the strike leaves you without a capital. {FALL_CONSEQUENCE}"
        case BareOrder(type="leave_alliance") if _would_lose_majority(state, nation):
            return "This forfeits a win: your alliance holds more than half the map, and you alone do not."
        case OfferOrder(kind="land", nation=receiver) if _would_give_majority(state, nation, receiver):
            return f"This can forfeit the game: with it the {state.get_name(receiver)} hold more than half the map."
    return ""


def get_strike_warnings(state: GameState, nation: int, weapon: Weapon, targets: list[int]) -> dict[int, str]:
    """By target. Only a strike on one of `nation`'s capitals, or on its last site for one, can make it fall."""
    sites = capitals.get_capital_sites(state, nation, lunar=False)
    critical = {land for land, owner in state.capitals.items() if owner == nation} | (
        sites if len(sites) == 1 else set()
    )
    return {
        land: warning
        for land in sorted(critical.intersection(targets))
        if (warning := get_order_warning(state, nation, NukeOrder(weapon=weapon, territory=land)))
    }


def get_vote_warning(state: GameState, seat: int) -> str:
    """For a vote to end the game by a `seat` that is not in first place."""
    nation = seats.get_nation(state, seat)
    rank = None if nation is None else scoring.compute_ranks(state)[nation]
    if state.players[seat].would_end or rank == 1:
        return ""
    standing = "You have no nation" if rank is None else f"You are ranked #{rank}"
    others = (player for other, player in enumerate(state.players) if other != seat)
    if all(player.would_end or player.resigned for player in others):
        return f"This forfeits the game: yours is the last vote, so it ends at once. {standing}, and lose."
    return f"This can forfeit the game. {standing}, and lose if the other seats vote while that is so."


def _would_cause_fall(state: GameState, nation: int, order: Order) -> bool:
    """Applies `order` to a copy of `state`, then replaces a lost capital as the rules will."""
    after = deepcopy(state)
    order_dispatch.HANDLERS[order.type].apply(after, nation, order)
    nation_state = after.nations[nation]
    if nation_state.status == "free" and (nation_state.capital is None or capitals.is_seized(after, nation)):
        capitals.replace_lost_capital(after, nation)
    return nation_state.status != "free"


def _would_lose_majority(state: GameState, nation: int) -> bool:
    is_winning = not state.scenario.has_space and nation in scoring.find_majority_team(state)
    return is_winning and state.count_earth_lands(nation) < scoring.get_winning_size(state)


def _would_give_majority(state: GameState, giver: int, receiver: int) -> bool:
    team = state.get_team(receiver)
    is_rival = not state.scenario.has_space and giver not in team
    return is_rival and state.count_earth_lands(*team) + 1 >= scoring.get_winning_size(state)
