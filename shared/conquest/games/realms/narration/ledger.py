"""Builds the ledger by grouping events under their resolution steps."""

from dataclasses import replace

from conquest.engine.narration.protocol import LedgerLine, LedgerPhase
from conquest.games.realms import events
from conquest.games.realms.narration.battles import explain_contest
from conquest.games.realms.narration.event_text import format_ledger_line
from conquest.games.realms.narration.turn_data import TurnData

STEPS = (
    ("Orders and scrolls", "Every order is published, scrolls are cast, and one order is kept for each Force."),
    ("Cessions", "Ceded land changes hands before anything else happens in it."),
    ("Raising, building and disbanding", "New Forces and Strongholds go to whoever now owns the land."),
    ("Strength", "Forces + Strongholds + Fortifies + Wards − Attacks − Sunders, counted before anything moves."),
    ("Moves and invasions", "Hostile land is entered only at Strength 0 or less, by the Realm that brings the most."),
    ("Control", "A successful invasion claims the territory, with all that is built on it."),
    ("Destruction", "A hostile Force still in a territory that has been invaded is destroyed."),
    ("Pacts and purchases", "Improvements pay, and pacts hold, from the next phase."),
)
EVENT_TYPES_BY_STEP = {
    1: ("opened", "cast", "learned", "default", "duplicates"),
    2: ("ceded",),
    3: ("special", "mustered", "disbanded"),
    4: ("strength", "pillaged"),
    5: ("void", "barred", "entry"),
    6: ("claimed", "tied", "treasure"),
    7: ("destroyed", "investigated", "fell"),
    8: ("pact", "improved", "tribute"),
}
STEP_BY_EVENT_TYPE = {type_: step for step, types in EVENT_TYPES_BY_STEP.items() for type_ in types}


def build_ledger(turn_data: TurnData) -> list[LedgerPhase]:
    phases = [LedgerPhase(title, description, []) for title, description in STEPS]
    for event in turn_data.events:
        if step := get_step_number(event):
            phases[step - 1].lines.append(build_event_line(event, turn_data))
    return phases


def build_event_line(event: events.Event, turn_data: TurnData) -> LedgerLine:
    line = format_ledger_line(event, turn_data)
    return replace(line, battle=explain_contest(turn_data, event, line.text))


def get_step_number(event: events.Event) -> int | None:
    if isinstance(event, events.RealmEliminated) and event.resigned:
        return 1
    if isinstance(event, events.ForceIdled) and event.order.type == "attack":
        return 4
    return STEP_BY_EVENT_TYPE.get(event.type)
