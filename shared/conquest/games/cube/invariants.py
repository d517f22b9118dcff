"""Checks the invariants of every Cube transition, including that replaying its events reproduces the board."""

from conquest.engine.protocol import InvariantChecker, InvariantError, Transition, require_invariants
from conquest.games.cube.definitions.geometry import Space
from conquest.games.cube.definitions.units import Piece
from conquest.games.cube.events import Event, PieceAttacked, PieceBlocked, PiecePlaced, PieceStepped, SeatLeft
from conquest.games.cube.rules import placement
from conquest.games.cube.rules.scoring import count_pieces
from conquest.games.cube.state import GameState


def check_invariants(before: GameState, step: Transition[GameState, Event]) -> None:
    after, events = step.state, step.events
    counts = count_pieces(after)
    captures = [event for event in events if isinstance(event, PieceAttacked) and event.captured]
    placing_seats = {event.seat for event in events if isinstance(event, PiecePlaced) and before.stage == "play"}
    invariants = {
        "the events account for every piece": _replay_events(before, events) == after.pieces,
        "the events account for every capture": sum(after.captures) == sum(before.captures) + len(captures),
        "a capture needs the greater force": all(
            capture.clash and capture.clash.defence and capture.clash.attack > capture.clash.defence
            for capture in captures
        ),
        "no colour has more pieces than its stock": max(counts) <= after.options.stock,
        "every piece is on the whitelist": {piece.unit for piece in after.pieces.values()} <= {*after.options.units},
        "the living are those with pieces": after.stage != "play"
        or set(after.living_seats) == {seat for seat, count in enumerate(counts) if count},
        "a placement surrounds no new space": all(
            set(placement.list_open_spaces(after, seat)) <= set(placement.list_open_spaces(before, seat))
            for seat in placing_seats
        ),
        "a living seat is to move until the game is over": (after.mover in after.living_seats) != bool(after.finish),
    }
    require_invariants(invariants.items())


def _replay_events(before: GameState, events: list[Event]) -> dict[Space, Piece]:
    pieces = dict(before.pieces)
    steps = [event for event in events if isinstance(event, PieceStepped)]
    end = steps[-1].target if steps else None
    for event in events:
        match event:
            case PiecePlaced(space=str(space), unit=unit) if unit:
                pieces[space] = Piece(event.seat, unit)
            case PieceAttacked(target=str(target), captured=True):
                del pieces[target]
            case PieceBlocked(type="halted"):
                end = event.space
    if steps and steps[0].source and end:
        mover = pieces.pop(steps[0].source)
        if pieces.setdefault(end, mover) is not mover:
            raise InvariantError(f"Two pieces share {end}.")
    departed_seats = {event.seat for event in events if isinstance(event, SeatLeft)}
    return {space: piece for space, piece in pieces.items() if piece.seat not in departed_seats}


INVARIANTS: InvariantChecker = check_invariants
