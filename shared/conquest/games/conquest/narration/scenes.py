"""Builds a turn's scenes from its stored events and their ledger lines."""

from collections.abc import Iterator, Sequence

from conquest.engine.narration.protocol import LedgerPhase, Scene
from conquest.engine.narration.scenes import Animation, Effect
from conquest.games.conquest import events
from conquest.games.conquest.narration.ledger import index_event_lines
from conquest.games.conquest.narration.ledger.income import format_earnings
from conquest.games.conquest.narration.position_tracker import PositionTracker
from conquest.games.conquest.narration.turn_data import TurnData
from conquest.games.conquest.rules.turn_order import PHASES

PHASE_TITLES = {phase.name: phase.title for phase in PHASES}
EFFECTS: dict[str, tuple[Effect, str]] = {
    "local_event": ("loss", "event"),
    "infiltrated": ("covert", "assassin"),
    "assassinated": ("covert", "assassin"),
    "politicked": ("build", "politician"),
    "sabotaged": ("loss", "spy"),
    "pushed": ("covert", "diplomat"),
    "flipped": ("capture", "diplomat"),
    "recruited": ("build", ""),
    "bought": ("build", ""),
    "moved": ("march", "soldier"),
    "missile_struck": ("missile", "missile"),
    "assaulted": ("battle", "soldier"),
}
"""The effect and the icon of each type of event."""
UNBATCHED_EVENTS = (events.Assaulted, events.MissileStruck, events.Eliminated, events.Won)
UNPLAYED_EVENTS = (events.CardInPlay, events.InitiativePassed, events.Captured, events.Earned)


def build_scenes(turn_data: TurnData, ledger: Sequence[LedgerPhase]) -> list[Scene]:
    tracker, lines = PositionTracker(turn_data.before), index_event_lines(ledger)
    scenes: list[Scene] = []
    first_earning = next(iter(turn_data.filter_events(events.Earned)), None)
    for index, event in enumerate(turn_data.current.events):
        if event is first_earning:
            scenes += _build_income_scenes(turn_data, tracker)
        if isinstance(event, UNPLAYED_EVENTS) or (isinstance(event, events.LocalEventInPlay) and not event.lost):
            continue
        scenes.append(Scene(PHASE_TITLES[event.phase], lines[index], _animate_event(tracker, event)))
    return scenes


def _build_income_scenes(turn_data: TurnData, tracker: PositionTracker) -> Iterator[Scene]:
    earnings = turn_data.filter_events(events.Earned)
    # The hoard divisor depends on the turn, and changes with the income that it applies to.
    tracker.state.turn = turn_data.after.turn
    for earned in earnings:
        tracker.apply_event(earned)
    for seat, line in zip(sorted({earned.seat for earned in earnings}), format_earnings(turn_data), strict=True):
        yield Scene(PHASE_TITLES["income"], line, tracker.add_general_changes(Animation(batch="income"), [seat]))


def _animate_event(tracker: PositionTracker, event: events.Event) -> Animation:
    tracker.apply_event(event)
    effect, icon = EFFECTS.get(event.type, ("none", ""))
    seat, source = getattr(event, "seat", None), getattr(event, "source", None)
    target = getattr(event, "target", None) or getattr(event, "province", None) or getattr(event, "soldier_at", None)
    label, affected_seats = "", [seat] if isinstance(event, events.BonusPaid | events.Flipped) else []
    match event:
        case events.Recruited():
            label, icon, affected_seats = f"+{event.count}", event.unit, [seat]
        case events.Bought():
            icon, affected_seats = event.asset, [seat]
        case events.Moved():
            label = str(event.count)
        case events.Assaulted():
            label, icon = str(event.column), event.carrier or icon
            affected_seats = [seat, event.rival] if event.survivors else []
    animation = Animation(
        effect=effect,
        side=seat,
        source=source,
        target=target,
        label=label,
        icon=icon,
        batch=_get_batch(event, seat),
        departures=tracker.build_province_changes(source),
        changes=tracker.build_province_changes(target),
    )
    return tracker.add_general_changes(animation, [seat for seat in affected_seats if seat is not None])


def _get_batch(event: events.Event, seat: int | None) -> str:
    """All income plays at once, and so do one seat's orders of one phase."""
    if isinstance(event, UNBATCHED_EVENTS):
        return ""
    return "income" if event.phase == "income" else f"{event.phase} {seat}"
