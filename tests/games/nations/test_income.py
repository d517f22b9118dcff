"""Income, savings and sections."""

import pytest

from conquest.engine.dice import SeededDice
from conquest.games.nations.definitions import income_brackets
from conquest.games.nations.definitions.costs import ceil_divide
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.rules import income, ownership
from conquest.games.nations.rules.setup import create_initial_state
from tests.games.nations.builders import build_position


def build_empire(size, **overrides):
    return build_position(f"r1..{size}", romans=f"r1..{size}", **overrides)


@pytest.mark.parametrize(
    ("size", "base"),
    [(1, 1), (30, 15), (31, 11), (60, 20), (61, 11), (100, 17), (101, 5), (201, 0), (251, -5), (401, -80)],
)
def test_base_points_on_earth(size, base):
    assert income.compute_income(build_empire(size).state, 0) == base


@pytest.mark.parametrize(("size", "base"), [(31, 7), (60, 12), (61, 0), (101, -10), (420, -320)])
def test_base_points_in_the_space_age(size, base):
    assert income.compute_income(build_empire(size).open_moon().state, 0) == base


@pytest.mark.parametrize(("size", "base"), [(30, 10), (31, 8), (100, 20), (301, -10)])
def test_base_points_of_aliens(size, base):
    game = build_position(f"rome, a1..{size}", romans="rome").give_lands("aliens", f"a1..{size}")
    assert income.compute_income(game.state, game["aliens"]) == base


@pytest.mark.parametrize(("size", "forts", "pool"), [(101, 10, 15), (60, 8, 28)])
def test_bonuses_are_never_divided(size, forts, pool):
    assert build_empire(size).set_forts(r1=forts).begin_turn("romans").pool == pool


def test_a_shore_counts_once_and_each_port_and_foothold_counts():
    game = build_position("a - b ~ c = d", shores="a b", Africa="d", romans="a b c d").begin_turn("romans")
    assert [(entry.label, entry.amount) for entry in game.state.turn.purses[0].entries] == [
        ("4 territories ÷ 2", 2),
        ("A shore", 1),
        ("3 ports", 3),
        ("1 foreign foothold", 1),
        ("White die 1, black die 1", 0),
    ]


def test_savings_level_off_below_twice_the_income():
    game, pools = build_empire(12), []
    for _ in range(5):
        pools.append(game.begin_turn("romans").pool)
        game.end_turn()
    assert pools == [6, 9, 10, 11, 11]


@pytest.mark.parametrize(("unspent", "saved"), [(1, 0), (2, 1)])
def test_half_is_saved_rounding_down(unspent, saved):
    assert build_empire(2).begin_turn("romans", pool=unspent).end_turn().get_nation("romans").savings == saved


@pytest.mark.parametrize(("main", "apart", "pools"), [(26, 6, [9, 2]), (95, 25, [5, 3])])
def test_sections_share_the_divisor_of_the_whole(main, apart, pools):
    game = build_position(f"r1..{main} - gap - s1..{apart}", romans=f"r1..{main} s1..{apart}")
    assert game.begin_turn("romans").pools == pools


@pytest.mark.parametrize(("size", "apart", "gain"), [(61, 11, 1), (20, 2, 1), (20, 1, 0), (120, 25, 0)])
def test_reuniting_gains_stored_potential(size, apart, gain):
    game = build_position(f"r1..{size - apart} - gap - s1..{apart}", romans=f"r1..{size - apart} s1..{apart}")
    assert game.begin_turn("romans", pool=1).take_lands("gap").pools == [gain]


def test_reuniting_gains_a_new_foothold_and_the_land_can_be_built_in_but_not_attacked_from():
    game = (
        build_position("rome - gap - s - beyond", Africa="s", romans="rome s")
        .begin_turn("romans", pool=9)
        .take_lands("gap")
    )
    assert (game.pool, game.get_price("fort", "s"), game.get_price("take", "beyond")) == (9, 8, "out_of_reach")


def test_the_main_section_stops_once_a_cut_off_one_spends():
    game = build_position("x - rome, s1..4 - y", romans="rome s1..4").begin_turn("romans").take_lands("y")
    assert (game.pools, game.get_price("take", "x"), game.get_price("fort", "rome")) == (
        [1, 1],
        "out_of_reach",
        "main_closed",
    )


def test_a_cut_off_section_has_no_ports_no_debts_and_no_savings():
    game = build_position("r1..12, s ~ t", romans="r1..12 s t")
    assert game.begin_turn("romans", dice=-2).pools == [4, 0]
    assert game.end_turn().begin_turn("romans", dice=5, pool=0).end_turn().get_nation("romans").savings == 0


@pytest.mark.parametrize(
    ("continent", "foreign", "native"),
    [
        ("North America", 96, 55),
        ("South America", 16, 5),
        ("Oceania", 16, 5),
        ("Africa", 64, 35),
        ("Asia", 64, 35),
        ("Europe", 152, 90),
        ("Middle East", 56, 30),
        ("Antarctica", 8, 5),
    ],
)
def test_whole_continents(continent, foreign, native):
    state = create_initial_state(NationsOptions(scenario="world"), 1, SeededDice(b""))
    assert get_continent_bonuses(state, continent) == (foreign, native)


def test_eliminations_lower_a_continents_bonus():
    state = create_initial_state(NationsOptions(scenario="world"), 1, SeededDice(b""))
    for nation in [nation for nation in range(state.aliens) if state.get_origin(nation) == "Europe"][-2:]:
        ownership.eliminate_nation(state, nation, recipient=None)
    assert get_continent_bonuses(state, "Europe") == (136, 80)


def get_continent_bonuses(state, continent):
    def get_bonus(native):
        nation = next(other for other in range(state.aliens) if (state.get_origin(other) == continent) == native)
        entries = income.list_main_income(state, nation, state.map.continents[continent])
        return next(entry.amount for entry in entries if entry.label == f"All of {continent}")

    return get_bonus(False), get_bonus(True)


@pytest.mark.parametrize(("size", "expected_bonus"), [(3, 0), (4, 1), (10, 3)])
def test_a_whole_border_pays_three_tenths(size, expected_bonus):
    assert (
        build_empire(size).set_border("romans", f"r1..{size}").begin_turn("romans").pool
        == ceil_divide(size, 2) + expected_bonus
    )


def test_a_broken_border_pays_nothing():
    game = build_position("r1..10 - gaul", romans="r1..9", gauls="gaul r10").set_border("romans", "r1..10")
    assert game.begin_turn("romans").pool == 5


def test_each_border_of_another_nation_pays_its_own_tenth():
    game = build_position("r1..39 - g - h", romans="r1..37", gauls="r38 g", huns="r39 h").give_lands(
        "romans", "r38 r39"
    )
    assert game.begin_turn("romans").pool == 13 + 3 + 3


@pytest.mark.parametrize(("turn", "ours", "printed"), [(1, 0, 0), (5, 0, 4), (6, 1, 5), (11, 2, 10), (30, 5, 29)])
def test_the_anti_bonus(turn, ours, printed):
    for options, anti_bonus in (({}, ours), ({"printed_anti_bonus": True}, printed)):
        game = build_empire(60, options=options)
        game.get_nation("romans").turns_free, game.get_nation("romans").savings = turn - 1, 20
        assert game.begin_turn("romans").pool == 40 - anti_bonus


def test_every_table_of_brackets_has_no_upper_limit():
    for table in (income_brackets.EARTH, income_brackets.SPACE_AGE, income_brackets.ALIEN):
        assert income_brackets.find_bracket(table, 10_000) == table[-1]
