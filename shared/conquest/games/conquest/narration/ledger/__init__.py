"""Formats each stored event as a ledger line, grouped by phase."""

from collections.abc import Sequence
from dataclasses import replace

from conquest.engine.narration.protocol import LedgerLine, LedgerPhase
from conquest.games.conquest import events
from conquest.games.conquest.narration.ledger import agents, armies, income, outcome, weather
from conquest.games.conquest.narration.ledger.common import EventFormatter
from conquest.games.conquest.narration.turn_data import TurnData
from conquest.games.conquest.rules.turn_order import PHASES

FORMATTERS: dict[type, EventFormatter] = {
    events.CardInPlay: weather.format_card,
    events.LocalEventInPlay: weather.format_local_event,
    events.Probed: agents.format_probed,
    events.Breached: agents.format_breached,
    events.Infiltrated: agents.format_infiltrated,
    events.Assassinated: agents.format_assassinated,
    events.Politicked: agents.format_politicked,
    events.Sabotaged: agents.format_sabotaged,
    events.BonusPaid: income.format_bonus,
    events.Pushed: agents.format_pushed,
    events.Flipped: agents.format_flipped,
    events.Recruited: armies.format_recruited,
    events.Bought: armies.format_bought,
    events.Moved: armies.format_moved,
    events.MissileStruck: armies.format_missile_struck,
    events.Assaulted: armies.format_assaulted,
    events.Captured: armies.format_captured,
    events.Resigned: outcome.format_resigned,
    events.Eliminated: outcome.format_eliminated,
    events.InitiativePassed: outcome.format_initiative,
    events.Won: outcome.format_won,
    events.Fizzled: outcome.format_fizzled,
}


def build_ledger(turn_data: TurnData) -> list[LedgerPhase]:
    lines: dict[events.PhaseName, list[LedgerLine]] = {phase.name: [] for phase in PHASES}
    lines["income"] += income.format_earnings(turn_data)
    lines["outcome"] += outcome.format_absences(turn_data)
    for stored_step in (*turn_data.resignations, turn_data.current):
        for index, event in enumerate(stored_step.events):
            if not isinstance(event, events.Earned):
                line = FORMATTERS[type(event)](turn_data, event)
                lines[event.phase].append(
                    replace(line, event_index=index) if stored_step is turn_data.current else line
                )
    return [LedgerPhase(phase.title, phase.why, lines[phase.name]) for phase in PHASES]


def index_event_lines(ledger: Sequence[LedgerPhase]) -> dict[int, LedgerLine]:
    """Returns the lines of `ledger` by the index of the event that each describes."""
    return {line.event_index: line for phase in ledger for line in phase.lines if line.event_index is not None}
