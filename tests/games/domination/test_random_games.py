"""Invariants and card secrecy in random Domination games."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import InvariantError
from conquest.games.domination.bots.random_bot import RANDOM_BOT
from conquest.games.domination.game import GAME
from conquest.games.domination.invariants import INVARIANTS
from tests.games.domination.builders import (
    apply_action,
    build_attack,
    build_initial_state,
    build_state,
    resolve_timeout,
)


def play_random_step(state, rng):
    """Apply random orders or, with low probability, a timeout or a resignation."""
    if (roll := rng.random()) < 0.003:
        return GAME.resign_seat(state, rng.choice(state.list_living_seats()))
    if roll < 0.05 or state.mover is None:
        return resolve_timeout(state)
    return GAME.apply_action(
        state, state.mover, RANDOM_BOT(state, state.mover, DayInputs(), rng), SeededDice(rng.randbytes(8))
    )


@settings(max_examples=10, deadline=None, derandomize=True)
@given(seats=st.integers(2, 6), seed=st.binary(min_size=4, max_size=4))
def test_any_game_ends_keeps_the_invariants_and_tells_the_public_no_card(seats, seed):
    state, rng = build_initial_state(seats, seed, seed, rounds=14), Random(seed)
    while not GAME.get_end_reason(state):
        outcome = play_random_step(state, rng)
        INVARIANTS(state, outcome)
        state = outcome.state
        public = GAME.filter_events(state, outcome.events, None)
        assert not any(event.card for event in public if event.type == "drew")
        text = f"{GAME.events_codec.dump(public)}{GAME.get_view(state, None)}"
        assert not any(secret in text for secret in [held.salt for hand in state.hands for held in hand])


def test_invariants_detect_a_battalion_that_no_event_accounts_for():
    state = build_state(TX=(0, 2))
    outcome = apply_action(state, build_attack("TX", "OK"), rolls="2/1")
    outcome.state.battalions["ME"] += 1
    with pytest.raises(InvariantError, match="every battalion"):
        INVARIANTS(state, outcome)
