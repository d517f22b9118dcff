"""Realms choices, forecasts and order previews."""

from conquest.games.realms.game import GAME
from tests.games.realms.builders import (
    A,
    B,
    build_initial_state,
    build_spell_orders,
    build_state,
    get_choices,
    give_orders,
)


def test_the_forecast_says_what_an_invasion_still_needs():
    state = build_state({"M1": B}, a1="F1", a2="R1", b1="M1")
    assert (
        get_choices(state, A)
        .forecasts["M1"]
        .advice.startswith("To take it you still need 1 more Attack or Sunder and a Force to Invade.")
    )
    ready = get_choices(state, A, "a1 invade M1", "a2 attack M1").forecasts["M1"]
    assert (ready.strength, ready.sum, ready.if_fortified) == (0, "1 Force − 1 Attack", 1)
    assert ready.advice == "Your invasion gets in. If its garrison Fortifies, you need 1 more Attack or Sunder."


def test_the_forecast_counts_the_default_fortify_until_an_order_cancels_it():
    state = build_state(a1="L1", a2="R1")
    assert (get_choices(state, A).forecasts["L1"].strength, get_choices(state, A).warnings) == (2, [])
    ordered = get_choices(state, A, "a2 move H1")
    assert ordered.forecasts["L1"].strength == 1
    assert ordered.warnings[0].startswith("Force A1 will stand idle.")


def test_an_order_that_will_not_work_is_flagged_with_its_reason():
    state = build_state({"M1": B}, ["M1"], a1="F1", a2="R1")
    seen = get_choices(state, A, "a1 invade M1", "a2 move H1", "a2 fortify").outlooks
    assert [(preview.doubtful, preview.text) for preview in seen] == [
        (True, "Fails as things stand: Adder Fen needs 1 more Attack or Sunder."),
        (True, "Will not count: this Force’s Fortify comes first."),
        (False, "Amber Tor will have Strength 2."),
    ]
    assert not get_choices(state, A, "a1 invade M1", *build_spell_orders("sunder M1")).outlooks[0].doubtful


def test_a_long_move_is_offered_round_defended_land_and_only_with_riel():
    routes = {route.path[-1]: route for route in get_choices(build_state(a1="R1", b1="F1"), A).forces["a1"].routes}
    assert (routes["V1"].path, routes["V1"].riel) == (("M1", "V1"), 1)
    assert {route.riel for route in get_choices(build_initial_state(), A).forces["a1"].routes} == {0}


def test_prices_count_the_harvest_and_the_draft():
    wares = {ware.name: ware for ware in get_choices(build_initial_state(), A, "farm H1").wares}
    assert wares["raise"].barred == "That costs 180 Coins, and you are 80 Coins short."
    assert (wares["build"].barred, wares["farm"].targets) == (None, ["L1", "R1"])


def test_the_forecast_allows_for_a_realm_that_has_resigned():
    state = give_orders(build_state({"M1": B}, vassals=[(B, A)], a1="F1", b1="M1"), A, "b1 attack M1", "cede L1 1")
    seen = get_choices(GAME.resign_seat(state, B).state, A, "a1 invade M1")
    assert (seen.forecasts["M1"].strength, seen.forecasts["M1"].advice) == (0, "Your invasion gets in.")
    assert ([preview.doubtful for preview in seen.outlooks], list(seen.forces)) == ([True, True, False], ["a1"])
