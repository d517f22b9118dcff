"""Computes chains and the strengths that decide an attack."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from conquest.games.cube.definitions.geometry import Geometry, Space
from conquest.games.cube.definitions.units import MAX_STRENGTH, Piece

Pieces = Mapping[Space, Piece]
Verdict = Literal["captures", "unknown", "fails"]


class Force(NamedTuple):
    """Compared lexicographically. The attacker's value must be strictly greater to capture."""

    strength: int
    touching: int


@dataclass(frozen=True, slots=True)
class CubeClash:
    attack: Force
    defence: Force | None
    """None for an attack on an unseen space."""
    verdict: Verdict


def find_chain(
    geometry: Geometry,
    pieces: Pieces,
    seat: int,
    space: Space,
    vacated: Collection[Space] = (),
    limit: int | None = None,
) -> list[Space]:
    """Returns the chain of a piece of `seat` on `space`, ignoring `vacated`. The search may stop at `limit` pieces."""
    chain, visited = [space], {space, *vacated}
    for member in chain:
        for other in geometry.list_touching(member):
            if other in pieces and other not in visited and pieces[other].seat == seat:
                visited.add(other)
                chain.append(other)
        if limit and len(chain) >= limit:
            break
    return chain


def compute_force(
    geometry: Geometry, pieces: Pieces, seat: int, space: Space, vacated: Collection[Space] = ()
) -> Force:
    chain = find_chain(geometry, pieces, seat, space, vacated, limit=MAX_STRENGTH)
    return Force(min(len(chain), MAX_STRENGTH), len(set(chain).intersection(geometry.list_touching(space))))


def compute_strengths(geometry: Geometry, pieces: Pieces) -> dict[Space, int]:
    strength_by_space: dict[Space, int] = {}
    for space, piece in pieces.items():
        if space not in strength_by_space:
            chain = find_chain(geometry, pieces, piece.seat, space)
            strength_by_space |= dict.fromkeys(chain, min(len(chain), MAX_STRENGTH))
    return strength_by_space


def explain_clash(clash: CubeClash) -> str:
    attack, defense = clash.attack, clash.defence
    if defense is None:
        return f"Strength {attack.strength}, against whatever is there."
    reason = f"Strength {attack.strength} against {defense.strength}"
    if attack.strength == defense.strength:
        reason += f", with {attack.touching} touching against {defense.touching}"
    if attack == defense:
        return f"{reason}: a dead heat goes to the defender."
    return f"{reason}, but the chain may run on out of sight." if clash.verdict == "unknown" else f"{reason}."
