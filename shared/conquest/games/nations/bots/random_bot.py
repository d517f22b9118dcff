"""Chooses random orders using only the seat's choices."""

from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import RandomBot
from conquest.games.nations.choices.builder import build_choices
from conquest.games.nations.orders import END, NukeOrder, Order
from conquest.games.nations.state import GameState

MAX_ORDER_COUNT = 6
ORDER_WEIGHTS = {"take": 8.0, "vote_to_end": 0.0, "surrender": 0.03, "end": 0.3}


def choose_random_orders(state: GameState, seat: int, day: DayInputs, rng: Random) -> list[Order]:
    draft: list[Order] = []
    while len(draft) < MAX_ORDER_COUNT:
        choices = build_choices(state, seat, draft)
        if answers := [answer.order for message in choices.inbox for answer in message.answers]:
            return [*draft, rng.choice(answers)]
        orders_by_type: dict[str, list[tuple[Order, bool]]] = {}
        for action in choices.deeds:
            if action.affordable:
                orders_by_type.setdefault(action.order.type, []).append((action.order, action.final))
        for strike_choice in choices.salvos:
            if strike_choice.affordable:
                strike = NukeOrder(weapon=strike_choice.weapon, territory=rng.choice(strike_choice.targets))
                orders_by_type.setdefault("nuke", []).append((strike, False))
        if draft and choices.stage != "moving":
            return draft
        (kind,) = rng.choices(list(orders_by_type), [ORDER_WEIGHTS.get(kind, 1.0) for kind in orders_by_type])
        order, final = rng.choice(orders_by_type[kind])
        draft.append(order)
        if final:
            return draft
    return [*draft, END] if build_choices(state, seat, draft).stage == "moving" else draft


RANDOM_BOT: RandomBot[GameState, list[Order]] = choose_random_orders
