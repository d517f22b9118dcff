"""Phase 2. A first cyberattack on a rival probes them; the next breaches, and wipes one of their orders."""

from __future__ import annotations

from conquest.core.errors import RequestError
from conquest.games.conquest.definitions.fizzle_reasons import FizzleReason
from conquest.games.conquest.orders import Cyber
from conquest.games.conquest.rules import lazy_events
from conquest.games.conquest.rules.order_handler import (
    OrderHandler,
    TargetDetails,
    require_living_seat,
    require_no_ally,
)
from conquest.games.conquest.rules.rival_context import RivalContext
from conquest.games.conquest.rules.turn_context import EMPIRE, TurnContext
from conquest.games.conquest.state import GameState, with_seat, without_seat


def validate_order(state: GameState, seat: int, order: Cyber) -> None:
    if order.seat == seat:
        raise RequestError("own_network", "You cannot aim a cyberattack at yourself.")
    require_living_seat(state, order.seat)
    require_no_ally(state, seat, order.seat)


def validate_locked_order(state: GameState, seat: int, order: Cyber) -> None:
    if state.is_friendly(seat, order.seat) or order.seat not in state.resigned:
        validate_order(state, seat, order)


def list_candidates(state: GameState, seat: int, source: str) -> list[Cyber]:
    return [Cyber(rival) for rival in state.get_living_seats() if not state.is_friendly(seat, rival)]


def get_fizzle_reason(context: TurnContext, seat: int, order: Cyber) -> FizzleReason | None:
    if not context.state.has_unit(seat, "hacker"):
        return "no_hacker"
    if context.busy_agents[seat, "hacker", EMPIRE]:
        return "second_cyberattack"
    if order.seat not in context.seats:
        return "rival_resigned"
    return None


def would_breach(context: TurnContext, seat: int, rival: int) -> bool:
    return rival in context.generals[seat].probes or "cyber" in context.card_effects


def execute_order(context: TurnContext, seat: int, index: int, order: Cyber) -> None:
    general, rival = context.generals[seat], order.seat
    context.busy_agents[seat, "hacker", EMPIRE] += 1
    if would_breach(context, seat, rival):
        context.ledger.append(
            lazy_events.Breached(
                seat, index, rival, rival not in general.probes, _wipe_random_order(context, seat, rival)
            )
        )
        general.probes = without_seat(general.probes, rival)
    else:
        general.probes = with_seat(general.probes, rival)
        context.ledger.append(lazy_events.Probed(seat, index, rival))


def _wipe_random_order(context: TurnContext, seat: int, rival: int) -> lazy_events.Wipe | None:
    orders = context.orders[rival]
    candidate_indexes = [index for index, order in orders.items() if order.type != "cyber"]
    if not candidate_indexes:
        return None
    draw = context.dice.pick(f"cyber:{seat}", len(candidate_indexes))
    return lazy_events.Wipe(draw, len(candidate_indexes), candidate_indexes[draw], orders.pop(candidate_indexes[draw]))


def get_target_details(context: TurnContext, seat: int, order: Cyber) -> TargetDetails:
    has_probed = order.seat in context.generals[seat].probes
    return {"progress": int(has_probed), "decisive": would_breach(context, seat, order.seat)}


def list_breach_warnings(rivals: RivalContext) -> list[str]:
    """Returns the warnings that apply to a whole draft."""
    context = rivals.context
    hacker_seats = [rival for rival in rivals.seats if context.state.has_unit(rival, "hacker")]
    if any(would_breach(context, rival, rivals.seat) for rival in hacker_seats):
        return ["A rival's hacker can breach you tonight, and wipe one of your orders."]
    return []


CYBER = OrderHandler[Cyber](
    validate_order=validate_order,
    validate_locked_order=validate_locked_order,
    list_candidates=list_candidates,
    get_fizzle_reason=get_fizzle_reason,
    execute_order=execute_order,
    has_source=False,
    no_target_reason="No rival is left.",
    get_target_details=get_target_details,
)
