"""The alien invasion."""

import pytest

from conquest.games.nations.definitions.state_models import Station
from conquest.games.nations.rules import income, invasion, scoring
from conquest.games.nations.rules.computer.turn import play_turn
from tests.games.nations.builders import build_position


def build_invasion_position(round_=30, earnings=None):
    links = "rome - r1..9 - gaul - g, r9 - sand, m1 - m2"
    options = {"printed_invasion": earnings is None, "forced_schedule": True}
    game = build_position(
        links, Moon="m1 m2", Africa="sand", round=round_, options=options, romans="rome r1..9", gauls="gaul g"
    )
    game.open_moon("rome").get_nation("romans").earnings = earnings or 0
    game.state.holders |= dict.fromkeys(game.get_ids("m1 m2 far_Moon"), 0) if round_ < 30 else {}
    invasion.start_wave_if_due(game.state)
    return game


@pytest.mark.parametrize(
    ("earnings", "strength", "funds", "nukes"), [(None, 200, 320, 25), (160, 40, 64, 5), (0, 30, 48, 4)]
)
def test_a_wave_comes_in_proportion_to_the_earth(earnings, strength, funds, nukes):
    game = build_invasion_position(earnings=earnings).begin_turn("aliens")
    assert ([ship.hit_points for ship in game.state.ships], game.pool) == ([strength] * 3, funds)
    assert game.state.invasion.free_nukes == nukes


def test_a_full_moon_brings_them_and_the_second_wave_and_the_truce_follow():
    game = build_invasion_position(28)
    assert (invasion.get_second_wave_round(game.state.invasion), invasion.get_last_round(game.state)) == (43, 52)
    game.state.round, game.state.ships = 43, []
    invasion.start_wave_if_due(game.state)
    assert income.compute_income(game.state, game["aliens"]) == 250
    game.state.round = 51
    assert (game.advance_round().state.outcome, game.advance_round().state.outcome) == (None, "truce")


@pytest.mark.parametrize(("is_forced", "version", "expected_round"), [(False, 3, 50), (True, 3, 30), (False, 2, 30)])
def test_they_stay_away_from_an_empty_moon_until_the_schedules_latest_round(is_forced, version, expected_round):
    options = {"forced_schedule": is_forced}
    game = build_position("rome - gaul, m", Moon="m", options=options, version=version, romans="rome", gauls="gaul")
    for round_number, expected_phase in ((expected_round - 1, 2), (expected_round, 3)):
        game.open_moon().state.round = round_number
        invasion.start_wave_if_due(game.state)
        assert game.state.phase == expected_phase
    assert invasion.get_last_round(game.state) == game.state.max_round == expected_round + 24


@pytest.mark.parametrize(("is_forced", "expected_phase"), [(False, 2), (True, 3)])
def test_a_single_free_nation_starts_the_invasion_only_on_the_forced_schedule(is_forced, expected_phase):
    game = build_position("rome, m", Moon="m", options={"forced_schedule": is_forced}, romans="rome").open_moon()
    invasion.start_wave_if_due(game.state)
    assert game.state.phase == expected_phase


@pytest.mark.parametrize(
    ("scenario", "round_number", "expected_phase"), [("world", 9, 3), ("late-world", 20, 2), ("late-world", 21, 3)]
)
def test_a_full_moon_starts_the_invasion_once_the_seats_have_nations(scenario, round_number, expected_phase):
    game = build_position(
        "rome - gaul, m", Moon="m", round=round_number, options={"scenario": scenario}, romans="rome", gauls="gaul"
    )
    invasion.start_wave_if_due(game.open_moon().give_lands("romans", "m far_Moon").state)
    assert game.state.phase == expected_phase


def test_aliens_land_for_ten_never_on_a_capital_and_save_rounding_up():
    game = build_invasion_position().set_forts(r5=2).begin_turn("aliens", pool=20)
    assert [game.get_price("take", name) for name in ("r2", "r5", "rome", "m1")] == [10, 14, "out_of_reach", 10]
    game.take_lands("r1")
    assert [game.get_price("take", name) for name in ("r2", "rome")] == [3, 8]
    assert game.take_lands("r2").end_turn().get_nation("aliens").savings == 4


def test_aliens_who_take_a_secondary_get_its_land_but_only_occupy_the_nation():
    game = build_invasion_position()
    game.state.secondary.add(game["gaul"])
    game.begin_turn("aliens").take_lands("r9 gaul")
    assert (game.get_nation("gauls").status, game.get_holder("g")) == ("occupied", "aliens")


