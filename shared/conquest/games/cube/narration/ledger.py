"""Formats each event of a round as a ledger line."""

from collections.abc import Container, Sequence
from dataclasses import replace

from conquest.engine.narration.common import filter_by_type
from conquest.engine.narration.protocol import LedgerLine
from conquest.engine.narration.text import Text, join_text
from conquest.games.cube.definitions.strength import explain_clash
from conquest.games.cube.events import (
    CubeFinished,
    Event,
    HomeChosen,
    PieceAttacked,
    PieceBlocked,
    PiecePlaced,
    PieceStepped,
    SeatLeft,
)
from conquest.games.cube.narration import templates
from conquest.games.cube.narration.battles import explain_attack
from conquest.games.cube.narration.location_names import format_location
from conquest.games.cube.narration.stories import format_unit

EVENT_TEXT = {
    "passed": "passes.",
    "timed_out": "runs out of time.",
    "offered": "offers a draw.",
    "eliminated": "is eliminated.",
    "surrendered": "surrenders.",
    "resigned": "resigns.",
}


def build_lines(events: Sequence[Event], generals: Sequence[Text]) -> list[LedgerLine]:
    """`events` hold at most one turn of each seat."""
    repulsed_seats = {attack.seat for attack in filter_by_type(PieceAttacked, events) if not attack.captured}
    return [
        replace(format_ledger_line(event, generals, repulsed_seats), provinces=_list_spaces(event)) for event in events
    ]


def _list_spaces(event: Event) -> list[str]:
    """The space that best locates `event`, if the reader may know any."""
    return [space for field in ("target", "source", "space") if (space := getattr(event, field, None))][:1]


def format_ledger_line(event: Event, generals: Sequence[Text], repulsed_seats: Container[int]) -> LedgerLine:
    if isinstance(event, CubeFinished):
        return LedgerLine((templates.FINISH[event.why],), kind="major")
    who = generals[event.seat]
    match event:
        case PieceAttacked():
            return replace(_format_attack(event, generals), battle=explain_attack(event, generals))
        case SeatLeft():
            return LedgerLine(join_text([who, EVENT_TEXT[event.how]]), kind="major")
        case PieceBlocked():
            verb, reason = "cannot place on", ", which is taken"
            if event.type == "halted":
                # The planned path may pass through a visible target whose capture failed.
                verb = "is stopped on"
                reason = " after the attack fails" if event.seat in repulsed_seats else " by something unseen"
            return LedgerLine(join_text([who, f"{verb} {format_location(event.space)}{reason}."]), kind="fizzle")
        case HomeChosen():
            predicate = f"takes {format_location(event.face)} as home."
        case PiecePlaced():
            predicate = f"places {format_unit(event.unit)} on {format_location(event.space)}."
        case PieceStepped():
            predicate = (
                f"moves {format_unit(event.unit)} from {format_location(event.source)} to "
                f"{format_location(event.target)}."
            )
        case _:
            predicate = EVENT_TEXT[event.type]
    return LedgerLine(join_text([who, predicate]))


def _format_attack(attack: PieceAttacked, generals: Sequence[Text]) -> LedgerLine:
    who, verb = generals[attack.seat], "charges" if attack.charge else "attacks"
    predicate = f"{verb} {format_location(attack.target)}"
    if attack.source:
        predicate += f" from {format_location(attack.source)}"
    details = [LedgerLine((explain_clash(attack.clash),), kind="sum")] if attack.clash else []
    if attack.rival is None or not attack.captured:
        return LedgerLine(join_text([who, predicate, "to no effect."]), details=details, kind="fizzle")
    text = join_text(
        [who, predicate, f"and captures {format_unit(attack.defender)} of", (*generals[attack.rival], ".")]
    )
    return LedgerLine(text, details=details, kind="major")
