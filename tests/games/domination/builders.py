"""Builds Domination states and orders for tests."""

import pytest

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.games.domination.definitions.deck import HeldCard
from conquest.games.domination.definitions.geography import STATES
from conquest.games.domination.definitions.options import DominationOptions
from conquest.games.domination.game import GAME
from conquest.games.domination.rules import reinforce


class ScriptedDice:
    """Returns preset rolls, written attacker/defender, as in "652/54 431/3"."""

    def __init__(self, rolls):
        self.faces = [int(face) for face in rolls if face.isdigit()]

    def roll(self, label):
        return self.faces.pop(0)


def build_initial_state(seats=6, seed=b"deal", sealed=b"deck", rounds=40):
    return GAME.create_initial_state(DominationOptions(rounds=rounds), SetupInput(seats, SeededDice(seed), sealed))


def build_state(seats=2, hands=(), rest=1, **garrisons):
    """Seat 0 is to attack in round 1. Each state is (owner, battalions); any other is one battalion of seat `rest`."""
    state = build_initial_state(seats)
    garrisons = dict.fromkeys(STATES, (rest, 1)) | garrisons
    state.owners = {code: owner for code, (owner, _) in garrisons.items()}
    state.battalions = {code: count for code, (_, count) in garrisons.items()}
    state.growing = [code for code, owner in state.owners.items() if owner is None]
    state.order, state.round, state.stage, state.mover, state.reserve = list(range(seats)), 1, "attack", 0, 0
    for seat, hand in enumerate(hands):
        state.hands[seat] = [HeldCard(card, "00" * 16) for card in hand.split()]
        state.deck.pile = [card for card in state.deck.pile if card not in hand.split()]
    return state


def build_reinforce_state(**options):
    state = build_state(**options)
    reinforce.begin_turn(state, 0)
    return state


def assign_states(codes, seat=0):
    return dict.fromkeys(codes.split(), (seat, 1))


def build_attack(source, target, **numbers):
    return {"type": "attack", "source": source, "target": target, **numbers}


def build_move(source, target, count):
    return {"type": "move", "source": source, "target": target, "count": count}


def build_placement(state, count):
    return {"type": "place", "state": state, "count": count}


def build_trade(cards):
    return {"type": "trade", "cards": cards.split()}


END = {"type": "end"}


def apply_action(state, *orders, rolls="", seat=None):
    dice = ScriptedDice(rolls)
    outcome = GAME.apply_action(
        state, state.mover if seat is None else seat, GAME.orders_codec.load(list(orders)), dice
    )
    assert dice.faces == []
    return outcome


def play_orders(state, *orders, **options):
    return apply_action(state, *orders, **options).state


def get_error_code(state, *orders, **options):
    with pytest.raises(RequestError) as raised:
        apply_action(state, *orders, **options)
    return raised.value.code


def resolve_timeout(state):
    return GAME.resolve_turn(state, {}, DayInputs(), ScriptedDice(""))
