"""Attacks: taking a territory, or wearing down one of its forts. An attack has a price and rolls no dice."""

from collections.abc import Callable, Iterator

from conquest.core.errors import RequestError
from conquest.games.nations.definitions import costs
from conquest.games.nations.orders import LandOrder
from conquest.games.nations.rules import capital_capture, ownership
from conquest.games.nations.rules.cost_columns import assign_purse, build_quote
from conquest.games.nations.rules.order_handler import OrderHandler, Quote, get_territory, list_held_lands, require
from conquest.games.nations.rules.take_prices import get_take_price, get_wear_down_price, is_working_secondary
from conquest.games.nations.state import GameState

MIN_HOME_LANDS_TO_SAIL = 3

PriceFunction = Callable[[GameState, int, int, list[int]], Quote]


def quote_take(state: GameState, nation: int, order: LandOrder) -> Quote:
    return _quote_attack(state, nation, order.territory, get_take_price)


def take_territory(state: GameState, nation: int, order: LandOrder) -> None:
    target = order.territory
    loser, owner, forts = state.holders.get(target), state.capitals.get(target), state.forts.get(target, 0)
    linked = _begin_attack(state, nation, target)
    if owner is not None and not is_working_secondary(state, target):
        state.forts.pop(target, None)
    ownership.transfer_land(state, target, nation)
    if owner is not None and loser is not None:
        capital_capture.apply_capital_capture(state, nation, loser, target)
    elif nation == state.aliens and not linked:
        state.log_event("touched_down", nation, loser, target)
    elif state.map[target].lunar and not linked:
        state.capitals[target] = nation
        state.log_event("landed", nation, place=target)
    elif forts:
        state.log_event("stormed", nation, loser, target, forts)
    else:
        state.log_event("settled" if loser is None else "took", nation, loser, target)
    if loser is not None:
        ownership.defeat_if_landless(state, loser)


def quote_wear_down(state: GameState, nation: int, order: LandOrder) -> Quote:
    target = order.territory
    require(state.forts.get(target, 0) > 1, "too_few_forts", "Only where two or more forts stand can one be destroyed.")
    exposed = target not in state.capitals or is_working_secondary(state, target)
    require(exposed, "capital_forts", "A capital's forts fall together or not at all.")
    return _quote_attack(state, nation, target, get_wear_down_price)


def wear_down_fort(state: GameState, nation: int, order: LandOrder) -> None:
    _begin_attack(state, nation, order.territory)
    state.forts[order.territory] -= 1
    state.log_event("wore_down", nation, state.holders.get(order.territory), order.territory)


def list_targets(state: GameState, nation: int) -> list[int]:
    lands = list_held_lands(state)
    reach = state.map.get_adjacent(lands)
    if nation == state.aliens:
        reach = set(state.map)
    elif state.phase > 1:
        reach |= {land for land in state.map.moon | state.spaceports if _can_attack_from_space(state, nation, land)}
    return sorted(reach.difference(lands, state.nuclear.fallout))


def require_enemy(state: GameState, nation: int, other: int | None) -> None:
    if other in state.list_truce_partners(nation):
        raise RequestError("truce", "The truce with the Hozzlerns forbids that attack.")
    if other is not None and (other in state.list_friends(nation) or other in state.turn.spared):
        raise RequestError("friendly", f"You cannot attack the {state.get_name(other)}.")


def _quote_attack(state: GameState, nation: int, target: int, get_price: PriceFunction) -> Quote:
    """Uses the first section that can reach `target` and pay, or else the first that can reach it."""
    territory, turn = get_territory(state, target), state.turn
    require(target not in state.nuclear.fallout, "fallout", "Nobody can enter fallout.")
    require_enemy(state, nation, state.holders.get(target))
    quotes = []
    for index, purse in enumerate(turn.purses):
        if index == 0 and turn.main_closed:
            continue
        sources = [land for land in territory.links if land in purse.lands and land not in turn.reunited]
        if sources and _can_attack_by_link(state, nation, target, sources):
            quote = get_price(state, nation, target, sources)
        elif index == 0 and _can_attack_from_space(state, nation, target):
            quote = _quote_landing(state, nation, target, get_price(state, nation, target, []))
        else:
            continue
        quotes.append(assign_purse(state, nation, target, index, quote))
    if not quotes:
        raise _build_reach_error(state, nation, target)
    return next((quote for quote in quotes if quote.price <= turn.purses[quote.purse].points), quotes[0])


def _can_attack_by_link(state: GameState, nation: int, target: int, sources: list[int]) -> bool:
    nation_state = state.nations[nation]
    if nation == state.aliens:
        return True
    if state.map[target].lunar:
        team = state.get_team(nation)
        return any(state.holders.get(land) in team for land in state.map.moon.intersection(state.capitals))
    if nation_state.seafaring or not _is_overseas_attack(state, nation, target, sources):
        return True
    home_land_count = sum(state.map[land].continent == nation_state.home for land in list_held_lands(state))
    return home_land_count >= MIN_HOME_LANDS_TO_SAIL


def _is_overseas_attack(state: GameState, nation: int, target: int, sources: list[int]) -> bool:
    territory = state.map[target]
    return territory.continent != state.nations[nation].home and all(
        territory.links[source] == "ocean" for source in sources
    )


def _can_attack_from_space(state: GameState, nation: int, target: int) -> bool:
    if nation == state.aliens:
        return target not in state.capitals
    if not state.map[target].lunar:
        return target in state.spaceports and state.nations[nation].capital in state.map.moon
    open_to_landing = target not in state.holders or target in state.capitals
    return open_to_landing and bool(state.turn.purses[0].lands & state.spaceports)


def _quote_landing(state: GameState, nation: int, target: int, overland: Quote) -> Quote:
    if nation != state.aliens and target in state.holders:
        return overland
    return max(overland, build_quote(costs.LANDING, "alien" if nation == state.aliens else "moon"))


def _build_reach_error(state: GameState, nation: int, target: int) -> RequestError:
    territory = state.map[target]
    sources = [land for land in list_held_lands(state) if land in territory.links]
    if sources and not _can_attack_by_link(state, nation, target, sources):
        if territory.lunar:
            return RequestError("no_lunar_capital", "Attacks on the Moon need a lunar capital.")
        return RequestError(
            "too_small_to_sail", f"Hold {MIN_HOME_LANDS_TO_SAIL} territories at home before crossing an ocean."
        )
    return RequestError("out_of_reach", f"No land that you can attack from is linked to {territory.name}.")


def _begin_attack(state: GameState, nation: int, target: int) -> bool:
    """Records the attack. Returns True if it uses a link, and False if it comes from space."""
    sources = [
        source
        for source in list_held_lands(state)
        if source in state.map[target].links and source not in state.turn.reunited
    ]
    if (defender := state.holders.get(target)) is not None:
        state.nations[defender].attacked_in[nation] = state.round
    linked = bool(sources) and _can_attack_by_link(state, nation, target, sources)
    if linked and _is_overseas_attack(state, nation, target, sources):
        state.nations[nation].seafaring = True
    return linked


def _list_take_orders(state: GameState, nation: int) -> Iterator[LandOrder]:
    return (LandOrder(type="take", territory=land) for land in list_targets(state, nation))


def _list_wear_down_orders(state: GameState, nation: int) -> Iterator[LandOrder]:
    return (LandOrder(type="wear_down", territory=land) for land in list_targets(state, nation) if land in state.forts)


TAKE = OrderHandler(quote_take, take_territory, _list_take_orders)
WEAR_DOWN = OrderHandler(quote_wear_down, wear_down_fort, _list_wear_down_orders)
