"""Chooses the highest-priority hint that applies to a seat."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain

from conquest.engine.narration.text import format_count
from conquest.games.nations.choices.models import ActionChoice, Hint
from conquest.games.nations.choices.order_previews import compute_release_savings, find_threat
from conquest.games.nations.orders import CraftOrder, HullOrder, LandOrder, OfferOrder, Order, ReleaseOrder
from conquest.games.nations.rules import capitals, event_digest, income, invasion, scoring, seats
from conquest.games.nations.rules.computer.nation_selection import choose_best_nation
from conquest.games.nations.rules.take_prices import is_working_secondary
from conquest.games.nations.state import GameState

MAX_WIN_HINT_DISTANCE = 8
BUILD_ORDER_TYPES = ("extend", "fort", "silo", "spaceport")

LandsByOrderType = dict[str, list[int]]
"""For each kind of order, the territories where the seat can afford it."""


def choose_hint(state: GameState, seat: int, action_choices: list[ActionChoice]) -> Hint | None:
    nation = seats.get_nation(state, seat)
    if state.is_choosing(seat):
        best = choose_best_nation(state, seats.list_available_nations(state, seat))
        return Hint(f"The {state.get_name(best)} have the best prospects.", state.nations[best].capital)
    if nation is None or seats.get_awaited_seat(state) != seat or state.turn.over:
        return None
    orders = [action.order for action in action_choices if action.affordable]
    affordable_lands: LandsByOrderType = defaultdict(list)
    for order in orders:
        if isinstance(order, LandOrder):
            affordable_lands[order.type].append(order.territory)
    diplomatic_orders = [order for order in orders if isinstance(order, OfferOrder | ReleaseOrder)]
    hints_by_priority = chain(
        _iter_capital_hints(state, nation, affordable_lands),
        _iter_round_hints(state, nation, affordable_lands),
        _iter_space_hints(state, nation, affordable_lands, orders),
        _iter_deal_hints(state, nation, diplomatic_orders),
        _iter_diplomacy_hints(state, nation, diplomatic_orders),
        _iter_defense_hints(state, seat, nation, affordable_lands),
        _iter_growth_hints(state, nation, affordable_lands),
    )
    return next(hints_by_priority)


def _iter_capital_hints(state: GameState, nation: int, affordable_lands: LandsByOrderType) -> Iterator[Hint]:
    capital = state.nations[nation].capital
    if capital is not None and capitals.is_seized(state, nation):
        if capital in affordable_lands["take"]:
            yield _build_land_hint(state, capital, "Retake {place} now, or lose it for good.")
        if affordable_lands["place_capital"] and not state.turn.refuges:
            yield Hint("Tap a sheltered territory of yours to put your secondary capital there.")
    if capital is not None and state.turn.may_resite and not state.turn.begun and affordable_lands["place_capital"]:
        yield _build_land_hint(
            state, capital, "{place} replaces your nuked capital. Your first order may put it elsewhere."
        )
    for land in affordable_lands["revamp"]:
        yield _build_land_hint(state, land, "Make {place} a full capital before anything else.")
    for land in affordable_lands["take"]:
        if land in state.map.earth and is_working_secondary(state, land):
            yield _build_land_hint(state, land, "{place} is only a secondary capital. Take it, and its nation falls.")


def _iter_round_hints(state: GameState, nation: int, affordable_lands: LandsByOrderType) -> Iterator[Hint]:
    if not affordable_lands["take"]:
        return
    if state.round == 1 and not state.turn.begun:
        yield Hint("Tap a price on the map to take that territory. You can undo anything until you end the turn.")
    if state.round == invasion.get_last_round(state):
        yield Hint("This is your last turn. Savings score nothing, so take the cheapest land that you can.")
    if not (state.scenario.has_space or state.turn.begun):
        leader = max(state.list_free_nations(), key=lambda other: state.count_earth_lands(*state.get_team(other)))
        missing_count = scoring.get_winning_size(state) - state.count_earth_lands(*state.get_team(leader))
        if missing_count <= MAX_WIN_HINT_DISTANCE:
            subject = "You" if nation in state.get_team(leader) else f"The {state.get_name(leader)}"
            missing_text = format_count(missing_count, "more territory")
            yield Hint(
                f"{subject} need {missing_text} to win."
                if missing_count > 0
                else f"{subject} win if the round ends like this."
            )


def _iter_ship_hints(state: GameState, orders: list[Order]) -> Iterator[Hint]:
    """`orders` are those that the seat can afford."""
    alien_ships = {ship.number for ship in state.list_alien_ships()}
    attacks = {
        order.type for order in orders if isinstance(order, CraftOrder | HullOrder) and order.craft in alien_ships
    }
    if "bombard" in attacks:
        yield Hint("The ships above the map pay for the invasion. Tap one to fire an ICBM at it.")
    elif "damage" in attacks:
        yield Hint("The ships above the map pay for the invasion. Tap one to damage it.")


def _iter_space_hints(
    state: GameState, nation: int, affordable_lands: LandsByOrderType, orders: list[Order]
) -> Iterator[Hint]:
    if not state.has_spaceport(nation):
        for land in sorted(affordable_lands["spaceport"], key=lambda land: find_threat(state, land) is not None):
            yield _build_land_hint(
                state, land, "You can afford a spaceport in {place}. It reaches the Moon and any ships."
            )
    yield from _iter_ship_hints(state, orders)
    for land in affordable_lands["take"]:
        if land in state.map.moon and land not in state.holders:
            yield _build_land_hint(state, land, "{place}, on the Moon, is empty. Each territory there earns 1 a turn.")


def _iter_deal_hints(state: GameState, nation: int, orders: list[OfferOrder | ReleaseOrder]) -> Iterator[Hint]:
    was_attacked = state.nations[nation].attacked_in.get(state.aliens) == state.round - 1
    if was_attacked and not state.turn.begun and any(order.nation == state.aliens for order in orders):
        yield Hint("The Hozzlerns may accept land for a truce, or your service. Pick them under Nations.")


def _iter_diplomacy_hints(
    state: GameState, nation: int, diplomatic_orders: list[OfferOrder | ReleaseOrder]
) -> Iterator[Hint]:
    for offer in state.offers:
        if nation in offer.awaiting and not state.turn.begun:
            yield Hint(f"The {state.get_name(offer.sender)} have made you an offer. It is in your inbox.")
    for order in diplomatic_orders:
        name = state.get_name(order.nation)
        build_hint = partial(Hint, place=state.nations[order.nation].capital, order=order)
        if isinstance(order, ReleaseOrder):
            if order.tie == "satellite" and compute_release_savings(state, nation, order.nation) > 0:
                yield build_hint(f"Occupying the {name} costs you every turn. Freed as a satellite, they pay you.")
        elif state.find_seat(order.nation) is None and not state.turn.begun:
            if order.kind == "vassal":
                yield build_hint(f"The {name} would be your vassal if you asked, and pay you half their points.")
            stronger = state.count_earth_lands(order.nation) > state.count_earth_lands(nation)
            if order.kind == "alliance" and stronger and state.nations[nation].attacked_in.get(order.nation):
                yield build_hint(f"The {name} would ally with you. It takes this turn, and ends their attacks.")


def _iter_defense_hints(state: GameState, seat: int, nation: int, affordable_lands: LandsByOrderType) -> Iterator[Hint]:
    lost = event_digest.get_attack_losses(state, seat)
    for land in affordable_lands["fort"]:
        if land not in state.forts and (threat := find_threat(state, land)):
            danger = f"The {state.get_name(threat.rival)} can take {{place}} for {threat.price}."
            if land == state.nations[nation].capital:
                yield _build_land_hint(state, land, f"{danger} A fort there guards your capital, and earns 1 a turn.")
            if land in lost:
                yield _build_land_hint(state, land, f"{danger} You have lost it once already: a fort would hold it.")


def _iter_growth_hints(state: GameState, nation: int, affordable_lands: LandsByOrderType) -> Iterator[Hint]:
    takes = [land for land in affordable_lands["take"] if land not in state.capitals]
    size = state.count_earth_lands(*state.get_team(nation))
    sheltered = [land for land in takes if set(state.list_neighbors([land])) <= set(state.list_friends(nation))]
    for land in affordable_lands["extend"]:
        if not find_threat(state, land):
            yield _build_land_hint(
                state, land, "Extend your border to {place}. Held whole, it earns about a third of its size."
            )
    if takes and size == income.get_income_bracket(state, nation).up_to:
        yield Hint(f"Past {size} territories each one pays less, though each still scores.")
    for land in sheltered:
        yield _build_land_hint(state, land, "No rival borders {place}, so it would be yours to keep.")
    for land in takes:
        if state.map[land].water_neighbors:
            yield _build_land_hint(state, land, "{place} is a port: it earns 1 more a turn, if you can hold it.")
    if affordable_lands["take"]:
        yield Hint("Every territory scores, and earns if you still hold it when your next turn begins.")
    can_build = any(affordable_lands[order_type] for order_type in BUILD_ORDER_TYPES)
    advice = "Build, or end the turn and save." if can_build else "End the turn and save."
    yield Hint(f"There is nothing in reach that you can afford to take. {advice}")


def _build_land_hint(state: GameState, land: int, advice: str) -> Hint:
    return Hint(advice.format(place=state.map[land].name), land)
