"""Realms bot decisions and win rates."""

import pytest

from conquest.engine.news_inputs import DayInputs
from conquest.games.realms.bots.advisor import ADVISOR
from conquest.games.realms.game import GAME
from tests.games.realms.bot_matches import count_wins, play_realms_match
from tests.games.realms.builders import A, B, build_initial_state, build_parley, build_state, give_orders


def list_offer_responses(state, seat):
    orders = ADVISOR.choose_orders(state, seat, "normal", DayInputs(), b"", None)
    return [order.type for order in orders if order.type in ("sign", "refuse")]


def test_a_bot_beats_a_player_who_only_raises_forces_and_takes_empty_land():
    assert count_wins("normal", "settler", 10) >= 7


def test_bots_use_the_main_order_types_and_finish_in_one_action():
    used = set()
    for played in play_realms_match(["normal", "easy"] * 2 + ["normal"] * 4, 1, two_seats=True):
        used |= {order.type for orders in played.orders.values() for order in orders}
        if len(played.orders) == 1:
            assert not played.orders.keys() & GAME.get_active_seats(played.step.state)
    assert used >= {"collect", "raise", "build", "market", "attack", "invade", "support", "cast"}


@pytest.mark.parametrize(("realms", "response"), [(4, "sign"), (2, "refuse")])
def test_a_bot_takes_an_ally_only_while_it_has_other_enemies(realms, response):
    assert list_offer_responses(
        give_orders(build_initial_state(realms), A, build_parley("propose", "alliance", A, B)), B
    ) == [response]


def test_a_bot_accepts_any_vassal_and_becomes_one_only_when_far_behind():
    demand = build_parley("propose", "vassalage", B, A)
    assert list_offer_responses(give_orders(build_state(), A, build_parley("propose", "vassalage", A, B)), B) == [
        "sign"
    ]
    assert list_offer_responses(give_orders(build_state(), A, demand), B) == ["refuse"]
    assert list_offer_responses(give_orders(build_state({"L2": A, "R2": A}), A, demand), B) == ["sign"]
