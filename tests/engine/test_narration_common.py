import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import to_plain_text
from conquest.engine.protocol import SetupInput
from conquest.games.registry import get_game, get_narrator
from tests.support.narration_steps import build_narration_step, build_narration_steps


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cube", "Ben resigned during the setup."),
        ("domination", "Ben resigned before a shot was fired."),
        ("realms", "Ben resigned in Summer, year 1."),
    ],
)
def test_the_review_tells_of_a_resignation_that_no_dispatch_did(name, expected):
    game = get_game(name)
    opening = game.create_initial_state(game.options_codec.load({}), SetupInput(2, SeededDice(b"")))
    steps = [
        *build_narration_steps(game, opening, []),
        build_narration_step(game, game.resign_seat(opening, 1), 1, "resignation"),
    ]
    review = get_narrator(name).build_review(NarrationContext("war", ["Ada", "Ben"], {}, {}, None), steps, "only_bots")
    assert (review.headlines, to_plain_text(review.paragraphs[1])) == ({}, expected)
