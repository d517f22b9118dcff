"""Computes victory, scores and standings."""

from math import ceil

from conquest.engine.protocol import Standing
from conquest.engine.standings import SeatScore, rank_standings
from conquest.games.realms.definitions.geography import CROWN
from conquest.games.realms.definitions.prices import CROWN_POINTS
from conquest.games.realms.state import GameState, Victory

TIEBREAKS = {3: "Strongholds", 4: "Forces", 5: "Coins"}


def count_land_to_win(territory_count: int) -> int:
    return ceil(2 * territory_count / 3)


def find_victory(state: GameState) -> tuple[Victory | None, int | None]:
    """Returns (victory type, winning Realm). Call after resolution, before newly sealed pacts become active."""
    living = state.list_active_realms()
    for realm in living:
        if len(state.list_territories(realm)) >= count_land_to_win(len(state.lands)):
            return "land", realm
    sovereigns = [realm for realm in living if realm not in state.get_overlords()]
    if len(sovereigns) == 1:
        return "last_sovereign", sovereigns[0]
    if state.phase >= state.last_phase or not living:
        return "score", None
    return None, None


def compute_tribute(state: GameState, realm: int) -> int:
    vassals = (vassal for vassal, overlord in state.get_overlords().items() if overlord == realm)
    return sum(len(state.list_territories(vassal)) // 2 for vassal in vassals)


def compute_score(state: GameState, realm: int) -> int:
    land = sum(CROWN_POINTS if territory == CROWN else 1 for territory in state.list_territories(realm))
    return land + compute_tribute(state, realm)


def compute_standings(state: GameState) -> list[Standing]:
    seats = range(len(state.realms) * state.seats_a_realm)
    return rank_standings([_build_seat_score(state, seat) for seat in seats], TIEBREAKS)


def _build_seat_score(state: GameState, seat: int) -> SeatScore:
    realm_index = state.get_realm_index(seat)
    realm = state.realms[realm_index]
    if seat not in realm.seats:
        return SeatScore((0, 0), alive=False, points=0, holdings=0)
    if realm.out_in is not None:
        return SeatScore((0, realm.out_in), alive=False, points=0, holdings=0)
    # Standings are public and treasuries are not, so Coins break a tie only once the game is over.
    coins = realm.treasury.coins if state.victory else 0
    points, forces = compute_score(state, realm_index), len(state.list_forces(realm_index))
    sort_key = (1, state.victor == realm_index, points, state.count_strongholds(realm_index), forces, coins)
    return SeatScore(sort_key, alive=True, points=points, holdings=len(state.list_territories(realm_index)))
