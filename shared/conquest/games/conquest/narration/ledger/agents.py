"""Ledger lines for hackers, assassins, politicians, spies and diplomats."""

from conquest.engine.narration.protocol import LedgerLine
from conquest.engine.narration.text import format_text
from conquest.games.conquest import events
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.ledger.common import build_line, format_ownership_notes
from conquest.games.conquest.narration.turn_data import TurnData


def format_probed(turn_data: TurnData, event: events.Probed) -> LedgerLine:
    return build_line(turn_data, event, "{who} probes {rival}’s network (1/2).", "The next cyberattack on it breaches.")


def format_breached(turn_data: TurnData, event: events.Breached) -> LedgerLine:
    how = "in one go, under today’s card" if event.by_card else "(2/2), which uses up the probe"
    opening = "{who} breaches {rival}’s network {how}."
    if (wipe := event.wipe) is None:
        return build_line(turn_data, event, opening, "There is no order to wipe.", how=how)
    draw = format_text("Draw {draw:#}, counting from 0, among {among:#order}.", draw=wipe.draw, among=wipe.among)
    return build_line(
        turn_data,
        event,
        opening,
        "Wiped: {rival}’s order to {order}.",
        how=how,
        order=labels.format_order(turn_data, wipe.order),
        kind="major",
        details=[LedgerLine(draw, list(labels.get_order_provinces(wipe.order).values()), kind="dice")],
    )


def format_infiltrated(turn_data: TurnData, event: events.Infiltrated) -> LedgerLine:
    if event.found_nobody:
        template = "{who}’s assassin from {source} finds no agent to kill in {held}, and is kept. The plot stands."
    else:
        template = "{who}’s assassin from {source} starts a plot in {held} (1/2). The next attempt there kills."
    return build_line(
        turn_data, event, template, held=labels.format_owned_province(turn_data, event.target, event.rival)
    )


def format_assassinated(turn_data: TurnData, event: events.Assassinated) -> LedgerLine:
    return build_line(
        turn_data,
        event,
        "{who}’s assassin from {source} kills {victim} in {held} {how}, and is spent.",
        event.named not in (None, event.victim) and "The {named} named in the order was not there.",
        victim=labels.format_pieces(event.victim),
        named=event.named or "",
        held=labels.format_owned_province(turn_data, event.target, event.rival),
        how="in one attempt, under today’s card" if event.by_card else "(2/2)",
        kind="major",
    )


def format_politicked(turn_data: TurnData, event: events.Politicked) -> LedgerLine:
    return build_line(turn_data, event, "{who}’s politician works the crowd in {province}, which pays more tonight.")


def format_sabotaged(turn_data: TurnData, event: events.Sabotaged) -> LedgerLine:
    return build_line(
        turn_data,
        event,
        "{who}’s spy sabotages {held}.",
        "It was sabotaged already, so this adds nothing." if event.again else "It has −1 on its top die tonight.",
        held=labels.format_owned_province(turn_data, event.target, event.rival),
    )


def format_pushed(turn_data: TurnData, event: events.Pushed) -> LedgerLine:
    return build_line(turn_data, event, "{who}’s diplomat in {source} influences {target} (1/2).")


def format_flipped(turn_data: TurnData, event: events.Flipped) -> LedgerLine:
    notes = format_ownership_notes(turn_data, event)
    return build_line(
        turn_data,
        event,
        "{who}’s diplomat in {source} wins over {target} {how}.",
        bool(event.units or event.assets) and "It brings {pieces}.",
        bool(notes) and "{notes}",
        how="with one Influence order, under today’s card" if event.by_card else "(2/2)",
        pieces=labels.format_stock(dict([*event.units.items(), *event.assets.items()])),
        notes=notes,
        kind="major",
    )
