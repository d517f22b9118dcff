"""Attacks, forts and capitals."""

import pytest

from conquest.core.errors import RequestError
from tests.games.nations.builders import build_position


def test_held_land_and_foreign_land_cost_more():
    links = "rome - a, a - empty, a - held - gaul, a - sand, a - oasis"
    game = build_position(links, Africa="sand oasis", romans="rome a", gauls="gaul held oasis").begin_turn("romans")
    assert [game.get_price("take", name) for name in ("empty", "held", "sand", "oasis")] == [1, 2, 2, 3]


def test_a_capital_takes_land_for_one_but_not_over_a_river():
    links = "cairo - near - nubia, cairo ~ over - nubia"
    game = build_position(links, Africa="near over nubia", egyptians="cairo", nubians="nubia near over").begin_turn(
        "egyptians"
    )
    assert (game.get_price("take", "near"), game.get_price("take", "over")) == (1, 3)


def test_land_inside_a_border_is_priced_as_if_on_that_nations_first_continent():
    game = build_position("rome - a - sand - gaul", Africa="sand", romans="rome a", gauls="gaul sand").set_border(
        "gauls", "sand"
    )
    assert game.begin_turn("romans").get_price("take", "sand") == 2


def test_the_first_ocean_crossing_needs_three_territories_at_home():
    game = build_position("c - rome - b * over", Africa="over", romans="rome b").begin_turn("romans", pool=9)
    assert game.get_price("take", "over") == "too_small_to_sail"
    assert game.take_lands("c").get_price("take", "over") == 2


def test_an_order_beyond_the_pool_is_refused_with_both_numbers():
    with pytest.raises(RequestError, match="costs 10 take points, and you have 1"):
        build_position("rome", romans="rome").begin_turn("romans").apply_order("fort", "rome")


@pytest.mark.parametrize(
    ("place", "prices"),
    [
        ("inside", [4, 8, 16]),
        ("home", [5, 10, 20]),
        ("sand", [8, 16, 32]),
        ("rome", [10, 20, 40]),
        ("gaul", [15, 30, 60]),
        ("utica", [20, 40, 80]),
    ],
)
def test_each_fort_doubles_the_price_of_the_next_until_there_is_no_room(place, prices):
    links = "rome - inside - home - sand - gaul - utica"
    game = build_position(links, Africa="sand utica", romans="rome inside home sand", gauls="gaul", punics="utica")
    game.set_border("romans", "inside").give_lands("romans", "gaul utica").get_nation("romans").savings = 300
    game.begin_turn("romans")
    for price in prices:
        assert game.get_price("fort", place) == price
        game.apply_order("fort", place)
    assert game.get_price("fort", place) == "no_room"
    assert game.apply_order("dismantle", place).get_price("fort", place) == prices[-1]


def build_sumer_position(abroad="", **overrides):
    links = "ur - fort - susa, ur - a - kish - fort"
    return build_position(links, Africa=abroad, sumerians="ur a", persians="susa fort", **overrides).set_forts(fort=1)


@pytest.mark.parametrize(
    ("abroad", "border", "price"),
    [("", "susa", 5), ("", "fort", 8), ("fort susa", "susa", 10), ("fort susa", "fort", 10)],
)
def test_a_capital_halves_the_fort_beside_it(abroad, border, price):
    assert (
        build_sumer_position(abroad).set_border("persians", border).begin_turn("sumerians").get_price("take", "fort")
        == price
    )


def build_occupied_capital_position():
    game = build_position("ur - a - kish - fort - susa", sumerians="ur a", kishites="kish", persians="susa fort")
    game.give_lands("sumerians", "kish").set_forts(fort=1).get_nation("sumerians").savings = 50
    return game


def test_an_occupied_capital_discounts_only_forts_inside_your_border():
    assert build_occupied_capital_position().begin_turn("sumerians").get_price("take", "fort") == 10
    assert (
        build_occupied_capital_position()
        .set_border("sumerians", "fort")
        .begin_turn("sumerians")
        .get_price("take", "fort")
        == 4
    )


def test_a_capital_held_inside_the_defenders_border_takes_their_forts_there_for_four():
    game = build_position("ur - susa - fort - b", sumerians="ur", persians="susa fort b").set_border("persians", "fort")
    assert game.give_lands("sumerians", "susa").set_forts(fort=2).begin_turn("sumerians").get_price("take", "fort") == 8


