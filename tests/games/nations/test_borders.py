"""Borders, splits, merges and ports."""

import pytest

from conquest.games.nations.rules import income
from tests.games.nations.builders import build_position


def test_a_border_grows_once_a_turn_into_land_held_since_the_last():
    game = build_position("new - rome - a - b", romans="rome a b").begin_turn("romans", pool=9).take_lands("new")
    assert [game.get_price("extend", name) for name in ("a", "b", "new")] == [1, "not_linked", "newly_held"]
    assert game.apply_order("extend", "a").get_price("extend", "b") == "once_a_turn"
    assert game.end_turn().begin_turn("romans").get_price("extend", "new") == 1


def test_extending_costs_two_over_a_strait_or_abroad_and_never_crosses_an_ocean():
    game = build_position("isle = rome * over, bank ~ rome - sand", Africa="sand", romans="rome isle over sand bank")
    game.begin_turn("romans")
    assert [game.get_price("extend", name) for name in ("bank", "isle", "sand", "over")] == [1, 2, 2, "not_linked"]


def test_a_broken_border_cannot_grow():
    game = (
        build_position("a - rome - b - gaul", romans="rome a", gauls="gaul b")
        .set_border("romans", "b")
        .begin_turn("romans")
    )
    assert game.get_price("extend", "a") == "border_broken"


def test_only_an_occupied_nations_border_is_pushed_back_and_never_from_its_capital():
    game = build_position("gaul - rome - a - gaul", romans="rome a", gauls="gaul").set_border("gauls", "a")
    assert game.begin_turn("romans").get_price("extend", "a") == "foreign_border"
    game.end_turn().give_lands("romans", "gaul").get_nation("romans").savings = 9
    assert game.begin_turn("romans").get_price("extend", "gaul") == "foreign_capital"
    assert game.apply_order("extend", "a").state.get_border(game["gauls"]) == {game["gaul"]}


def test_retracting_never_breaks_a_border_or_leaves_out_the_capital():
    game = build_position("rome - a - b", romans="rome a b").set_border("romans", "a b").begin_turn("romans")
    assert [game.get_price("retract", name) for name in ("rome", "a", "b")] == ["own_capital", "breaks_border", 2]


def test_splitting_two_harbours_apart_earns_two_more_and_uses_the_turns_extension():
    game = build_position("r1..8 ~ x, r8'' ~ y", romans="r1..8").set_border("romans", "r1..8")
    before = income.compute_income(game.state, 0)
    game.begin_turn("romans", pool=1).apply_order("split", "r8", cells=[game["r8''"]])
    assert (before, income.compute_income(game.state, 0), game.pool) == (7, 9, 0)
    assert (game.get_price("extend", "r1"), game.get_holder("r8''")) == ("once_a_turn", "romans")


def test_a_split_leaves_two_connected_halves_and_room_for_the_forts():
    game = build_position("rome", romans="rome").set_forts(rome=2).begin_turn("romans")
    splits = ("rome'", "rome", "rome' rome''", "rome''")
    assert [game.get_price("split", "rome", cells=game.get_ids(cells)) for cells in splits] == [
        "not_connected",
        "not_its_cells",
        "no_room",
        1,
    ]


def test_merging_adds_up_forts():
    game = (
        build_position("rome - a - b", cells={"a": 2, "b": 2}, romans="rome a b")
        .set_border("romans", "a")
        .set_forts(a=2, b=1)
    )
    game.begin_turn("romans").apply_order("merge", "a", other="b")
    assert (game.count_forts("a"), game.get_land_names("romans")) == (3, {"rome", "a"})


def test_a_merge_is_refused_past_six_cells_four_forts_or_one_silo():
    game = build_position("big - rome - a, rome - b", cells={"big": 4}, romans="rome big a b").set_forts(rome=2, a=3)
    game.state.silos = game.get_ids("rome b")
    game.begin_turn("romans", dice=5)
    assert [game.get_price("merge", "rome", other=name) for name in ("big", "a", "b")] == [
        "too_large",
        "no_room",
        "no_room",
    ]


@pytest.mark.parametrize(
    ("crossing", "price", "link"), [("river", 5, "river"), ("lake", 10, "strait"), ("sea", 20, "strait")]
)
def test_a_port_needs_a_listed_crossing_and_makes_a_link(crossing, price, link):
    game = build_position("rome - a - b - c", crossings=[("rome", "c", crossing)], romans="rome a b c").begin_turn(
        "romans", pool=20
    )
    assert game.get_price("port", "rome", other="b") == "no_crossing"
    game.apply_order("port", "rome", other="c")
    assert (game.pool, game.state.map[game["rome"]].links[game["c"]]) == (20 - price, link)
    assert game.get_price("port", "rome", other="c") == "already_linked"


def test_an_ocean_port_waits_for_phase_two_and_reaches_the_nearest_port_of_its_sea():
    game = build_position("rome - inland, near = far", shores="rome near far", romans="rome inland").begin_turn(
        "romans", pool=40
    )
    assert game.get_price("ocean_port", "rome") == "too_early"
    assert game.open_moon().get_price("ocean_port", "inland") == "no_sea_route"
    assert game.apply_order("ocean_port", "rome").state.map[game["rome"]].water_neighbors == {game["near"]}
