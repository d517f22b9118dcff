"""Spaceports, lunar colonies and stations."""

import pytest

from conquest.games.nations.definitions.state_models import Station
from conquest.games.nations.rules import income
from tests.games.nations.builders import build_position


def build_space_position(spaceports="rome gaul"):
    links = "rome - a - sand, a - gaul, m1 - m2 - m3..6"
    return build_position(links, Moon="m1..6", Africa="sand", romans="rome a sand", gauls="gaul").open_moon(spaceports)


def add_colony(game, nation, names):
    game.give_lands(nation, names).state.capitals[game.get_ids(names)[0]] = game[nation]
    return game


@pytest.mark.parametrize(("full_in", "opens"), [(5, 11), (12, 14), (15, 16)])
def test_the_moon_opens_one_full_round_after_the_earth_fills_within_limits(full_in, opens):
    game = build_position("rome", round=full_in, options={"forced_schedule": True}, romans="rome far_Europe")
    assert game.advance_round().state.moon_opens == opens


@pytest.mark.parametrize(
    ("lands", "round_number", "expected"), [("rome far_Europe", 5, 7), ("rome far_Europe", 20, 22), ("rome", 20, 30)]
)
def test_the_open_schedule_waits_for_a_full_earth_until_round_thirty(lands, round_number, expected):
    assert build_position("rome", round=round_number, romans=lands).advance_round().state.moon_opens == expected


def test_a_spaceport_costs_more_abroad_unless_inside_the_border():
    game = build_space_position("").begin_turn("romans")
    assert [game.get_price("spaceport", "a"), game.get_price("spaceport", "sand"), game.get_price("take", "m2")] == [
        45,
        60,
        "out_of_reach",
    ]
    assert game.set_border("romans", "sand").get_price("spaceport", "sand") == 45


def test_a_first_colony_costs_ninety_two_and_earns_six():
    game = build_space_position("")
    before = income.compute_income(game.state, 0)
    game.begin_turn("romans", pool=92).apply_order("spaceport", "a").take_lands("m2 m1 m3 m4")
    assert (game.pool, income.compute_income(game.state, 0) - before) == (0, 6)


def test_a_cut_off_colony_earns_one_a_territory_and_pays_half_as_much_again():
    game = add_colony(add_colony(build_space_position("gaul"), "romans", "m1..3"), "gauls", "m6 m5 m4").begin_turn(
        "romans"
    )
    assert (game.pools[1], game.get_price("take", "m4"), game.get_price("fort", "m3")) == (3, 30, 38)


def test_a_new_spaceport_reunites_a_colony():
    game = (
        add_colony(build_space_position("gaul"), "romans", "m1..3")
        .begin_turn("romans", pool=45)
        .apply_order("spaceport", "rome")
    )
    assert game.pools == [3]


def test_spaceports_join_sections_on_earth():
    game = build_position("rome, far", romans="rome far").open_moon("rome far")
    assert game.begin_turn("romans").pools == [1 + 4]


def test_from_earth_only_empty_land_and_capitals_can_be_reached():
    game = add_colony(build_space_position(), "gauls", "m6 m5").begin_turn("romans")
    assert [game.get_price("take", name) for name in ("m1", "m5", "m6")] == [35, "out_of_reach", 30]


def test_a_station_lowers_lunar_prices_costs_ten_and_needs_a_spaceport():
    game = add_colony(build_space_position(), "romans", "m1 m2").begin_turn("romans", pool=75)
    assert (game.get_price("take", "m3"), game.apply_order("station").get_price("take", "m3")) == (10, 7)
    game.end_turn().get_nation("romans").savings = 10
    assert game.begin_turn("romans").pool == income.compute_income(game.state, 0)
    game.state.spaceports.clear()
    assert game.end_turn().state.stations == []


def test_a_station_is_taken_for_a_hundred_or_shot_down():
    game = build_space_position()
    game.state.stations, game.state.silos = [Station(1, game["gauls"]), Station(2, game["gauls"])], [game["a"]]
    game.begin_turn("romans", pool=125).apply_order("take_station", craft=1).apply_order("bombard", craft=2)
    assert (game.pool, game.state.stations) == (0, [Station(1, game["romans"])])


def test_station_silos_reach_both_worlds_and_lunar_silos_only_the_moon_leaving_the_counter_alone():
    game = add_colony(build_space_position(), "romans", "m1")
    game.state.nuclear.researched_in = 1
    game.begin_turn("romans", pool=75 + 60 + 80 + 40).apply_order("station").apply_order(
        "station_silo", craft=1
    ).apply_order("silo", "m1")
    assert [game.get_price("nuke", name, weapon="station") for name in ("gaul", "m3")] == [30, 30]
    assert game.get_price("nuke", "gaul", weapon="lunar") == "out_of_range"
    game.apply_order("nuke", "m3", weapon="lunar")
    assert (game.pool, game.state.nuclear.fallout, game.state.nuclear.strikes) == (0, {game["m3"]: 6}, 0)


def build_lost_lunar_capital_position():
    return (
        add_colony(build_space_position(), "gauls", "m6 m5 m4")
        .begin_turn("romans", pool=30)
        .take_lands("m6")
        .end_turn()
    )


def test_a_lost_lunar_capital_is_seized_for_a_turn_then_the_takers_and_a_secondary_pays_more():
    game = build_lost_lunar_capital_position().begin_turn("gauls", pool=0)
    game.apply_order("place_capital", "m4").end_turn()
    assert (game.state.capitals[game["m6"]], game.state.secondary) == (game["romans"], {game["m4"]})
    assert [game.begin_turn("gauls").get_price("fort", "m5"), game.get_price("revamp", "m4")] == [38, 8]
    game.end_turn().begin_turn("romans", pool=30).take_lands("m4")
    assert (game.get_land_names("gauls"), game.get_holder("m5")) == ({"gaul"}, "romans")


def test_a_nation_may_quit_the_moon_instead():
    game = build_lost_lunar_capital_position().begin_turn("gauls").apply_order("quit_moon")
    assert (game.get_land_names("gauls"), game.get_holder("m4")) == ({"gaul"}, "romans")


def test_a_lunar_capital_outlives_a_secondary_on_earth_and_the_way_back_is_a_spaceport():
    game = add_colony(build_space_position(), "gauls", "m6 m5")
    game.state.secondary.add(game["gaul"])
    game.begin_turn("romans", pool=7).take_lands("gaul").end_turn().begin_turn("gauls", pool=20)
    assert (game.get_capital("gauls"), game.get_price("take", "m4"), game.get_price("take", "a")) == (
        "m6",
        2,
        "out_of_reach",
    )
    game.take_lands("gaul").end_turn().begin_turn("gauls", pool=10).apply_order("move_capital", "gaul")
    assert (game.get_nation("gauls").home, game.get_price("take", "m4")) == ("Europe", 10)


def test_moving_to_the_moon_by_choice_brings_only_the_higher_prices():
    game = (
        add_colony(build_space_position(), "romans", "m1 m2")
        .begin_turn("romans", pool=10)
        .apply_order("move_capital", "m1")
    )
    assert (game.get_price("take", "m3"), game.get_price("fort", "a")) == (10, 25)
