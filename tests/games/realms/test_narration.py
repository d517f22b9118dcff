"""Realms dispatches, reviews and commentary."""

from functools import partial

from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import LiteralText, TemplateSelector, to_plain_text
from conquest.engine.protocol import Transition
from conquest.games.realms.game import GAME
from conquest.games.realms.narration.commentary import COMMENTATOR
from conquest.games.realms.narration.narrator import NARRATOR
from tests.games.realms.builders import A, B, build_spell_orders, build_state, resolve_phase
from tests.games.realms.test_properties import play_random_phases
from tests.support.narration_steps import build_narration_step

NAMES = ["Ada", "Bo {x}", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


scene = partial(build_narration_step, GAME)


def build_context(state):
    return NarrationContext("war", NAMES[: 4 * state.seats_a_realm], {}, {"two_seats": state.seats_a_realm == 2}, None)


def build_dispatch(state, orders):
    return NARRATOR.build_dispatch(
        build_context(state), [scene(Transition(state, []), 0), scene(resolve_phase(state, orders), 1)]
    )


def get_step_lines(dispatch, number):
    return [to_plain_text(item.text) for line in dispatch.ledger[number - 1].lines for item in (line, *line.details)]


def test_the_ledger_says_why_an_invasion_failed():
    dispatch = build_dispatch(build_state({"M1": B}, a1="F1", a2="R1", b1="M1"), {A: ["a1 invade M1", "a2 attack M1"]})
    assert "No Force of Bo {x} had an order, so all of them Fortified." in get_step_lines(dispatch, 1)
    assert get_step_lines(dispatch, 4)[0] == "Adder Fen: Strength 1 (1 Force + 1 Fortify − 1 Attack)."
    assert get_step_lines(dispatch, 5) == [
        "Ada’s Force A1 failed to Invade Adder Fen and stayed put: Adder Fen had Strength 1. "
        "It needed 1 more Attack or Sunder."
    ]


def test_the_ledger_says_which_duplicate_counted():
    assert get_step_lines(build_dispatch(build_state(a1="F1"), {A: ["a1 move M1", "a1 fortify"]}), 1)[-2:] == [
        "Ada’s Force A1 had more than one order. The one that counted: Fortify.",
        "Move to Adder Fen was of a later class.",
    ]


def test_the_ledger_says_who_was_destroyed_and_why():
    orders = {A: [*build_spell_orders("sunder M1"), "a1 invade M1"], B: ["b1 attack F1"]}
    dispatch = build_dispatch(build_state({"M1": B}, a1="F1", b1="M1"), orders)
    assert get_step_lines(dispatch, 7) == [
        "Bo {x}’s Force B1 was destroyed: it was still in Adder Fen when Ada invaded it."
    ]
    assert dispatch.dateline == "Adder Fen"


def test_any_game_can_be_told_from_its_public_steps():
    for seed in range(4):
        played = list(play_random_phases(seed, 4, two_seats=seed % 2 == 1))
        players = build_context(played[0][0])
        steps = [scene(Transition(played[0][0], []), 0), *(scene(step, before.phase) for before, step in played)]
        review = NARRATOR.build_review(players, steps, "last_turn")
        assert len(review.arithmetic) == len(players.general_names)
        for turn in range(1, len(steps)):
            dispatch = NARRATOR.build_dispatch(players, steps[turn - 1 : turn + 1])
            assert (
                dispatch.headline
                == review.headlines[turn]
                == NARRATOR.build_headline(players, steps[turn - 1 : turn + 1])
            )
            assert all(to_plain_text(paragraph).endswith(".") for paragraph in dispatch.paragraphs)
            generals = [(LiteralText(name),) for name in players.general_names]
            assert (
                len(COMMENTATOR.build_highlights([steps[turn].events], generals, {}, TemplateSelector("war", turn)))
                <= 3
            )


def test_marco_marks_each_new_year_and_the_last_phase():
    state, marked = build_state(), []
    for phase in range(2, 16):
        state.phase = phase
        marked += [state.phase] * len(
            COMMENTATOR.build_notices(GAME.state_codec.dump(state), TemplateSelector("war", 1))
        )
    assert marked == [6, 11, 15]
