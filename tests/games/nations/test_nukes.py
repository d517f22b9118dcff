"""Silos, strikes and fallout."""

from tests.games.nations.builders import build_position


def build_armed_position(round_=20, silos="rome a"):
    game = build_position("rome - a - g1..6 * over, gaul - g6", round=round_, romans="rome a", gauls="gaul g1..6")
    game.state.moon_opens = 99
    game.state.nuclear.researched_in, game.state.silos = 1, game.get_ids(silos)
    game.get_nation("romans").savings = 500
    return game


def get_fallout(game):
    return {game.state.map[land].name: clears for land, clears in game.state.nuclear.fallout.items()}


def test_the_project_is_researched_once_and_opens_silos_to_all_from_the_next_round():
    game = (
        build_position("rome - gaul", romans="rome", gauls="gaul").begin_turn("romans", pool=60).apply_order("research")
    )
    assert (game.pool, game.get_price("research"), game.get_price("silo", "rome")) == (
        0,
        "already_researched",
        "no_bomb",
    )
    assert game.end_turn().advance_round().begin_turn("romans").get_price("silo", "rome") == 25
    assert [game.end_turn().begin_turn("gauls").get_price("silo", "gaul"), game.get_price("take", "rome")] == [35, 10]


def test_whoever_takes_a_discoverers_capital_becomes_one():
    game = build_position("rome - gaul", romans="rome", gauls="gaul")
    game.get_nation("gauls").discoverer = True
    assert game.begin_turn("romans", pool=10).take_lands("gaul").get_nation("romans").discoverer


def test_prices_and_ranges_of_strikes():
    game = build_armed_position().begin_turn("romans")
    assert [game.get_price("nuke", "g1", weapon=weapon) for weapon in ("short_range", "icbm", "u_mainiach")] == [
        20,
        25,
        35,
    ]
    assert game.get_price("nuke", "g2", weapon="short_range") == "out_of_range"
    game.get_nation("romans").discoverer = True
    assert [game.get_price("nuke", "g1", weapon=weapon) for weapon in ("short_range", "icbm", "u_mainiach")] == [
        10,
        15,
        25,
    ]


def test_each_silo_fires_once_a_turn_even_one_just_captured():
    game = build_armed_position(silos="rome g1").begin_turn("romans").apply_order("nuke", "g3", weapon="icbm")
    assert game.get_price("nuke", "g4", weapon="icbm") == "no_silo"
    assert game.take_lands("g1").get_price("nuke", "g4", weapon="icbm") == 25


def test_an_unpaid_silo_is_scrapped_newest_first():
    game = build_armed_position()
    game.get_nation("romans").savings = 3
    assert (game.begin_turn("romans").pool, game.state.silos) == (1, [game["rome"]])


def test_each_strike_doubles_the_time_that_the_next_rounds_last():
    game, clears = build_armed_position(), []
    for name in ("g1", "g2", "g3"):
        clears.append(get_fallout(game.begin_turn("romans").apply_order("nuke", name, weapon="icbm"))[name])
        game.end_turn().advance_round()
    assert (clears, get_fallout(game)) == ([22, 24, 27], {"g2": 24, "g3": 27})


def test_strikes_in_one_round_clear_together():
    game = (
        build_armed_position()
        .begin_turn("romans")
        .apply_order("nuke", "g1", weapon="icbm")
        .apply_order("nuke", "g2", weapon="icbm")
        .end_turn()
        .advance_round()
    )
    assert (get_fallout(game), game.state.nuclear.counter) == ({"g1": 22, "g2": 22}, 4)


def test_black_land_is_bare_and_impassable():
    game = (
        build_armed_position(silos="rome g1")
        .set_forts(g1=2)
        .begin_turn("romans")
        .apply_order("nuke", "g1", weapon="icbm")
    )
    assert (game.get_holder("g1"), game.count_forts("g1"), game.get_price("take", "g1")) == (None, 0, "fallout")
    assert game.state.silos == [game["rome"]]


def test_the_second_u_mainiach_spreads_two_rings_but_not_over_an_ocean():
    game = build_armed_position(round_=30)
    game.state.nuclear.counter, game.state.nuclear.dirty_bombs = 2, 1
    game.begin_turn("romans").apply_order("nuke", "g4", weapon="u_mainiach").end_turn()
    assert get_fallout(game) == {"g4": 33}
    assert (get_fallout(game.advance_round()), game.state.nuclear.counter) == ({"g4": 33, "g3": 34, "g5": 34}, 4)
    assert get_fallout(game.advance_round()) == {"g4": 33, "g3": 34, "g5": 34, "g2": 35, "g6": 35}


def test_a_port_whose_far_end_is_black_earns_nothing():
    game = build_armed_position().begin_turn("romans").apply_order("nuke", "over", weapon="icbm").end_turn()
    assert game.begin_turn("gauls").pool == 4


def test_a_nuked_capital_is_replaced_at_once_and_may_be_resited_and_revamped():
    game = (
        build_armed_position()
        .begin_turn("romans")
        .apply_order("nuke", "gaul", weapon="icbm")
        .end_turn()
        .begin_turn("gauls", pool=3)
    )
    assert len(game.state.secondary) == 1
    game.apply_order("place_capital", "g1").apply_order("revamp", "g1")
    assert (game.get_capital("gauls"), game.state.secondary) == ("g1", set())


def test_a_strike_on_a_secondary_or_occupied_capital_eliminates_the_nation():
    game = build_armed_position()
    game.state.secondary.add(game["gaul"])
    assert (
        game.begin_turn("romans").apply_order("nuke", "gaul", weapon="icbm").get_holder("g1"),
        game.get_nation("gauls").status,
    ) == (
        None,
        "eliminated",
    )
    game = build_armed_position().give_lands("romans", "gaul g1..6")
    assert (
        game.begin_turn("romans").apply_order("nuke", "gaul", weapon="icbm").get_nation("gauls").status == "eliminated"
    )
