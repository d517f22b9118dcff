"""Computes standings. Survivors rank by captures, then pieces; eliminated seats rank by how long they survived."""

from collections import Counter

from conquest.engine.protocol import Standing
from conquest.engine.standings import SeatScore, rank_standings
from conquest.engine.tiebreaks import SortKey
from conquest.games.cube.state import GameState


def count_pieces(state: GameState) -> list[int]:
    counts = Counter(piece.seat for piece in state.pieces.values())
    return [counts[seat] for seat in range(len(state.order))]


def compute_standings(state: GameState) -> list[Standing]:
    scores = [
        SeatScore(_get_sort_key(state, seat, piece_count), seat not in state.fallen, state.captures[seat], piece_count)
        for seat, piece_count in enumerate(count_pieces(state))
    ]
    return rank_standings(scores, {2: "pieces"})


def _get_sort_key(state: GameState, seat: int, piece_count: int) -> SortKey:
    if seat in state.fallen:
        return 0, state.fallen.index(seat)
    return (1,) if state.finish == "agreed" else (1, state.captures[seat], piece_count)