@pytest.mark.parametrize(("forts", "price"), [(1, 8), (2, 16), (3, 24)])
def test_enemy_forts_inside_your_border(forts, price):
    game = build_position("ur - a - fort - susa", sumerians="ur a", persians="susa fort").set_border(
        "sumerians", "a fort"
    )
    assert game.set_forts(fort=forts).begin_turn("sumerians").get_price("take", "fort") == price


def test_forts_are_worn_down_to_the_last_which_changes_hands_intact():
    game = build_position("ur - a - fort - susa", sumerians="ur a", persians="susa fort").set_forts(fort=2, susa=2)
    game.begin_turn("sumerians", pool=99).apply_order("wear_down", "fort")
    assert (game.pool, game.get_price("wear_down", "fort")) == (89, "too_few_forts")
    assert (game.take_lands("fort").count_forts("fort"), game.get_price("wear_down", "susa")) == (1, "capital_forts")


def build_siege_position(size=12, abroad=False):
    return build_position(f"rome - a - g1..{size}", Africa=f"g1..{size}" * abroad, romans="rome a", gauls=f"g1..{size}")


@pytest.mark.parametrize(
    ("size", "forts", "home", "foreign"),
    [(12, 0, 5, 8), (73, 0, 8, 8), (12, 1, 20, 25), (12, 2, 40, 50), (12, 3, 60, 75)],
)
def test_the_price_of_a_capital(size, forts, home, foreign):
    for abroad, price in ((False, home), (True, foreign)):
        game = build_siege_position(size, abroad).set_forts(g1=forts).begin_turn("romans", pool=99).take_lands("g1")
        assert (game.pool, game.count_forts("g1")) == (99 - price, 0)


@pytest.mark.parametrize(("forts", "price"), [(0, 3), (1, 15), (2, 30), (3, 45)])
def test_retaking_a_seized_capital(forts, price):
    game = (
        build_siege_position()
        .give_lands("romans", "g1")
        .set_forts(g1=forts)
        .begin_turn("gauls", pool=price)
        .take_lands("g1")
        .end_turn()
    )
    assert (game.get_capital("gauls"), game.state.secondary) == ("g1", set())


def test_a_capital_that_is_not_retaken_becomes_ordinary_land_and_a_secondary_is_placed():
    game = (
        build_siege_position()
        .give_lands("romans", "g1")
        .begin_turn("gauls")
        .apply_order("place_capital", "g7")
        .end_turn()
    )
    assert (game.get_capital("gauls"), game.state.secondary) == ("g7", {game["g7"]})
    assert game["g1"] not in game.state.capitals
    assert game.begin_turn("gauls", pool=3).apply_order("revamp", "g7").state.secondary == set()


def test_a_nation_with_nowhere_to_put_a_secondary_is_occupied_and_frees_the_capitals_that_it_holds():
    game = build_position("rome - gaul - hun", romans="rome", gauls="gaul", huns="hun").give_lands("gauls", "hun")
    game.give_lands("romans", "gaul").get_nation("gauls").savings = 9
    game.begin_turn("gauls").end_turn()
    assert (game.get_nation("gauls").status, game.get_nation("huns").status, game.get_holder("hun")) == (
        "occupied",
        "free",
        "huns",
    )


@pytest.mark.parametrize(
    ("abroad", "inside", "price"), [(False, False, 17), (False, True, 22), (True, False, 25), (True, True, 30)]
)
def test_taking_a_secondary_capital_eliminates_the_nation_and_leaves_its_fort(abroad, inside, price):
    game = build_siege_position(3, abroad).set_forts(g1=1).set_border("gauls", "g2")
    game.state.secondary.add(game["g1"])
    if not inside:
        del game.state.borders[game["g1"]]
    game.begin_turn("romans", pool=price).take_lands("g1")
    assert (game.pool, game.get_nation("gauls").status, game.count_forts("g1")) == (0, "eliminated", 1)
    assert (game.get_land_names("romans"), game.state.get_border(game["gauls"])) == (
        {"rome", "a", "g1", "g2", "g3"},
        set(),
    )


def test_a_capital_moves_only_as_the_first_order_and_takes_home_with_it():
    game = (
        build_position("rome - a - sand - x", Africa="sand", romans="rome a sand")
        .set_forts(rome=1)
        .begin_turn("romans", pool=30)
    )
    assert (game.get_price("move_capital", "a"), game.get_price("move_capital", "sand")) == (5, 10)
    game.apply_order("move_capital", "sand")
    assert (game.get_nation("romans").home, game.count_forts("rome"), game.get_price("take", "x")) == ("Africa", 1, 1)
    assert game.get_price("move_capital", "a") == "not_first_order"
