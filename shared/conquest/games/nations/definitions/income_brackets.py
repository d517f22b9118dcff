"""Base take points by nation size. Income per territory falls with size, and eventually becomes negative."""

from typing import NamedTuple


class Bracket(NamedTuple):
    up_to: int | None
    divisor: int | None = None
    flat: int = 0


EARTH = (
    Bracket(30, divisor=2),
    Bracket(60, divisor=3),
    Bracket(100, divisor=6),
    Bracket(200, flat=5),
    Bracket(250, flat=0),
    Bracket(300, flat=-5),
    Bracket(350, flat=-10),
    Bracket(375, flat=-20),
    Bracket(400, flat=-40),
    Bracket(None, flat=-80),
)
SPACE_AGE = (
    Bracket(30, divisor=2),
    Bracket(60, divisor=5),
    Bracket(100, flat=0),
    Bracket(200, flat=-10),
    Bracket(250, flat=-20),
    Bracket(300, flat=-40),
    Bracket(350, flat=-80),
    Bracket(375, flat=-160),
    Bracket(None, flat=-320),
)
ALIEN = (
    Bracket(30, divisor=3),
    Bracket(60, divisor=4),
    Bracket(100, divisor=5),
    Bracket(200, flat=0),
    Bracket(300, flat=-5),
    Bracket(None, flat=-10),
)


def find_bracket(table: tuple[Bracket, ...], territory_count: int) -> Bracket:
    return next(bracket for bracket in table if bracket.up_to is None or territory_count <= bracket.up_to)
