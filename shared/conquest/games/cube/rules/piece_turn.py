"""One piece's turn: its steps and its attack, and the infantry's charge and advance."""

from collections.abc import Iterator
from typing import NamedTuple

from conquest.games.cube.definitions.geometry import Geometry, Space
from conquest.games.cube.definitions.strength import CubeClash, Force, Pieces, compute_force, find_chain
from conquest.games.cube.definitions.units import UNITS, Piece
from conquest.games.cube.orders import ActionType
from conquest.games.cube.rules.visibility import FULL_VISIBILITY, Visibility


class TurnProgress(NamedTuple):
    """The state of a piece partway through its turn."""

    space: Space
    steps_left: int
    vacated: tuple[Space, ...]
    """The spaces emptied so far: the piece's own, then those of its captures."""
    may_attack: bool = True
    advance_space: Space | None = None
    """The space that infantry may advance to, as its next action only."""


class PieceAction(NamedTuple):
    type: ActionType
    space: Space
    before: TurnProgress
    after: TurnProgress
    clash: CubeClash | None


class PieceTurn:
    """Simulates a piece's actions. With partial visibility, unseen spaces count as empty and uncertain attacks win."""

    def __init__(
        self, geometry: Geometry, pieces: Pieces, start: Space, visibility: Visibility = FULL_VISIBILITY
    ) -> None:
        self.geometry, self.pieces, self.visibility = geometry, pieces, visibility
        self.seat, self.unit = pieces[start]
        self.stats = UNITS[self.unit]
        self.start = TurnProgress(start, self.stats.move, (start,))
        self._forces: dict[tuple[int, Space, tuple[Space, ...]], Force] = {}

    def get_occupant(self, progress: TurnProgress, space: Space) -> Piece | None:
        return None if space in progress.vacated else self.pieces.get(space)

    def can_land(self, progress: TurnProgress) -> bool:
        return self.get_occupant(progress, progress.space) is None

    def list_exits(self, progress: TurnProgress, *, by_airship: bool) -> list[Space]:
        links = self.geometry.get_commissure(progress.space), by_airship and self.geometry.get_twin(progress.space)
        return [*self.geometry.list_sides(progress.space), *(link for link in links if link)]

    def list_legal_actions(
        self, progress: TurnProgress, *, include_unseen: bool = True
    ) -> Iterator[tuple[ActionType, Space]]:
        """Yields each legal (action type, space). `include_unseen` adds attacks on unseen spaces."""
        allows_unseen = include_unseen and self.visibility.faces is not None
        if progress.advance_space:
            yield "advance", progress.advance_space
        if progress.may_attack:
            for space in self.geometry.list_within(progress.space, self.stats.range):
                if (allows_unseen or space in self.pieces) and self._is_target(progress, space, allows_unseen):
                    yield "attack", space
        if not progress.steps_left:
            return
        for space in self.list_exits(progress, by_airship=self.unit == "airship"):
            occupant = self.get_occupant(progress, space)
            if occupant is None or self.stats.jumps or occupant.unit == "airship":
                yield "step", space
            if self.unit == "infantry" and self._is_target(progress, space, allows_unseen):
                yield "charge", space

    def simulate_action(self, progress: TurnProgress, action_type: ActionType, space: Space) -> PieceAction:
        origin, steps, vacated, may_attack, _ = progress
        clash = self._compute_clash(progress, space) if action_type in ("attack", "charge") else None
        wins = clash is not None and clash.verdict != "fails"
        if wins:
            vacated = (*vacated, space)
        if action_type == "attack":
            can_advance = wins and self.unit == "infantry" and space in self.geometry.list_sides(origin)
            after = TurnProgress(origin, steps, vacated, False, space if can_advance else None)
        else:
            is_repulsed = clash is not None and not wins
            steps_left = steps if action_type == "advance" else steps - 1
            after = TurnProgress(origin if is_repulsed else space, steps_left, vacated, may_attack)
        return PieceAction(action_type, space, progress, after, clash)

    def get_force(self, progress: TurnProgress, seat: int, space: Space) -> Force:
        key = seat, space, progress.vacated
        if key not in self._forces:
            self._forces[key] = compute_force(self.geometry, self.pieces, *key)
        return self._forces[key]

    def _is_target(self, progress: TurnProgress, space: Space, allows_unseen: bool) -> bool:
        occupant = self.get_occupant(progress, space)
        return occupant.seat != self.seat if occupant else allows_unseen and self._can_hide_piece(space)

    def _can_hide_piece(self, space: Space) -> bool:
        return space not in self.pieces and not self.visibility.can_see(space)

    def _compute_clash(self, progress: TurnProgress, target: Space) -> CubeClash | None:
        """Returns the result of attacking `target`, or None if it is known to be empty."""
        attack, defender = self.get_force(progress, self.seat, progress.space), self.get_occupant(progress, target)
        if defender is None:
            return CubeClash(attack, None, "unknown") if self._can_hide_piece(target) else None
        defense = self.get_force(progress, defender.seat, target)
        if attack <= defense:
            return CubeClash(attack, defense, "fails")
        is_uncertain = self.visibility.faces is not None and any(
            self._can_hide_piece(space)
            for link in find_chain(self.geometry, self.pieces, defender.seat, target, progress.vacated)
            for space in self.geometry.list_touching(link)
        )
        return CubeClash(attack, defense, "unknown" if is_uncertain else "captures")
