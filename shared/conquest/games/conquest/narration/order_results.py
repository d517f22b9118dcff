"""Matches each submitted order of a turn with its outcome and its ledger line."""

from collections.abc import Sequence
from dataclasses import replace

from conquest.engine.narration.protocol import LedgerLine, LedgerPhase, OrderResult
from conquest.engine.narration.scenes import OrderOutcome
from conquest.engine.narration.text import format_text
from conquest.games.conquest import events
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.ledger import index_event_lines
from conquest.games.conquest.narration.turn_data import TurnData


def list_order_results(turn_data: TurnData, ledger: Sequence[LedgerPhase]) -> list[OrderResult]:
    """Returns one result for each submitted order, by seat and then in the order of submission."""
    lines = index_event_lines(ledger)
    results: dict[tuple[int, int], OrderResult] = {}
    for index, event in enumerate(turn_data.current.events):
        if not isinstance(event, events.OrderEvent):
            continue
        line, key = lines[index], (event.seat, event.index)
        if isinstance(event, events.Captured):
            assault_line = results[key].line
            results[key] = OrderResult([event.seat], "done", replace(assault_line, details=[line]))
        else:
            details = [LedgerLine(line.battle.result)] if line.battle else []
            results[key] = OrderResult([event.seat], _get_outcome(event), replace(line, details=details))
        if isinstance(event, events.Breached) and event.wipe:
            text = format_text(
                "{who}’s order to {order} is wiped by {rival}’s cyberattack.",
                who=turn_data.format_general(event.rival),
                order=labels.format_order(turn_data, event.wipe.order),
                rival=turn_data.format_general(event.seat),
            )
            provinces = list(labels.get_order_provinces(event.wipe.order).values())
            results[event.rival, event.wipe.index] = OrderResult([event.rival], "wiped", LedgerLine(text, provinces))
    return [results[key] for key in sorted(results)]


def _get_outcome(event: events.OrderEvent) -> OrderOutcome:
    if isinstance(event, events.Fizzled):
        return "fizzled"
    return "failed" if isinstance(event, events.Assaulted) and not event.survivors else "done"
