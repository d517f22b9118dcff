"""Random play by eight seats with extra points, from mid-game states, to exercise rare orders together."""

from copy import deepcopy
from functools import cache
from itertools import islice
from random import Random

import pytest

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.engine.self_play import play_game
from conquest.games.nations.bots.random_bot import RANDOM_BOT
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.state_models import Player
from conquest.games.nations.game import GAME
from conquest.games.nations.invariants import INVARIANTS


@cache
def play_until_round(scenario, round_):
    dice = SeededDice(b"a long game")
    state = GAME.create_initial_state(NationsOptions(scenario=scenario), SetupInput(0, dice))
    while state.round < round_:
        state = GAME.resolve_turn(state, {}, DayInputs(), dice).state
    return state


def play_rich_game(scenario, round_, seed, steps):
    state, rng = deepcopy(play_until_round(scenario, round_)), Random(seed)
    free = state.list_free_nations()
    state.players = [Player(nation) for nation in rng.sample(free, min(8, len(free)))]
    state.choosing_order = list(range(len(state.players)))
    for played in islice(
        play_game(GAME, state, lambda state, seat, day, _: RANDOM_BOT(state, seat, day, rng), bytes([seed])), steps
    ):
        INVARIANTS(played.before, played.step)
        yield played
        if played.step.state.turns and not played.step.state.turn.begun:
            played.step.state.turn.purses[0].points += 150


@pytest.mark.parametrize(("scenario", "round_", "steps"), [("middle-sea", 4, 150), ("world", 22, 40)])
def test_whatever_the_form_offers_is_accepted_and_keeps_the_invariants(scenario, round_, steps):
    order_types = {
        order.type
        for played in play_rich_game(scenario, round_, 1, steps)
        for act in played.orders.values()
        for order in act
    }
    assert len(order_types) >= 12


def test_any_order_at_all_is_either_carried_out_or_refused():
    rng, schema = Random(0), GAME.orders_codec.adapter.json_schema()
    kinds = {
        kind: schema["$defs"][to.split("/")[-1]] for kind, to in schema["items"]["discriminator"]["mapping"].items()
    }
    state = next(
        played.step.state for played in play_rich_game("world", 22, 2, 20) if GAME.get_awaited_seats(played.step.state)
    )
    (seat,) = GAME.get_awaited_seats(state)
    numbers = [
        -1,
        10**9,
        *range(1, 4),
        state.aliens,
        *rng.sample(sorted(state.map), 3),
        *state.get_lands(state.turn.nation),
    ]

    def generate_value(field_schema):
        if "enum" in field_schema or "const" in field_schema:
            return rng.choice(field_schema.get("enum") or [field_schema["const"]])
        if "anyOf" in field_schema:
            return generate_value(rng.choice(field_schema["anyOf"]))
        number = max(rng.choice(numbers[: rng.choice([9, None])]), field_schema.get("minimum", -1))
        return {"integer": number, "array": [number], "boolean": True, "null": None}[field_schema["type"]]

    error_count = 0
    for kind, field_schema in [*kinds.items()] * 6:
        orders = GAME.orders_codec.load(
            [{key: generate_value(field) for key, field in field_schema["properties"].items()} | {"type": kind}]
        )
        try:
            INVARIANTS(state, GAME.apply_action(state, seat, orders, SeededDice(b"")))
            GAME.get_choices(state, seat, orders, DayInputs())
        except RequestError:
            error_count += 1
    assert 0 < error_count < 6 * len(kinds)
