"""A greedy scripted player that models a person in a first game. It uses only the choices that the page shows."""

from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.games.nations.choices.builder import build_choices
from conquest.games.nations.orders import END, AnswerOrder, LandOrder, Order
from conquest.games.nations.state import GameState

LAND_ORDER_TYPES = ("revamp", "take", "extend", "fort")
"""In order of preference."""


def choose_newcomer_orders(
    state: GameState, seat: int, day: DayInputs, seed: bytes, last_turn: int | None
) -> list[Order]:
    """Chooses the recommended nation, declines offers, and gives the cheapest order of the most preferred type."""
    choices, rng = build_choices(state, seat, []), Random(seed)
    for message in choices.inbox:
        for answer in message.answers:
            if isinstance(answer.order, AnswerOrder) and not answer.order.accept:
                return [answer.order]
    actions = [action for action in choices.deeds if action.affordable and not action.warning]
    if choices.stage == "choosing":
        return [next((action.order for action in actions if action.order.type == "choose"), END)]
    hinted_land = choices.hint.place if choices.hint else None
    options = [
        (LAND_ORDER_TYPES.index(order.type), order.territory != hinted_land, action.price, rng.random(), order)
        for action in actions
        if isinstance(order := action.order, LandOrder) and order.type in LAND_ORDER_TYPES
    ]
    return [min(options)[-1] if options else END]
