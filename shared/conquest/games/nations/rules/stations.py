"""Space stations lower prices on the Moon, and can be armed, taken and shot down."""

from collections.abc import Iterator
from typing import Literal

from conquest.core.errors import RequestError
from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.state_models import Station
from conquest.games.nations.orders import BareOrder, CraftOrder
from conquest.games.nations.rules import silos
from conquest.games.nations.rules.attacks import require_enemy
from conquest.games.nations.rules.order_handler import OrderHandler, Quote, make_single_candidate, require
from conquest.games.nations.state import GameState


def quote_build(state: GameState, nation: int, order: BareOrder) -> Quote:
    _require_spaceport(state, nation)
    return Quote(costs.STATION, f"It lowers prices on the Moon, and costs {costs.STATION_UPKEEP} a turn")


def build_station(state: GameState, nation: int, order: BareOrder) -> None:
    state.stations.append(Station(state.allocate_serial(), nation))
    state.log_event("station", nation)


def quote_arm(state: GameState, nation: int, order: CraftOrder) -> Quote:
    silos.require_bomb(state, nation)
    require(_get_station(state, order.craft).owner in state.get_team(nation), "not_yours", "That station is not yours.")
    return silos.quote_weapon(state, nation, costs.STATION_SILO)


def arm_station(state: GameState, nation: int, order: CraftOrder) -> None:
    _get_station(state, order.craft).silos += 1
    state.log_event("station_silo", nation)


def quote_take(state: GameState, nation: int, order: CraftOrder) -> Quote:
    require_enemy(state, nation, _get_station(state, order.craft).owner)
    _require_spaceport(state, nation)
    return Quote(costs.ALIENS_TAKE_STATION if nation == state.aliens else costs.TAKE_STATION, "With its silos")


def take_station(state: GameState, nation: int, order: CraftOrder) -> None:
    station = _get_station(state, order.craft)
    state.log_event("took_station", nation, station.owner)
    state.nations[station.owner].attacked_in[nation] = state.round
    station.owner = nation


def remove_station(state: GameState, station: Station) -> None:
    state.stations.remove(station)
    state.log_event("station_lost", station.owner)


def remove_unreachable_stations(state: GameState, nation: int) -> None:
    """Called at the end of `nation`'s turn."""
    for station in [station for station in state.stations if station.owner == nation]:
        if not state.has_spaceport(nation):
            remove_station(state, station)


def find_station(state: GameState, number: int) -> Station | None:
    return next((station for station in state.stations if station.number == number), None)


def _get_station(state: GameState, number: int) -> Station:
    if station := find_station(state, number):
        return station
    raise RequestError("no_such_station", "There is no such station.")


def _require_spaceport(state: GameState, nation: int) -> None:
    require(nation == state.aliens or state.has_spaceport(nation), "no_spaceport", "You need a spaceport for that.")


def _list_station_orders(state: GameState, kind: Literal["station_silo", "take_station"]) -> Iterator[CraftOrder]:
    return (CraftOrder(type=kind, craft=station.number) for station in state.stations)


BUILD = OrderHandler(quote_build, build_station, make_single_candidate(BareOrder(type="station")))
ARM = OrderHandler(quote_arm, arm_station, lambda state, nation: _list_station_orders(state, "station_silo"))
TAKE = OrderHandler(quote_take, take_station, lambda state, nation: _list_station_orders(state, "take_station"))
