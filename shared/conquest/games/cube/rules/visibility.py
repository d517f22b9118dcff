"""Filters the state and events for each seat in Blind. Other variants hide nothing."""

from typing import NamedTuple

from conquest.games.cube.definitions.geometry import Face, Space, get_face
from conquest.games.cube.events import Event, PieceAttacked, PieceBlocked, PiecePlaced, PieceStepped, TurnPassed
from conquest.games.cube.state import GameState

FACES_SEEN_FROM: dict[Face, tuple[Face, ...]] = {
    "+x": ("+x", "+y", "-z"),
    "-x": ("-x", "-y", "+z"),
    "+y": ("-x", "+y", "+z"),
    "-y": ("+x", "-y", "-z"),
    "+z": ("+x", "-y", "+z"),
    "-z": ("-x", "+y", "-z"),
}


class Visibility(NamedTuple):
    seat: int | None = None
    faces: tuple[Face, ...] | None = None
    """None if nothing is hidden."""

    def can_see(self, space: Space | None) -> bool:
        return space is not None and (self.faces is None or get_face(space) in self.faces)

    def mask_space(self, space: Space | None) -> Space | None:
        return space if self.can_see(space) else None


FULL_VISIBILITY = Visibility()


def get_visibility(state: GameState, seat: int | None) -> Visibility:
    if not state.options.is_blind:
        return FULL_VISIBILITY
    if seat is None or seat in state.fallen or seat not in state.homes:
        return Visibility(None, ())
    return Visibility(seat, FACES_SEEN_FROM[state.homes[seat]])


def filter_state(state: GameState, visibility: Visibility) -> GameState:
    """Returns `state` without hidden data. Values derived only from the result cannot leak hidden information."""
    if visibility.faces is None:
        return state
    # Sort the pieces, because dict insertion order reveals which piece moved last.
    pieces = {
        space: piece
        for space, piece in sorted(state.pieces.items())
        if piece.seat == visibility.seat or visibility.can_see(space)
    }
    return state.copy_with(pieces=pieces, recent=filter_for_seat(state.recent, visibility))


def filter_for_seat(events: list[Event], visibility: Visibility) -> list[Event]:
    if visibility.faces is None:
        return events
    return [filtered for event in events if (filtered := _filter_event(event, visibility))]


def _filter_event(event: Event, visibility: Visibility) -> Event | None:
    match event:
        case PieceAttacked():
            return _filter_attack(event, visibility)
        case PiecePlaced() if event.seat != visibility.seat and not visibility.can_see(event.space):
            return event.copy_with(space=None, unit=None)
        case PieceStepped() if event.seat != visibility.seat:
            source, target = visibility.mask_space(event.source), visibility.mask_space(event.target)
            return event.copy_with(source=source, target=target) if source or target else None
        case PieceBlocked() | TurnPassed(type="passed") if event.seat != visibility.seat:
            return None
    return event


def _filter_attack(attack: PieceAttacked, visibility: Visibility) -> PieceAttacked | None:
    """Filters `attack`. Even the attacker learns only the outcome, because strengths would reveal unseen chains."""
    knows_target = visibility.can_see(attack.target) or (attack.captured and attack.rival == visibility.seat)
    filtered = attack.copy_with(clash=None)
    if not knows_target:
        filtered = filtered.copy_with(defender=None, rival=attack.rival if attack.captured else None)
    if attack.seat == visibility.seat:
        return filtered
    if not knows_target:
        filtered = filtered.copy_with(target=None, charge=False)
    if visibility.can_see(attack.source):
        return filtered
    return filtered.copy_with(source=None, unit=None, charge=False) if attack.captured else None
