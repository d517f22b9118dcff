"""Holds one phase's events, and formats the Forces, scrolls and orders in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pydantic import JsonValue

from conquest.engine.narration.common import filter_by_type, read_events
from conquest.engine.narration.text import Text, format_text, join_text, join_with_and
from conquest.games.realms.definitions.geography import format_territory_name
from conquest.games.realms.definitions.pieces import AllianceConditions, Scroll, get_force_realm
from conquest.games.realms.events import Event, LandPillaged, SeasonClosed
from conquest.games.realms.game import GAME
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

EventT = TypeVar("EventT")


@dataclass(frozen=True)
class TurnData:
    events: list[Event]
    phase: int
    realm_names: list[Text]

    def filter_events(self, kind: type[EventT]) -> list[EventT]:
        return filter_by_type(kind, self.events)

    def format_force(self, force: str) -> Text:
        return format_text("{realm}’s Force {n}", realm=self.realm_names[get_force_realm(force)], n=force.upper())

    def format_scroll(self, scroll: Scroll) -> Text:
        target = self.format_force(scroll.target) if scroll.spell == "halt" else format_territory_name(scroll.target)
        return format_text("{spell} on {target}", spell=scroll.spell.title(), target=target)

    def format_conditions(self, conditions: AllianceConditions) -> Text:
        clauses: list[Text | str] = ["passage only"] if conditions.passage_only else []
        if tribute := conditions.tribute:
            clauses.append(
                join_text([f"a tribute of {tribute.amount} each phase from", self.realm_names[tribute.payer]])
            )
        if conditions.common_enemy is not None:
            clauses.append(join_text([self.realm_names[conditions.common_enemy], "as common enemy"]))
        if conditions.off_limits:
            clauses.append(join_text([join_with_and(map(format_territory_name, conditions.off_limits)), "off limits"]))
        return join_text(clauses, "; ")

    def format_order_with_force(self, order: SealedOrder) -> Text:
        return join_text([order.force.upper() if isinstance(order, ForceOrder) else "", self.format_order(order)], ": ")

    def format_order(self, order: SealedOrder) -> Text:
        """Formats `order` without the name of its Force."""
        match order:
            case ForceStrikes():
                return (f"{order.type.title()} {format_territory_name(order.target)}",)
            case ForceMoves():
                return (f"Move to {', then '.join(map(format_territory_name, order.path))}",)
            case ForceSupports():
                return join_text(["Support", self.format_force(order.leader)])
            case Muster():
                return (
                    f"{'Raise Force' if order.type == 'raise' else 'Build Stronghold'} in "
                    f"{format_territory_name(order.territory)}",
                )
            case SpecialOrder():
                return (f"{order.type.title()} in {format_territory_name(order.territory)}",)
            case CedeLand():
                return join_text([f"Cede {format_territory_name(order.territory)} to", self.realm_names[order.to]])
            case UseScroll():
                return self.format_scroll(order.scroll)
        return (order.type.title(),)


def format_pillage_share(pillage: LandPillaged) -> str:
    return f"{pillage.share} each" if len(pillage.realms) > 1 else str(pillage.share)


def build_realm_names(generals: Sequence[Text], seats_per_realm: int) -> list[Text]:
    return [
        join_text(generals[first : first + seats_per_realm], " & ")
        for first in range(0, len(generals), seats_per_realm)
    ]


def parse_turn_data(steps: Iterable[JsonValue], generals: Sequence[Text]) -> TurnData:
    """Parses `steps`, the stored event lists of one closed phase."""
    return build_turn_data(read_events(GAME.events_codec, steps), generals)


def build_turn_data(events: list[Event], generals: Sequence[Text]) -> TurnData:
    [closed] = filter_by_type(SeasonClosed, events)
    return TurnData(events, closed.phase, build_realm_names(generals, closed.seats_a_realm))
