"""Describes and draws orders that have not been resolved."""

from conquest.engine.narration.common import build_general_labels
from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import Text, join_text
from conquest.games.realms.definitions.geography import format_territory_name
from conquest.games.realms.definitions.map_layout import build_map_layout
from conquest.games.realms.narration.map_figure import ARROW_KINDS, Arrow, MapFigure
from conquest.games.realms.narration.turn_data import TurnData, build_realm_names
from conquest.games.realms.orders import (
    CollectOutput,
    ForceMoves,
    ForceOrder,
    ForceStrikes,
    ForceSupports,
    ImproveLand,
    Order,
    Parley,
    PassCrest,
    RoyalGift,
    UseScroll,
)
from conquest.games.realms.state import GameState
from conquest.games.realms.view import build_view


class RealmsOrderIllustrator:
    def describe_orders(
        self, narration: NarrationContext, state: GameState, seat: int, orders: list[Order]
    ) -> list[Text]:
        turn_data = TurnData([], state.phase, build_realm_names(build_general_labels(narration), state.seats_a_realm))
        return [_describe_order(turn_data, order) for order in orders]

    def build_figure(self, state: GameState, seat: int, orders: list[Order]) -> MapFigure:
        targets = {order.force: order.target for order in orders if isinstance(order, ForceStrikes | ForceMoves)}
        arrows = []
        for order in orders:
            if isinstance(order, ForceOrder):
                source = state.forces[order.force].at
                target = targets.get(order.leader if isinstance(order, ForceSupports) else order.force, source)
                if target != source:
                    arrows.append(
                        Arrow(source, target, state.get_realm_index(seat), ARROW_KINDS.get(order.type, "attack"))
                    )
        return MapFigure(build_map_layout(len(state.realms), state.map), build_view(state, None), arrows)


def _describe_order(turn_data: TurnData, order: Order) -> Text:
    match order:
        case CollectOutput():
            return ("Collect the output",)
        case ImproveLand():
            return (f"Build a {order.type.title()} in {format_territory_name(order.territory)}",)
        case UseScroll():
            return join_text([order.type.title(), turn_data.format_scroll(order.scroll)])
        case RoyalGift():
            return join_text(["Send a gift to", turn_data.realm_names[order.to]])
        case Parley():
            return (f"{order.type.title()} the {order.terms.kind}",)
        case PassCrest():
            return (f"{order.type.title()} the {order.crest.title()}’s crest",)
    return turn_data.format_order_with_force(order)


ORDER_ILLUSTRATOR = RealmsOrderIllustrator()
