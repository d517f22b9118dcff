"""Chooses random legal Domination orders from the offered choices."""

from collections import Counter
from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import RandomBot
from conquest.games.domination.choices.builder import build_choices
from conquest.games.domination.choices.models import DominationChoices
from conquest.games.domination.orders import AttackState, EndTurn, Order, PlaceBattalions, TacticalMove, TradeSet
from conquest.games.domination.rules.deploy import build_deployment
from conquest.games.domination.state import GameState

CONTINUE_PROBABILITY = 0.8


def choose_random_orders(state: GameState, seat: int, day: DayInputs, rng: Random) -> list[Order]:
    choices = build_choices(state, seat, [])
    if state.stage == "deploy":
        return [build_deployment(state, seat, Counter(rng.choices(choices.places, k=choices.reserve)))]
    if choices.must_trade or (choices.sets and rng.random() < 0.5):
        return [TradeSet(cards=rng.choice(choices.sets).cards)]
    if choices.reserve:
        return [PlaceBattalions(state=rng.choice(choices.places), count=rng.randint(1, choices.reserve))]
    attacks = [(source, target) for source, options in choices.outlets.items() for target in options.attacks]
    if attacks and rng.random() < CONTINUE_PROBABILITY:
        source, target = rng.choice(attacks)
        order = AttackState(source=source, target=target, send=rng.randint(1, choices.outlets[source].spare))
        preview = build_choices(state, seat, [order]).outlook
        assert preview
        return [
            order.copy_with(risk=rng.randint(1, preview.send), leave=rng.randint(preview.fewest_left, preview.send))
        ]
    return [_choose_final_order(choices, rng)]


def _choose_final_order(choices: DominationChoices, rng: Random) -> Order:
    moves: list[Order] = [
        TacticalMove(source=source, target=target, count=rng.randint(1, options.spare))
        for source, options in choices.outlets.items()
        for target in options.moves
    ]
    return rng.choice([*moves, EndTurn()])


RANDOM_BOT: RandomBot[GameState, list[Order]] = choose_random_orders
