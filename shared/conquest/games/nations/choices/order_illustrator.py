"""Describes and draws a turn that was not played."""

from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import Text
from conquest.games.nations.choices.labels import format_order_label
from conquest.games.nations.definitions.map_data import Cell
from conquest.games.nations.narration.map_figure import MapFigure, build_map_figure
from conquest.games.nations.orders import LandOrder, NukeOrder, Order, PairOrder
from conquest.games.nations.state import GameState
from conquest.games.nations.view import build_view


class NationsOrderIllustrator:
    def describe_orders(
        self, narration: NarrationContext, state: GameState, seat: int, orders: list[Order]
    ) -> list[Text]:
        return [(format_order_label(state, order),) for order in orders]

    def build_figure(self, state: GameState, seat: int, orders: list[Order]) -> tuple[MapFigure, dict[int, Cell]]:
        """Returns the figure, and the site of each territory's first order, keyed by that order's number from 1."""
        numbers: dict[int, int] = {}
        for number, order in enumerate(orders, start=1):
            if isinstance(order, LandOrder | PairOrder | NukeOrder):
                numbers.setdefault(order.territory, number)
        sites = {number: state.map_data.cells[territory] for territory, number in numbers.items()}
        return build_map_figure(build_view(state)), sites


ORDER_ILLUSTRATOR = NationsOrderIllustrator()
