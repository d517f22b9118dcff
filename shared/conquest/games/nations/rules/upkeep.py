"""What a nation pays before it may spend. Whatever it cannot pay for is scrapped, or revolts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.costs import Column, ceil_divide
from conquest.games.nations.rules import ownership, stations
from conquest.games.nations.rules.cost_columns import get_price_continent
from conquest.games.nations.state import GameState


@dataclass(frozen=True)
class Bill:
    label: str
    amount: int
    on_unpaid: Callable[[], None]


def list_bills(state: GameState, nation: int) -> list[Bill]:
    """In the order of payment. Allies each pay their share of everything."""
    team = state.get_team(nation)
    share_count = sum(state.nations[member].made_of for member in team)
    bills = [*_list_equipment_bills(state, team), *_list_occupation_bills(state, nation, team)]
    return [Bill(bill.label, ceil_divide(bill.amount, share_count), bill.on_unpaid) for bill in bills if bill.amount]


def compute_upkeep(state: GameState, nation: int) -> int:
    return sum(bill.amount for bill in list_bills(state, nation))


def get_occupation_cost(state: GameState, nation: int, capital: int) -> int:
    is_home = get_price_continent(state, capital) in state.get_upkeep_homes(nation)
    column: Column = "alien" if nation == state.aliens else "home" if is_home else "foreign"
    return costs.OCCUPATION.get_price(column)


def _list_equipment_bills(state: GameState, team: list[int]) -> list[Bill]:
    bills = []
    for station in state.stations:
        if station.owner in team and station.owner != state.aliens:
            armed = station.silos and not state.nations[station.owner].alien_technology
            amount = costs.ARMED_STATION_UPKEEP if armed else costs.STATION_UPKEEP
            bills.append(Bill("A station", amount, partial(stations.remove_station, state, station)))
    for land in sorted(state.silos, key=lambda land: not state.map[land].lunar):
        holder = state.holders.get(land)
        if holder is not None and holder in team and not state.nations[holder].alien_technology:
            amount = costs.LUNAR_SILO_UPKEEP if state.map[land].lunar else costs.EARTH_SILO_UPKEEP
            bills.append(Bill(f"The silo in {state.map[land].name}", amount, partial(_scrap_silo, state, land)))
    return bills


def _list_occupation_bills(state: GameState, nation: int, team: list[int]) -> list[Bill]:
    capitals = {
        other: capital for other in state.list_occupied(*team) if (capital := state.nations[other].capital) is not None
    }
    own = state.nations[nation].capital
    distances = state.map.compute_distances(own) if own is not None and len(capitals) > 1 else {}
    return [
        Bill(
            f"Occupying the {state.get_name(other)}",
            get_occupation_cost(state, nation, capital),
            partial(_start_revolt, state, other),
        )
        for other, capital in sorted(capitals.items(), key=lambda pair: distances.get(pair[1], 0))
    ]


def _scrap_silo(state: GameState, land: int) -> None:
    state.silos.remove(land)
    state.log_event("scrapped", state.holders[land], place=land)


def _start_revolt(state: GameState, rebel: int) -> None:
    ownership.liberate_nation(state, rebel, "revolted")
    state.turn.rebels = sorted([*state.turn.rebels, rebel], key=state.order.index)
