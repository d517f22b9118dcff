"""Describes the result of each order, assuming that all other Realms are idle."""

from conquest.games.realms.choices.models import OrderPreview
from conquest.games.realms.choices.strength_forecasts import format_shortfall, format_strength
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.discoveries import UNKNOWN_SPELLS, describe_effect
from conquest.games.realms.definitions.geography import NAMES
from conquest.games.realms.definitions.pieces import Scroll
from conquest.games.realms.events import (
    DuplicatesResolved,
    ForceBlocked,
    ForceIdled,
    LandPillaged,
    ScrollCast,
    VoidReason,
)
from conquest.games.realms.orders import (
    CedeLand,
    ForceMoves,
    ForceOrder,
    ForceStrikes,
    ForceSupports,
    Muster,
    SealedOrder,
    SpecialOrder,
    UseScroll,
)
from conquest.games.realms.rules.resolution.context import Resolution
from conquest.games.realms.state import GameState

VOID_REASON_TEXT: dict[VoidReason, str] = {
    "allied_land": "Void: that is an ally’s land.",
    "no_invasion": "Counts only if that Force Invades.",
    "invasion_barred": "Counts only if that invasion gets past the territory’s Strength.",
    "out_of_reach": "Void: this Force does not border the territory being invaded.",
    "passage_only": "Void: this Force has only passage through your ally’s land.",
    "off_limits": "Void: your alliance puts that land off limits.",
    "common_enemy": "Void: that Force belongs to your alliance’s common enemy.",
}
MISSING_FORCE_TEXT = "That Force will be gone, so this does nothing."


def build_order_preview(state: GameState, realm: int, dry_run: Resolution, order: SealedOrder) -> OrderPreview:
    if isinstance(order, ForceOrder):
        if order.force not in state.forces:
            return OrderPreview(order=order, text=MISSING_FORCE_TEXT, doubtful=True)
        problem = _find_order_problem(dry_run, order) or _find_command_conflict(state, realm, order)
        return OrderPreview(
            order=order, text=problem or _describe_effect(state, realm, dry_run, order), doubtful=bool(problem)
        )
    text, doubtful = _preview_special_order(state, realm, dry_run, order)
    return OrderPreview(order=order, text=text, doubtful=doubtful)


def _find_order_problem(dry_run: Resolution, order: ForceOrder) -> str | None:
    for event in dry_run.events:
        match event:
            case DuplicatesResolved() if order in event.outranked:
                return f"Will not count: this Force’s {event.counted.type.title()} comes first."
            case DuplicatesResolved() if event.undrawn and order in (event.counted, *event.undrawn):
                return f"This Force has {len(event.undrawn) + 1} orders of one class. The dice will choose one."
            case ForceIdled() if event.order == order:
                return VOID_REASON_TEXT[event.why]
            case ForceBlocked() if event.order == order:
                return f"Fails as things stand: {NAMES[event.at]} needs {format_shortfall(event.strength)}."
    return None


def _find_command_conflict(state: GameState, realm: int, order: ForceOrder) -> str | None:
    if order.force in state.list_forces_ordered_by_others(realm):
        return "The Realm that shares this Force has also ordered it, and only one order will count."
    return None


def _describe_effect(state: GameState, realm: int, dry_run: Resolution, order: ForceOrder) -> str:
    force = state.forces[order.force]
    match order:
        case ForceStrikes(type="attack") if order.target == force.at:
            pillages = (event for event in dry_run.events if isinstance(event, LandPillaged))
            loot = next(event.share for event in pillages if event.territory == force.at)
            return f"Brings in {loot} at once, and {NAMES[force.at]} yields nothing ever after."
        case ForceStrikes(type="attack"):
            return _describe_strength(dry_run, order.target)
        case ForceStrikes() | ForceMoves() if state.lands[order.target].owner == force.realm:
            return "Gets in unless a rival contests the entry."
        case ForceStrikes():
            return f"Takes it, unless it is defended or contested. {_describe_strength(dry_run, order.target)}"
        case ForceMoves():
            return "Gets in as things stand, but a Move claims nothing."
        case ForceSupports():
            return f"Adds {force.invasion_strength} to that invasion if the entry is contested."
    if order.type == "investigate":
        finder = "you alone learn" if force.realm == realm else "your Vassal alone learns"
        return f"If it survives the phase, {finder} what is here. It does not Fortify."
    if order.type == "disband":
        return f"Adds {prices.DISBAND_REFUND} to next phase’s collection."
    return _describe_strength(dry_run, force.at)


def _preview_special_order(
    state: GameState, realm: int, dry_run: Resolution, order: Muster | SpecialOrder | CedeLand | UseScroll
) -> tuple[str, bool]:
    if isinstance(order, CedeLand):
        if not state.realms[order.to].is_playing:
            return "That Realm has resigned, so you keep the land.", True
        return "Changes hands before anything moves.", False
    if isinstance(order, SpecialOrder):
        if order.type == "portal":
            return "Borders every Gateway from next phase.", False
        return _describe_strength(dry_run, order.territory), False
    if isinstance(order, Muster):
        ceded = any(other.type == "cede" and other.territory == order.territory for other in state.realms[realm].orders)
        if ceded or state.lands[order.territory].owner != realm:
            return "Goes to whoever owns the land after cessions, and fizzles if nobody does.", True
        return _describe_strength(dry_run, order.territory), False
    if order.scroll.spell in UNKNOWN_SPELLS:
        return _preview_unknown_scroll(dry_run, order.scroll)
    if order.scroll.spell != "halt":
        return _describe_strength(dry_run, order.scroll.target), False
    if order.scroll.target not in state.forces:
        return MISSING_FORCE_TEXT, True
    return (
        "It Fortifies instead of any Move, Invade, Support or Investigate. Against an Attack, the dice choose.",
        False,
    )


def _preview_unknown_scroll(dry_run: Resolution, scroll: Scroll) -> tuple[str, bool]:
    for event in dry_run.events:
        if isinstance(event, ScrollCast) and event.scroll == scroll and event.effect:
            return f"{describe_effect(event.effect)}.", False
    return "Nobody knows what it does, so the Strengths shown ignore it. Every Realm will see the result.", True


def _describe_strength(dry_run: Resolution, territory: str) -> str:
    return f"{NAMES[territory]} will have Strength {format_strength(dry_run.get_strength(territory).total)}."
