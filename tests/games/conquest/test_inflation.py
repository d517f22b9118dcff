import pytest

from conquest.games.conquest.definitions.economy_constants import Purse
from conquest.games.conquest.game import GAME
from tests.games.conquest.builders import create_province, create_state


@pytest.mark.parametrize(
    ("turn", "soldier", "recruits", "orders", "income"),
    [
        (7, (5, 2), 5, 5, 1),
        (8, (8, 3), 9, 7, 1.52),
        (15, (11, 4), 13, 9, 1.93),
        (28, (13, 5), 16, 10, 2.3),
        (29, (15, 6), 20, 11, 2.63),
        (57, (23, 9), 30, 12, 3.74),
    ],
)
def test_prices_and_limits_rise_each_week(turn, soldier, recruits, orders, income):
    terms = create_state(lima=create_province(0), turn=turn).terms
    assert (terms.prices["soldier"], terms.income_factor) == (Purse(*soldier), income)
    assert (terms.recruits_an_order, terms.orders_a_turn) == (recruits, orders)


def test_expensive_pieces_inflate_more_slowly():
    weeks = [create_state(lima=create_province(0), turn=turn).terms.prices for turn in (1, 8, 15)]
    assert [(week["tank"].money, week["rocket"].money) for week in weeks] == [(40, 100), (55, 121), (65, 136)]


def test_the_view_shows_next_weeks_terms_unless_the_war_is_classic():
    coming = GAME.get_view(create_state(lima=create_province(0), turn=9), None).next_terms
    assert (coming.first_turn, coming.prices["soldier"].money) == (15, 11)
    classic = GAME.get_view(create_state(lima=create_province(0), turn=9, classic=True), None)
    assert (classic.terms.week, classic.next_terms) == (1, None)
