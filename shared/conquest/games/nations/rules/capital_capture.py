"""The consequences of capturing a capital."""

from conquest.games.nations.definitions.map_data import MOON
from conquest.games.nations.rules import ownership
from conquest.games.nations.state import GameState


def apply_capital_capture(state: GameState, taker: int, loser: int, land: int) -> None:
    """`taker` must already hold `land`."""
    owner = state.capitals[land]
    nation_state = state.nations[owner]
    if nation_state.discoverer and land in state.map.earth:
        state.nations[taker].discoverer = True
    if owner == taker:
        state.log_event("retook", taker, loser, land)
        return
    if owner != loser:
        state.log_event("occupied" if nation_state.status == "occupied" else "seized", taker, owner, land)
        return
    state.log_event("seized", taker, owner, land)
    if try_switch_capital(state, owner, land):
        return
    if land != nation_state.capital:
        _handle_lunar_capital_loss(state, taker, owner, land)
    elif state.find_alliance(owner) and land in state.map.earth:
        _handle_ally_capital_loss(state, owner, land)
    elif land in state.secondary:
        _handle_last_capital_loss(state, taker, owner)


def try_switch_capital(state: GameState, nation: int, lost: int) -> bool:
    """Replaces `lost` with another capital of a coalesced or Moon-based nation. Returns False if there is none."""
    lunar, nation_state = state.map[lost].lunar, state.nations[nation]
    others = [land for land in state.list_own_capitals(nation) if land != lost and state.map[land].lunar == lunar]
    if not others or (lunar and lost != nation_state.capital):
        return False
    if not lunar:
        ownership.remove_capital(state, lost)
    if nation_state.capital in (None, lost):
        nation_state.capital = others[0]
    return True


def try_exile(state: GameState, nation: int, recipient: int | None) -> bool:
    """Moves `nation` to a lunar capital and gives its Earth land to `recipient`. Returns False if it has none."""
    nation_state = state.nations[nation]
    lunar_capitals = [land for land in state.list_own_capitals(nation) if state.map[land].lunar]
    if not lunar_capitals:
        return False
    if nation_state.capital is not None:
        ownership.give_up_capital(state, nation_state.capital)
    nation_state.capital, nation_state.home, nation_state.exiled = lunar_capitals[0], MOON, True
    state.log_event("exiled", nation, recipient, nation_state.capital)
    ownership.transfer_lands(state, state.get_lands(nation) & state.map.earth, recipient)
    return True


def _handle_lunar_capital_loss(state: GameState, taker: int, loser: int, land: int) -> None:
    if land in state.secondary:
        ownership.transfer_lands(state, state.get_lands(loser) & state.map.moon, taker)
        ownership.give_up_capital(state, land)
        state.log_event("quit_moon", loser, taker, land)


def _handle_ally_capital_loss(state: GameState, nation: int, capital: int) -> None:
    """The ally with the nearest capital receives the land of `nation`."""
    distances = state.map.compute_distances(capital)

    def get_distance(ally: int) -> int:
        ally_capital = state.nations[ally].capital
        return len(distances) if ally_capital is None else distances.get(ally_capital, len(distances))

    allies = [member for member in state.get_team(nation) if member != nation]
    ownership.submit_to_victor(state, nation, min(allies, key=get_distance))


def _handle_last_capital_loss(state: GameState, taker: int, nation: int) -> None:
    if try_exile(state, nation, taker):
        return
    if taker == state.aliens:
        ownership.submit_to_victor(state, nation, taker)
    else:
        ownership.eliminate_nation(state, nation, taker)
