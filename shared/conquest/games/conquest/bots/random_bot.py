"""A Conquest bot that gives random legal orders."""

from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import RandomBot
from conquest.games.conquest.choices.builder import build_choices
from conquest.games.conquest.choices.random_orders import sample_orders
from conquest.games.conquest.orders import Order
from conquest.games.conquest.state import GameState


def choose_random_orders(state: GameState, seat: int, day: DayInputs, rng: Random) -> list[Order]:
    return sample_orders(build_choices(state, seat, [], day), rng)


RANDOM_BOT: RandomBot[GameState, list[Order]] = choose_random_orders
