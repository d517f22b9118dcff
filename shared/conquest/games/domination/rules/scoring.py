"""Computes standings. Each state scores one point, and battalions break ties."""

from conquest.engine.protocol import Standing
from conquest.engine.standings import SeatScore, rank_standings
from conquest.games.domination.state import GameState


def compute_standings(game_state: GameState) -> list[Standing]:
    return rank_standings([_build_seat_score(game_state, seat) for seat in sorted(game_state.order)], {1: "battalions"})


def _build_seat_score(game_state: GameState, seat: int) -> SeatScore:
    if seat in game_state.fallen:
        return SeatScore((0, 0, game_state.fallen.index(seat)), alive=False, points=0, holdings=0)
    states, battalions = len(game_state.list_states(seat)), game_state.count_battalions(seat)
    return SeatScore((states, battalions), alive=True, points=states, holdings=battalions)
