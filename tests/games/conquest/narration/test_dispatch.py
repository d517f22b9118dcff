import re
from dataclasses import replace
from itertools import combinations

import pytest

from conquest.engine.narration.protocol import INVENTED_OUTLET
from conquest.engine.narration.text import LiteralText, to_plain_text
from conquest.engine.news_inputs import Card
from conquest.games.conquest.narration.narrator import NARRATOR
from tests.games.conquest.builders import attack, build, create_day, create_neutral, create_province, create_state
from tests.games.conquest.narration.helpers import (
    create_narration_context,
    get_ledger_lines,
    get_prose,
    narrate_random_war,
    narrate_turn,
    play_steps,
)

WARS = [(seed, 2 + seed % 4) for seed in range(4)]
GRAMMAR_ERRORS = re.compile(
    r"\b(he|she|him|his|her|hers)\b|[{}]|\bNone\b(?! came)|  | [,.]|\.\.|[.!?] [a-z]|^[a-z]|\ba [aeio]|\ban [^aeiou]"
    r"|\b(one|1) (soldier|province|point|round|turn|defender|wave|time)s\b|\b(two|three) (soldier|province|point)\b"
    r"|\b(by|with|lost|of) no\b(?! (?:province|loss))"
)


def test_a_fallen_capital_outranks_the_other_fighting():
    war = create_state(
        oslo=create_neutral(),
        lima=create_province(0, soldier=9),
        quito=create_province(1),
        suva=create_province(1, soldier=1),
    )
    dispatch = narrate_turn(war, {0: [attack("lima", "oslo", 4), attack("lima", "quito", 4)]})
    assert dispatch.dateline == "Quito"
    assert re.search("capital|government|began the war", to_plain_text(dispatch.paragraphs[0]))
    assert "Oslo" in to_plain_text(dispatch.paragraphs[1])


def test_a_long_shot_is_told_with_its_odds():
    war = create_state(
        lima=create_province(0, soldier=2), oslo=create_neutral(soldier=2), quito=create_province(1, soldier=1)
    )
    assert "11%" in get_prose(narrate_turn(war, {0: [attack("lima", "oslo", 1)]}, rolls=[6, 1, 1, 6, 1]))


def test_a_quiet_turn_is_about_arming():
    war = create_state(
        purse=(50, 50), lima=create_province(0, soldier=1), oslo=create_neutral(), quito=create_province(1, soldier=1)
    )
    dispatch = narrate_turn(war, {1: [build("quito", "soldier", 5)]})
    assert "Ben" in dispatch.headline
    assert "five soldiers" in get_prose(dispatch)


def test_the_last_turn_is_headed_by_the_winner():
    war = create_state(lima=create_province(0, soldier=1), quito=create_province(1, soldier=3), oslo=create_neutral())
    dispatch = narrate_turn(war, {1: [attack("quito", "oslo", 2)]}, ends_war=True)
    assert "Ben" in dispatch.headline
    assert "4 points" in to_plain_text(dispatch.paragraphs[0])


def test_a_war_won_on_the_tiebreak_is_not_headed_by_a_margin_of_no_points():
    war = create_state(purse=(0, 0), lima=create_province(0, soldier=1), quito=create_province(1, soldier=1))
    war.generals[0].money += 1
    steps = play_steps(war, {}, ends_war=True)
    contexts = [create_narration_context(war, war=f"war {index}") for index in range(20)]
    headlines = {NARRATOR.build_headline(context, steps) for context in contexts}
    assert headlines == {"Ada wins by a whisker", "Ada takes it on the tie-break"}


@pytest.mark.parametrize(("outlet", "is_labelled"), [("The Daily Wire Service", False), (INVENTED_OUTLET, True)])
def test_the_news_is_credited_and_sample_news_is_called_invented(outlet, is_labelled):
    card = Card(effect="money", value=0.75, headline="Quake {hits} port", outlet=outlet, url="https://news.example/1")
    dispatch = narrate_turn(
        create_state(lima=create_province(0), quito=create_province(1)), {}, day_inputs=create_day(card)
    )
    [news] = dispatch.news
    assert LiteralText("Quake {hits} port", url="https://news.example/1") in news
    assert "25% less money" in to_plain_text(news)
    for text in (to_plain_text(news), get_ledger_lines(dispatch)[1]):
        assert ("sample" in text, outlet in text) == (is_labelled, not is_labelled)


@pytest.mark.parametrize(("seed", "seats"), WARS)
def test_whole_wars_are_narrated_without_grammar_errors(seed, seats):
    narration, steps, dispatches = narrate_random_war(seed, seats)
    review = NARRATOR.build_review(narration, steps, "final")
    texts = [*review.paragraphs, *(point.text for point in review.turning_points), (review.headline,)]
    texts += [text for dispatch in dispatches for text in (*dispatch.paragraphs, *dispatch.news, (dispatch.headline,))]
    assert [text for text in map(to_plain_text, texts) if GRAMMAR_ERRORS.search(text)] == []
    assert list(review.headlines.values()) == [dispatch.headline for dispatch in dispatches]


@pytest.mark.parametrize(("seed", "seats"), WARS)
def test_ten_in_a_row_do_not_read_alike(seed, seats):
    def collect_four_grams(dispatch):
        wording = " ".join(piece if isinstance(piece, str) else "X" for text in dispatch.paragraphs for piece in text)
        words = re.sub(r"P\d+\w|\d+", "X", wording).split()
        return set(zip(words, words[1:], words[2:], words[3:], strict=False))

    ten = narrate_random_war(seed, seats)[2][:10]
    assert len({dispatch.headline for dispatch in ten}) == len(ten)
    assert max(len(a & b) / len(a | b) for a, b in combinations(map(collect_four_grams, ten), 2)) < 0.25


def test_a_new_name_changes_nothing_but_the_name():
    war = create_state(lima=create_province(0, soldier=9), quito=create_province(1), suva=create_province(1, soldier=1))
    steps, narration = play_steps(war, {0: [attack("lima", "quito", 4)]}), create_narration_context(war)
    renamed = NARRATOR.build_dispatch(replace(narration, general_names=["a much longer {name}", "Ben"]), steps)
    assert get_prose(renamed) == get_prose(NARRATOR.build_dispatch(narration, steps)).replace(
        "Ada", "a much longer {name}"
    )
