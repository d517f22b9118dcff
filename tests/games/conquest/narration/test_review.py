import re

import pytest

from conquest.engine.narration.text import to_plain_text
from conquest.games.conquest.narration.narrator import NARRATOR
from tests.games.conquest.builders import attack, create_province, create_state
from tests.games.conquest.narration.helpers import create_narration_context, narrate_random_war, play_steps


def build_review(war, *turns, ending="last_turn", **step_fields):
    return NARRATOR.build_review(create_narration_context(war), play_steps(war, *turns, **step_fields), ending)


def test_points_are_shown_with_their_arithmetic():
    war = create_state(
        purse=(50, 9), lima=create_province(0, soldier=3), quito=create_province(1), suva=create_province(2, soldier=1)
    )
    review = build_review(war, {0: [attack("lima", "quito", 2)]})
    assert review.arithmetic[:2] == [
        "2 provinces × 2 + 1 captured capital × 5 + (50 money + 9 energy) ÷ 20, rounded down = 4 + 5 + 2 = 11",
        "Eliminated on turn 1, which scores 0",
    ]
    assert [point.turn for point in review.turning_points] == [1]


def test_a_lead_on_the_tiebreak_alone_is_not_told_as_a_lead():
    war = create_state(purse=(0, 0), lima=create_province(0, soldier=1), quito=create_province(1, soldier=1))
    war.generals[0].money += 1
    steps = play_steps(war, {}, {})
    assert [row.behind_on for row in steps[-1].standings] == [None, "money and energy"]
    story = " ".join(map(to_plain_text, build_review(war, {}, {}).paragraphs))
    assert not re.search("overtaken|got ahead|in front|lead that lasted", story)


def test_luck_is_contests_won_against_the_exact_expectation():
    war = create_state(lima=create_province(0, soldier=2), quito=create_province(1, soldier=1), suva=create_province(1))
    attacker, defender = build_review(war, {0: [attack("lima", "quito", 1)]}, rolls=[6, 1]).luck
    assert (attacker.won, attacker.contests, attacker.expected) == (1, 1, pytest.approx(15 / 36))
    assert (defender.won, defender.contests, defender.expected) == (0, 1, pytest.approx(21 / 36))
    assert (attacker.verdict, defender.verdict) == ("Lucky", "Unlucky")


def test_fair_dice_come_out_near_expectation():
    lucks = [
        luck
        for seed in range(4)
        for luck in NARRATOR.build_review(*narrate_random_war(seed, 2 + seed % 4)[:2], "final").luck
    ]
    contests = sum(luck.contests for luck in lucks)
    assert contests > 200
    assert abs(sum(luck.won - luck.expected for luck in lucks)) < 2 * contests**0.5


@pytest.mark.parametrize("ending", ["final", "last_turn", "abandoned", "only_bots", "called_off"])
def test_a_war_can_end_before_its_first_turn(ending):
    review = build_review(create_state(lima=create_province(0), quito=create_province(1)), ending=ending)
    assert "before a turn was played" in to_plain_text(review.paragraphs[0])
    assert ("no winner" in to_plain_text(review.paragraphs[0])) == (ending == "called_off")
