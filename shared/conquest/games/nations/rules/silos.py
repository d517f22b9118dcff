"""The Manhattan Project, and the silos that anyone may build after it."""

from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.costs import WeaponPrices
from conquest.games.nations.orders import BareOrder, LandOrder
from conquest.games.nations.rules.order_handler import (
    OrderHandler,
    Quote,
    get_purse_index,
    make_land_candidates,
    make_single_candidate,
    require,
)
from conquest.games.nations.state import GameState


def quote_research(state: GameState, nation: int, order: BareOrder) -> Quote:
    require(state.nuclear.researched_in is None, "already_researched", "The bomb has been invented already.")
    return Quote(costs.MANHATTAN_PROJECT, "From next round anyone may build silos, and yours are cheaper")


def research_bomb(state: GameState, nation: int, order: BareOrder) -> None:
    state.nuclear.researched_in = state.round
    state.nations[nation].discoverer = True
    state.log_event("researched", nation, place=state.nations[nation].capital)


def quote_silo(state: GameState, nation: int, order: LandOrder) -> Quote:
    require_bomb(state, nation)
    purse = get_purse_index(state, order.territory)
    require(order.territory not in state.silos, "no_room", "A territory holds one silo.")
    weapon_prices = costs.LUNAR_SILO if state.map[order.territory].lunar else costs.EARTH_SILO
    return quote_weapon(state, nation, weapon_prices)._replace(purse=purse)


def build_silo(state: GameState, nation: int, order: LandOrder) -> None:
    state.silos.append(order.territory)
    state.log_event("silo", nation, place=order.territory)


def can_build_silos(state: GameState, nation: int) -> bool:
    researched = state.nuclear.researched_in
    return state.nations[nation].alien_technology or (researched is not None and researched < state.round)


def require_bomb(state: GameState, nation: int) -> None:
    require(can_build_silos(state, nation), "no_bomb", "Silos must wait for the round after the Manhattan Project.")


def quote_weapon(state: GameState, nation: int, prices: WeaponPrices) -> Quote:
    nation_state = state.nations[nation]
    if nation_state.alien_technology:
        return Quote(prices.alien_technology, f"{prices.name}, with alien technology")
    if nation_state.discoverer:
        return Quote(prices.discoverer, f"{prices.name}, for a discoverer")
    return Quote(prices.others, prices.name)


RESEARCH = OrderHandler(quote_research, research_bomb, make_single_candidate(BareOrder(type="research")))
SILO = OrderHandler(quote_silo, build_silo, make_land_candidates("silo", can_build_silos))
