"""Transfers of land, and the occupation, elimination and liberation of nations."""

from collections.abc import Iterable

from conquest.games.nations.definitions.state_models import Status
from conquest.games.nations.events import Kind
from conquest.games.nations.state import GameState


def transfer_land(state: GameState, land: int, nation: int) -> None:
    state.holders[land] = nation
    for member in state.get_team(nation):
        state.nations[member].fresh.add(land)


def transfer_lands(state: GameState, lands: Iterable[int], recipient: int | None) -> None:
    """If `recipient` is None, the lands become empty, and other nations' capitals return to their owners."""
    for land in sorted(lands):
        owner = state.capitals.get(land)
        if recipient is not None:
            transfer_land(state, land, recipient)
        elif owner is None or owner == state.holders[land]:
            del state.holders[land]
            remove_capital(state, land)
        elif state.nations[owner].status == "occupied":
            liberate_nation(state, owner, "released")
        else:
            transfer_land(state, land, owner)


def remove_capital(state: GameState, land: int) -> None:
    owner = state.capitals.pop(land, None)
    state.secondary.discard(land)
    if owner is not None and state.nations[owner].capital == land:
        state.nations[owner].capital = None


def submit_to_victor(state: GameState, nation: int, victor: int) -> None:
    """Transfers all of `nation`'s land to `victor`, which occupies it."""
    transfer_lands(state, state.get_lands(nation), victor)
    defeat_if_landless(state, nation)


def defeat_if_landless(state: GameState, nation: int) -> None:
    nation_state = state.nations[nation]
    if nation == state.aliens or nation_state.status != "free" or state.get_lands(nation):
        return
    if nation_state.capital in state.map.earth:
        occupy_nation(state, nation)
    else:
        eliminate_nation(state, nation, recipient=None)


def occupy_nation(state: GameState, nation: int) -> None:
    """For a nation with no land, whose capital is held by another."""
    capital = state.nations[nation].capital
    assert capital is not None
    _mark_fallen(state, nation, "occupied", retained_capital=capital)
    state.log_event("occupied", state.holders[capital], nation, capital)


def eliminate_nation(state: GameState, nation: int, recipient: int | None) -> None:
    state.log_event("eliminated", recipient, nation, state.nations[nation].capital)
    _mark_fallen(state, nation, "eliminated", retained_capital=None)
    transfer_lands(state, state.get_lands(nation), recipient)
    for land in state.get_border(nation):
        del state.borders[land]


def liberate_nation(state: GameState, nation: int, event_kind: Kind) -> None:
    nation_state = state.nations[nation]
    assert nation_state.capital is not None
    state.log_event(event_kind, nation, state.holders[nation_state.capital], nation_state.capital)
    nation_state.status, nation_state.turns_free = "free", 0
    transfer_land(state, nation_state.capital, nation)


def drop_from_alliance(state: GameState, nation: int) -> None:
    if alliance := state.find_alliance(nation):
        alliance.members = [member for member in alliance.members if member != nation]
        if len(alliance.members) == 1:
            state.alliances.remove(alliance)


def clear_tie(state: GameState, subject: int) -> None:
    nation_state = state.nations[subject]
    nation_state.master, nation_state.tie, nation_state.tribute_held = None, None, 0


def _mark_fallen(state: GameState, nation: int, status: Status, retained_capital: int | None) -> None:
    nation_state = state.nations[nation]
    nation_state.status = status
    nation_state.fell_in = state.round
    nation_state.surrenders_to = None
    nation_state.earnings = 0
    nation_state.old_allies = set(state.get_team(nation)) - {nation} or nation_state.old_allies
    nation_state.fresh, nation_state.gifted, nation_state.attacked_in = set(), set(), {}
    nation_state.truce_until = None
    drop_from_alliance(state, nation)
    for subject in [nation, *state.list_subjects(nation)]:
        clear_tie(state, subject)
    state.offers = [offer for offer in state.offers if nation not in (offer.sender, offer.receiver, *offer.awaiting)]
    state.stations = [station for station in state.stations if station.owner != nation]
    state.ships = [ship for ship in state.ships if ship.owner != nation]
    for land in [land for land, owner in state.capitals.items() if owner == nation and land != retained_capital]:
        give_up_capital(state, land)


def give_up_capital(state: GameState, land: int) -> None:
    """An Earth capital becomes ordinary land. A lunar capital becomes a capital of the nation that holds it."""
    owner, holder = state.capitals[land], state.holders.get(land)
    remove_capital(state, land)
    if state.map[land].lunar and holder is not None and holder not in (owner, state.aliens):
        state.capitals[land] = holder
