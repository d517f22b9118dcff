"""Computing season credits and ratings for a finished war."""

import pytest

from conquest.seasons import credits as credit_rules
from conquest.seasons.ratings import compute_skills
from conquest.store.models.seat import Seat
from tests.support.finished_war_factory import BOT, build_finished_war


def build_human_seat(**overrides):
    return Seat(name="Someone", **{"turns_reported": 1, **overrides})


def compute_credits(*seats, **overrides):
    war = build_finished_war(*seats, **overrides)
    return [credit_rules.calculate_credits(war, seat) for seat in credit_rules.list_human_seats(war)]


def test_one_for_finishing_two_for_each_person_below_and_three_for_a_win():
    assert compute_credits(build_human_seat(), build_human_seat(), build_human_seat()) == [8, 3, 1]


def test_beating_a_bot_pays_nothing_and_a_bots_win_is_nobodys():
    assert compute_credits(BOT, build_human_seat(), build_human_seat(), BOT) == [3, 1]


def test_a_shared_first_place_is_a_win_for_both():
    assert compute_credits(build_human_seat(), build_human_seat(), build_human_seat(), ranks=[1, 1, 3]) == [6, 6, 1]


def test_whoever_resigned_gets_none_and_still_counts_as_beaten():
    assert compute_credits(build_human_seat(), build_human_seat(resigned_on=6)) == [6, 0]


@pytest.mark.parametrize(("bot_turn_count", "expected_credits"), [(4, 6), (5, 0)])
def test_a_bot_may_play_half_the_turns_but_not_most(bot_turn_count, expected_credits):
    assert compute_credits(
        build_human_seat(turns_by_bot=bot_turn_count, turns_reported=8 - bot_turn_count), build_human_seat()
    ) == [expected_credits, 1]


def test_the_general_who_held_up_the_last_turn_ranks_last():
    assert compute_credits(build_human_seat(), build_human_seat(), build_human_seat(), stalling_seats=[0]) == [1, 8, 3]


def test_if_everyone_held_it_up_nobody_wins():
    assert compute_credits(build_human_seat(), build_human_seat(), stalling_seats=[0, 1]) == [1, 1]


@pytest.mark.parametrize(
    ("rival", "overrides", "expected"),
    [
        (build_human_seat(), {"turns": 5}, True),
        (build_human_seat(turns_reported=0), {}, False),
        (build_human_seat(), {"turns": 4}, False),
        (BOT, {}, False),
        (build_human_seat(), {"reason": "called_off"}, False),
        (build_human_seat(), {"reason": "abandoned"}, False),
    ],
)
def test_which_wars_count(rival, overrides, expected):
    assert (
        credit_rules.is_eligible(build_finished_war(build_human_seat(turns_reported=0), rival, **overrides)) == expected
    )


def test_an_upset_moves_a_rating_more_than_an_expected_win():
    war = build_finished_war(build_human_seat(), build_human_seat())
    strong, weak = compute_skills(credit_rules.get_rating_ranks(war), {}).values()
    assert strong.rating > 1000 > weak.rating
    expected = compute_skills(credit_rules.get_rating_ranks(war), {0: strong, 1: weak})[0].mu - strong.mu
    upset = compute_skills(credit_rules.get_rating_ranks(war), {0: weak, 1: strong})[0].mu - weak.mu
    assert upset > expected > 0


def test_a_bots_win_does_not_raise_the_rating_of_the_general_it_stood_in_for():
    skills = compute_skills(
        credit_rules.get_rating_ranks(build_finished_war(build_human_seat(turns_by_bot=7), build_human_seat())), {}
    )
    assert skills[0].rating < skills[1].rating
