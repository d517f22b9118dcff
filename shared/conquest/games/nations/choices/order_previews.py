"""Describes the effect of an order by applying it to a copy of the state."""

from copy import copy, deepcopy
from typing import NamedTuple

from conquest.games.nations.definitions.costs import ceil_divide
from conquest.games.nations.definitions.geography import Territory
from conquest.games.nations.orders import LandOrder, OfferOrder, Order, ReleaseOrder
from conquest.games.nations.rules import income, order_dispatch, upkeep
from conquest.games.nations.rules.offer_responses import describe_acceptance_condition, get_decline_reason
from conquest.games.nations.rules.take_prices import get_take_price
from conquest.games.nations.state import GameState

FIXED_EFFECTS = {
    "spaceport": f"It earns {income.SPACEPORT_INCOME} a turn, and reaches the Moon and any ships",
    "silo": "It fires once a turn, from this turn",
    "split": "You gain a territory, inside your border",
    "merge": "Two territories become one, inside your border",
}


class Threat(NamedTuple):
    price: int
    rival: int


def find_threat(state: GameState, land: int) -> Threat | None:
    """The neighbor that can take `land` at the lowest price, if any."""
    friends, sources_by_rival = state.list_at_peace(state.holders[land]), dict[int, list[int]]()
    for other in state.map[land].links:
        if (rival := state.holders.get(other)) is not None and rival not in friends:
            sources_by_rival.setdefault(rival, []).append(other)
    threats = [
        Threat(get_take_price(state, rival, land, sources).price, rival) for rival, sources in sources_by_rival.items()
    ]
    return min(threats, default=None)


def describe_effect(state: GameState, nation: int, order: Order) -> str:
    """`order` must already be validated."""
    match order:
        case LandOrder(type="take", territory=land):
            return (
                _describe_capture(state, nation, order) if land in state.capitals else _describe_land(state.map[land])
            )
        case LandOrder(type="fort", territory=land):
            return _describe_fort(state, land)
        case LandOrder(type="extend", territory=land):
            return _describe_extension(state, nation, land)
        case ReleaseOrder(nation=other):
            saving = compute_release_savings(state, nation, other)
            return f"Income less upkeep {'falls' if saving < 0 else 'rises'} by {abs(saving)}"
        case OfferOrder(nation=other) if other != state.aliens and state.find_seat(other) is None:
            return "They would accept"
    return FIXED_EFFECTS.get(order.type, "")


def predict_decline_reason(state: GameState, nation: int, order: OfferOrder) -> str | None:
    """Returns None if the receiver would accept or is a seat; only the computer's answer is predictable."""
    if state.find_seat(order.nation) is not None:
        return None
    reason = get_decline_reason(state, order.nation, order.kind, nation)
    return reason and describe_acceptance_condition(state, order.nation, nation, reason)


def compute_release_savings(state: GameState, nation: int, other: int) -> int:
    """The upkeep of occupying `other`, minus the income from its capital and border."""
    freed, capital = copy(state), state.nations[other].capital
    freed.holders = {land: other if land == capital else holder for land, holder in state.holders.items()}
    return _calculate_net_income(freed, nation) - _calculate_net_income(state, nation)


def _calculate_net_income(state: GameState, nation: int) -> int:
    team = state.get_team(nation)
    earned = income.sum_entries(
        income.list_main_income(state, nation, state.turn.purses[0].lands & state.get_lands(*team))
    )
    return ceil_divide(earned, len(team)) - upkeep.compute_upkeep(state, nation)


def _describe_fort(state: GameState, land: int) -> str:
    fortified = copy(state)
    fortified.forts = state.forts | {land: state.forts.get(land, 0) + 1}
    before, after = find_threat(state, land), find_threat(fortified, land)
    if not (before and after):
        return ""
    return f"The {state.get_name(after.rival)} would pay {after.price} to take it, not {before.price}"


def _describe_land(territory: Territory) -> str:
    return "It earns 1 a turn" if territory.lunar else "A port" if territory.water_neighbors else ""


def _describe_capture(state: GameState, nation: int, order: LandOrder) -> str:
    after, owner = deepcopy(state), state.capitals[order.territory]
    order_dispatch.HANDLERS["take"].apply(after, nation, order)
    if owner == nation:
        return "It is your capital again"
    if (cost := upkeep.compute_upkeep(after, nation) - upkeep.compute_upkeep(state, nation)) > 0:
        return f"It adds {cost} a turn to your upkeep"
    if (gain := len(after.get_lands(nation)) - len(state.get_lands(nation))) > 1:
        return f"You get {gain} territories"
    if after.nations[owner].status == "eliminated":
        return f"It is the end of the {state.get_name(owner)}"
    return (
        f"The {state.get_name(owner)} have a turn to retake it" if after.capitals.get(order.territory) == owner else ""
    )


def _describe_extension(state: GameState, nation: int, land: int) -> str:
    extended = copy(state)
    extended.borders = state.borders | {land: nation}
    gain = _calculate_net_income(extended, nation) - _calculate_net_income(state, nation)
    earns = f", and earns {gain} more a turn" if gain > 0 else ""
    return f"Your border grows to {len(extended.get_border(nation))}{earns}"
