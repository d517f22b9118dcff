"""Builds the ledger of a round's events, turn by turn."""

from conquest.engine.narration.protocol import LedgerLine, LedgerPhase
from conquest.games.nations.events import Event
from conquest.games.nations.narration.event_text import group_events
from conquest.games.nations.narration.templates import STORIES
from conquest.games.nations.narration.turn_data import TurnData

BETWEEN_TURN_KINDS = (
    "picked",
    "cleared",
    "fallout_spread",
    "moon_opened",
    "wave",
    "resigned",
    "truce_ended",
    "round_ended",
    "ended",
)
UPKEEP_KINDS = ("ruined", "shed", "scrapped", "revolted", "missed_turn")


def build_ledger(turn_data: TurnData) -> list[LedgerPhase]:
    world_events = [
        event for event in turn_data.events if event.kind in BETWEEN_TURN_KINDS and event.kind != "round_ended"
    ]
    upkeep_events = [event for event in turn_data.events if event.kind in UPKEEP_KINDS]
    turns: list[list[Event]] = [[]]
    for event in turn_data.events:
        if event.kind == "began":
            turns.append([event])
        elif event.kind not in BETWEEN_TURN_KINDS + UPKEEP_KINDS:
            turns[-1].append(event)
    played = [
        LedgerLine(turn_data.formatter.format_events(turn[:1]), details=_build_lines(turn_data, turn[1:]), kind="sum")
        for turn in turns[1:]
    ]
    phases = [
        LedgerPhase("The world", "What no nation ordered.", _build_lines(turn_data, world_events)),
        LedgerPhase("Debts and revolts", "What cannot be paid for is lost.", _build_lines(turn_data, upkeep_events)),
        LedgerPhase(
            "The turns", "Each nation's pool, and what it did with it.", _build_lines(turn_data, turns[0]) + played
        ),
    ]
    return [phase for phase in phases if phase.lines]


def _build_lines(turn_data: TurnData, events: list[Event]) -> list[LedgerLine]:
    return [
        LedgerLine(turn_data.formatter.format_events(run), kind="major" if run[0].kind in STORIES else "plain")
        for run in group_events(events)
    ]
