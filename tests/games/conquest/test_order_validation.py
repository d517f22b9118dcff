import pytest
from pydantic import ValidationError

from conquest.core.errors import RequestError
from conquest.games.conquest.game import GAME
from tests.games.conquest.builders import (
    assassinate,
    attack,
    build,
    buy,
    create_neutral,
    create_province,
    create_state,
    cyber,
    influence,
    missile,
    move,
    play_turn,
    politick,
    spy,
)

WAR = create_state(
    cali=create_province(0),
    lima=create_province(0),
    quito=create_neutral(),
    cusco=create_neutral(),
    suva=create_province(2),
    apia=create_province(2),
    oslo=create_province(0),
)


@pytest.mark.parametrize(
    ("order", "code"),
    [
        (spy("atlantis"), "no_such_province"),
        (buy("quito", "tank"), "not_held"),
        (politick("suva"), "not_held"),
        (build("lima", "soldier", 6), "over_recruit_cap"),
        (build("lima", "hacker", 2), "over_recruit_cap"),
        (move("lima", "quito", 1), "not_held"),
        (move("lima", "oslo", 1), "not_adjacent"),
        (move("lima", "lima", 1), "not_adjacent"),
        (attack("lima", "cali", 1), "own_province"),
        (attack("lima", "suva", 1), "out_of_reach"),
        (missile("lima", "apia"), "out_of_reach"),
        (influence("lima", "cusco"), "out_of_reach"),
        (influence("oslo", "apia"), "not_neutral"),
        (spy("lima"), "own_province"),
        (assassinate("lima", "quito"), "not_a_rivals"),
        (cyber(0), "own_network"),
        (cyber(1), "eliminated"),
        (cyber(3), "no_such_seat"),
    ],
)
def test_one_bad_order_gets_the_submission_refused_and_is_named(order, code):
    with pytest.raises(RequestError, match=rf"^Order 2 \({order.type}\)") as refused:
        GAME.validate_orders(WAR, 0, [spy("quito"), order])
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("seat", "orders", "code"), [(0, [spy("quito")] * 6, "too_many_orders"), (1, [], "eliminated")]
)
def test_a_submission_can_be_refused_for_itself(seat, orders, code):
    with pytest.raises(RequestError) as refused:
        GAME.validate_orders(WAR, seat, orders)
    assert refused.value.code == code


def test_orders_that_can_only_fizzle_are_accepted():
    after = play_turn(WAR, {0: [attack("lima", "cusco", 9), missile("lima", "suva"), cyber(2), buy("lima", "tank")]})
    assert after.fizzles == ["no_hacker", "short_of_money", "no_missile", "no_soldier_to_spare"]


def test_orders_dump_as_they_were_loaded_since_a_receipt_hashes_them():
    sent = [
        {"type": "build", "province": "lima", "unit": "spy"},
        {"type": "build", "province": "lima", "unit": "spy", "count": 1},
        {"type": "missile", "from": "lima", "to": "suva"},
        {"type": "assassinate", "from": "lima", "to": "suva", "unit": "spy"},
    ]
    assert GAME.orders_codec.dump(GAME.orders_codec.load(sent)) == sent


@pytest.mark.parametrize("count", [True, "3", 2.5, 0, -1, None, 10**30])
def test_a_count_is_a_whole_number_from_one(count):
    with pytest.raises(ValidationError, match="count"):
        GAME.orders_codec.load([{"type": "move", "from": "lima", "to": "cali", "count": count}])


def test_a_soldier_cannot_be_an_assassins_victim():
    with pytest.raises(ValidationError, match="unit"):
        GAME.orders_codec.parse([{"type": "assassinate", "from": "lima", "to": "suva", "unit": "soldier"}])
