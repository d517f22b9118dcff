"""The effects of a strike. The nuclear counter sets the duration of fallout, and strikes on Earth raise it."""

from conquest.games.nations.definitions.map_data import LinkKind
from conquest.games.nations.definitions.state_models import FalloutRing
from conquest.games.nations.orders import Weapon
from conquest.games.nations.rules import capital_capture, ownership
from conquest.games.nations.state import GameState

MAX_COUNTER = 64
LUNAR_ROUNDS = 1
FALLOUT_LINK_KINDS: tuple[LinkKind, ...] = ("land", "river", "strait")


def apply_strike(state: GameState, nation: int, land: int, weapon: Weapon) -> None:
    nuclear, clear_round, dirty = state.nuclear, get_clear_round(state, land), weapon == "u_mainiach"
    if land in state.map.earth:
        nuclear.aliens_struck |= nation == state.aliens
        nuclear.strikes += nation != state.aliens
    state.log_event("dirty_bomb" if dirty else "nuked", nation, state.holders.get(land), land, clear_round, weapon)
    if dirty:
        nuclear.dirty_bombs += 1
        distances = state.map.compute_distances(land, link_kinds=FALLOUT_LINK_KINDS)
        for ring in range(1, nuclear.dirty_bombs + 1):
            if lands := sorted(other for other in distances if distances[other] == ring):
                nuclear.rings.append(FalloutRing(state.round + ring, clear_round + ring, lands, nation))
    _contaminate_land(state, nation, land, clear_round)


def get_clear_round(state: GameState, land: int) -> int:
    return state.round + 1 + (LUNAR_ROUNDS if state.map[land].lunar else state.nuclear.counter)


def update_counter(state: GameState) -> None:
    """Called at the end of each round."""
    nuclear = state.nuclear
    nuclear.counter = min(MAX_COUNTER, nuclear.counter * 2**nuclear.strikes + nuclear.aliens_struck)
    nuclear.strikes, nuclear.aliens_struck = 0, False


def update_fallout(state: GameState) -> None:
    """Clears expired fallout and spreads pending rings. Called at the start of each round."""
    nuclear = state.nuclear
    for land in sorted(land for land, clear_round in nuclear.fallout.items() if clear_round <= state.round):
        del nuclear.fallout[land]
        state.log_event("cleared", place=land)
    for ring in [ring for ring in nuclear.rings if ring.strikes_in <= state.round]:
        nuclear.rings.remove(ring)
        for land in sorted({state.map.anchors[cell] for cell in ring.lands}):
            state.log_event("fallout_spread", ring.bomber, state.holders.get(land), land, ring.clears_in)
            _contaminate_land(state, ring.bomber, land, ring.clears_in)


def _contaminate_land(state: GameState, bomber: int, land: int, clear_round: int) -> None:
    holder, owner = state.holders.pop(land, None), state.capitals.get(land)
    state.nuclear.fallout[land] = max(clear_round, state.nuclear.fallout.get(land, 0))
    state.forts.pop(land, None)
    state.spaceports.discard(land)
    state.silos = [other for other in state.silos if other != land]
    if owner is not None:
        _destroy_capital(state, owner, land)
    if holder is not None:
        if holder != bomber:
            state.nations[holder].nuked_by.add(bomber)
            state.nations[holder].attacked_in[bomber] = state.round
        ownership.defeat_if_landless(state, holder)


def _destroy_capital(state: GameState, nation: int, land: int) -> None:
    nation_state = state.nations[nation]
    has_other_capital = land != nation_state.capital or capital_capture.try_switch_capital(state, nation, land)
    fatal = nation_state.status == "occupied" or (land in state.secondary and not has_other_capital)
    ownership.remove_capital(state, land)
    if fatal and not capital_capture.try_exile(state, nation, recipient=None):
        ownership.eliminate_nation(state, nation, recipient=None)
