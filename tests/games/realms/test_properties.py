"""Property-based tests of the Realms rules."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.realms.bots.random_bot import RANDOM_BOT
from conquest.games.realms.game import GAME
from conquest.games.realms.invariants import INVARIANTS
from tests.games.realms.builders import DICE, build_initial_state

quick_settings = settings(max_examples=12, deadline=None, derandomize=True)
given_any_game = given(st.integers(), st.integers(2, 4), st.booleans())


def play_random_phases(seed, realms, two_seats):
    """Yield (state before, transition) for each phase of a game of random orders, timeouts and resignations."""
    rng, state = Random(seed), build_initial_state(realms, years=2, two_seats=two_seats)
    while not GAME.get_end_reason(state):
        for seat in rng.choices(GAME.get_awaited_seats(state), k=3 * realms):
            step = GAME.apply_action(state, seat, RANDOM_BOT(state, seat, DayInputs(), rng), DICE)
            INVARIANTS(state, step)
            state = step.state
        if rng.random() < 0.05:
            state = GAME.resign_seat(state, rng.choice(GAME.get_awaited_seats(state))).state
        step = GAME.resolve_turn(state, {}, DayInputs(), SeededDice(b""))
        yield state, step
        state = step.state


@quick_settings
@given_any_game
def test_no_play_breaks_an_invariant(seed, realms, two_seats):
    for before, step in play_random_phases(seed, realms, two_seats):
        INVARIANTS(before, step)
    assert before.phase <= 10


@quick_settings
@given_any_game
def test_the_result_is_independent_of_submission_order_and_map_order(seed, realms, two_seats):
    for before, step in play_random_phases(seed, realms, two_seats):
        reordered = before.copy()
        reordered.lands, reordered.forces = dict(reversed(before.lands.items())), dict(reversed(before.forces.items()))
        for number, realm in enumerate(before.realms):
            reordered.update_realm(number, orders=realm.orders[::-1])
        assert GAME.resolve_turn(reordered, {}, DayInputs(), SeededDice(b"")) == step
