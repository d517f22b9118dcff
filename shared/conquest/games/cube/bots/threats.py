"""Estimates the captures that enemies could make in reply to a turn."""

from math import inf

from conquest.games.cube.bots.candidates import estimate_capture_value, list_distinct_routes
from conquest.games.cube.definitions.geometry import Geometry, Space
from conquest.games.cube.definitions.strength import Pieces
from conquest.games.cube.definitions.units import UNITS
from conquest.games.cube.rules.move_search import MAX_REACH
from conquest.games.cube.rules.piece_turn import PieceTurn

EXTRA_THREAT_WEIGHT = 0.15
"""The weight of each threat after the first. An enemy executes one per turn, but the others remain."""


def find_threatening_enemies(
    geometry: Geometry, pieces: Pieces, seat: int, near: Space, max_enemy_count: int
) -> list[Space]:
    """Returns the spaces of enemies within reach of a piece of `seat`, closest to `near` first."""
    around = geometry.list_within(near, MAX_REACH)
    enemies = [space for space in dict.fromkeys((*around, *pieces)) if space in pieces and pieces[space].seat != seat]
    threatening = []
    for space in enemies[: 4 * max_enemy_count]:
        reach = geometry.list_within(space, UNITS[pieces[space].unit].reach)
        if any(pieces[other].seat == seat for other in reach if other in pieces):
            threatening.append(space)
    return threatening[:max_enemy_count]


def estimate_threat(
    geometry: Geometry, pieces: Pieces, seat: int, near: Space, max_enemy_count: int, cutoff: float = inf
) -> float:
    """Returns the value of the best enemy capture, scaled up for each additional threatened piece.

    The search stops as soon as the result exceeds `cutoff`.
    """
    threat, worst, threatened = 0.0, 0.0, set[Space]()
    for enemy in find_threatening_enemies(geometry, pieces, seat, near, max_enemy_count):
        for route in list_distinct_routes(PieceTurn(geometry, pieces, enemy)):
            if lost := [space for space in route[-1].after.vacated[1:] if pieces[space].seat == seat]:
                worst = max(worst, estimate_capture_value(route))
                threatened.update(lost)
                if (threat := worst * (1 + EXTRA_THREAT_WEIGHT * (len(threatened) - 1))) > cutoff:
                    return threat
    return threat