def test_the_price_of_alien_land():
    game = build_invasion_position().give_lands("aliens", "r1 r3 r5 sand gaul").set_forts(r5=2).begin_turn("romans")
    assert [game.get_price("take", name) for name in ("r1", "r3", "sand", "r5", "gaul")] == [5, 10, 15, 40, 16]
    assert game.get_price("wear_down", "r5") == 15


def test_ship_silos_cost_ten_on_a_waves_first_turn_and_alien_strikes_add_one_to_the_counter():
    game = build_invasion_position().begin_turn("aliens")
    assert [game.get_price("nuke", "r1", weapon=weapon) for weapon in ("ship", "free", "u_mainiach")] == [
        10,
        0,
        "no_silo",
    ]
    game.apply_order("nuke", "r1", weapon="ship").apply_order(
        "nuke", "r2", weapon="free"
    ).end_turn().advance_round().begin_turn("aliens")
    assert (game.state.nuclear.counter, game.get_price("nuke", "r3", weapon="ship")) == (2, 0)


def test_a_ship_falls_to_seven_icbms():
    game = build_invasion_position()
    game.state.silos, game.get_nation("romans").savings = game.get_ids("r1..7"), 999
    game.begin_turn("romans")
    for _ in range(7):
        assert len(game.state.ships) == 3
        game.apply_order("bombard", craft=1)
    assert (len(game.state.ships), scoring.compute_scores(game.state)[0].from_ships) == (2, 40)


def test_or_to_eight_hundred_points_from_a_nation_with_a_spaceport():
    game = build_invasion_position()
    assert game.begin_turn("romans").get_price("damage", craft=1, hit_points=200) == 800
    assert game.end_turn().begin_turn("gauls").get_price("damage", craft=1, hit_points=1) == "no_spaceport"


def test_commandeering_and_recapture():
    game = build_invasion_position().begin_turn("romans", pool=165)
    game.state.ships[0].hit_points = 110
    assert game.get_price("commandeer", craft=1) == "no_station"
    game.state.stations.append(Station(9, 0))
    before = income.compute_income(game.state, 0)
    game.apply_order("commandeer", craft=1)
    assert (game.pool, income.compute_income(game.state, 0) - before) == (0, 14)
    assert [game.get_price("nuke", "m1", weapon="ship"), game.get_price("repair", craft=1, hit_points=1)] == [10, 10]
    game.end_turn().begin_turn("aliens", pool=132).apply_order("commandeer", craft=1)
    assert (game.pool, game.get_price("repair", craft=1, hit_points=1)) == (0, 4)
    assert game.end_turn().begin_turn("romans").get_price("silo", "r1") == 25


def test_each_whole_continent_allows_one_new_ship():
    game = build_invasion_position().begin_turn("aliens")
    assert game.get_price("new_ship") == "no_continent"
    game.give_lands("aliens", "sand far_Africa").apply_order("new_ship")
    assert (len(game.state.ships), game.get_price("new_ship")) == (4, "no_continent")


def test_aliens_nuke_the_largest_nation_once_a_ship_and_empty_their_hold_after_losing_one():
    game = build_invasion_position(earnings=160).begin_turn("aliens")
    play_turn(game.state)
    assert [
        (event.other, event.place in game.get_ids("rome")) for event in game.state.log if event.kind == "nuked"
    ] == [(0, False)] * 3
    game = (
        build_invasion_position(earnings=160)
        .begin_turn("romans", pool=160)
        .apply_order("damage", craft=1, hit_points=40)
        .end_turn()
        .begin_turn("aliens")
    )
    play_turn(game.state)
    assert (sum(event.kind == "nuked" for event in game.state.log), game.state.invasion.free_nukes) == (2 + 5, 0)


def test_victory_needs_the_second_wave_grounded_and_halted():
    game = build_invasion_position()
    game.state.ships = []
    assert scoring.get_outcome(game.state) is None
    game.state.invasion.waves = 2
    assert scoring.get_outcome(game.state) == "victory"
    assert scoring.get_outcome(game.give_lands("aliens", "sand").state) is None


def test_more_than_half_the_earth_is_defeat():
    assert scoring.get_outcome(build_invasion_position().give_lands("aliens", "r1..7").state) is None
    assert scoring.get_outcome(build_invasion_position().give_lands("aliens", "r1..8").state) == "defeat"


def test_the_aliens_spend_the_second_waves_points_on_a_ship_once_they_have_a_continent():
    game = build_invasion_position(earnings=360).give_lands("aliens", "sand far_Africa")
    game.state.round = 45
    invasion.start_wave_if_due(game.state)
    play_turn(game.begin_turn("aliens").state)
    assert [ship.hit_points for ship in game.state.ships] == [90] * 3 + [60] * 6
