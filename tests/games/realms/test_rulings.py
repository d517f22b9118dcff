"""Orders, resolution and endings, beyond the worked cases."""

import pytest

from conquest.core.errors import RequestError
from conquest.games.realms.definitions.options import RealmsOptions
from conquest.games.realms.definitions.pieces import NO_RESOURCES, Resources
from conquest.games.realms.game import GAME
from tests.games.realms.builders import (
    LARGE_TREASURY,
    A,
    B,
    C,
    D,
    ScriptedDice,
    build_initial_state,
    build_spell_orders,
    build_state,
    filter_events,
    get_error_code,
    get_force_locations,
    get_strength,
    give_orders,
    play_phase,
    resolve_phase,
)


@pytest.mark.parametrize(
    ("orders", "code"),
    [
        (["b1 fortify"], "not_your_force"),
        (["a1 invade M2"], "out_of_reach"),
        (["a1 invade F1"], "out_of_reach"),
        (["a1 move M1 F1"], "out_of_reach"),
        (["a1 support a1"], "out_of_reach"),
        (["a1 support b1"], "out_of_reach"),
        (["a1 attack M9"], "no_such_territory"),
        (["a1 fortify", "a1 disband", "a1 move M1", "a1 move V1"], "too_many_orders"),
        (["farm F1"], "not_your_land"),
        (["farm H1", "market H1"], "already_improved"),
        (["cede L1 0"], "no_such_realm"),
        (["cede L1 7"], "no_such_realm"),
        (["cede L1 1", "cede L1 2"], "already_ceded"),
        (["inscribe ward H1", "cast ward L1"], "no_such_scroll"),
        (["inscribe halt H1"], "no_such_force"),
        ([*build_spell_orders("ward H1")] * 3, "too_many_casts"),
        ([{"type": "gift", "to": B}], "empty_gift"),
        ([{"type": "gift", "to": B, "riel": 6}], "unaffordable"),
        (["lend monarch"], "no_partner"),
    ],
)
def test_a_void_order_is_refused_at_once(orders, code):
    assert get_error_code(build_state(a1="F1", b1="H3"), A, *orders) == code


def test_done_collects_and_a_timeout_does_not():
    after = play_phase(build_initial_state(), done=[A])
    assert [realm.treasury.coins for realm in after.realms[:2]] == [130, 90]


def test_an_improvement_pays_from_the_next_phase_and_is_captured_with_the_land():
    state = give_orders(build_initial_state(), A, "farm L1")
    assert (state.realms[A].treasury.beans, play_phase(state).realms[A].harvest.beans) == (20, 30)
    taken = play_phase(build_state(b1="F1"), {A: ["farm L1"], B: ["b1 invade L1"]})
    assert (taken.lands["L1"].improvement, taken.realms[B].harvest.beans) == ("farm", 35)


def test_each_later_summer_brings_a_defining_moment_and_three_years_end_the_game():
    state, moments = build_initial_state(), []
    while not GAME.get_end_reason(state):
        moments.append(state.realms[A].treasury.moments)
        state = play_phase(state)
    assert moments == [1] * 5 + [2] * 5 + [3] * 5
    assert [row.rank for row in GAME.get_standings(state)] == [1] * 4


def test_a_muster_goes_to_the_owner_after_cessions_and_fizzles_on_unowned_land():
    after = play_phase(build_state(a1="L1"), {A: ["cede L1 1", "raise L1", "raise F1", "build L1"]})
    assert get_force_locations(after) == {"a1": "L1", "b4": "L1"}
    assert (after.lands["L1"].owner, after.lands["L1"].strongholds) == (B, 1)


def test_a_new_force_adds_strength_but_never_fortifies():
    assert get_strength(resolve_phase(build_state(b1="F1"), {A: ["raise L1"], B: ["b1 invade L1"]}), "L1") == 1


def test_purchases_and_spells_do_not_cancel_the_default_fortify_and_halt_does_not_double_it():
    orders = {A: [*build_spell_orders("ward L1"), "build L1"], B: [*build_spell_orders("halt a1"), "b1 attack L1"]}
    assert get_strength(resolve_phase(build_state(a1="L1", b1="F1"), orders), "L1") == 3


def test_halt_stops_an_invasion_and_does_nothing_once_its_force_is_gone():
    state = give_orders(build_state(a1="F1"), B, "inscribe halt a1", "inscribe halt a1")
    assert get_force_locations(play_phase(state, {A: ["a1 invade M1"], B: ["cast halt a1"]})) == {"a1": "F1"}
    later = resolve_phase(play_phase(state, {A: ["a1 disband"]}), {B: ["cast halt a1"]})
    assert [event.fizzled for event in filter_events(later, "cast")] == [True]


def test_an_identical_order_counts_and_is_paid_for_once():
    state = give_orders(build_state(a1="H1"), A, *["a1 move F1 V1"] * 5)
    assert (len(state.realms[A].orders), state.realms[A].treasury.riel) == (1, LARGE_TREASURY.riel - 1)


def test_a_void_order_leaves_its_force_idle_and_no_second_order_takes_over():
    step = resolve_phase(build_state({"M1": B}, allies=[(A, B)], a1="F1"), {A: ["a1 attack M1", "a1 invade V1"]})
    assert (get_force_locations(step.state), filter_events(step, "void")[0].why) == ({"a1": "F1"}, "allied_land")


def test_gateways_join_the_gates_until_the_phase_after_one_is_pillaged():
    after = play_phase(build_state(a1="G1", b1="G1"), {A: ["a1 move G3"], B: ["b1 attack G1"]})
    assert get_force_locations(after)["a1"] == "G3"
    assert get_error_code(after, B, "b1 move G4") == get_error_code(after, A, "a1 move G1") == "out_of_reach"


def test_pillagers_split_the_loot_rounded_down_and_ruined_land_can_be_improved():
    after = play_phase(
        build_state({"V1": A}, a1="V1", b1="V1", b2="V1"), {A: ["a1 attack V1"], B: ["b1 attack V1", "b2 attack V1"]}
    )
    assert [realm.treasury - LARGE_TREASURY for realm in after.realms[:2]] == [Resources(coins=12, beans=2)] * 2
    assert give_orders(after, A, "farm V1").lands["V1"].output == Resources(beans=10)


def test_invading_your_own_land_is_a_move_unless_its_strength_is_gone():
    state = build_state(a1="F1", a2="H1", b1="L1", b2="H2")
    assert get_force_locations(play_phase(state, {A: ["a1 invade L1"], B: ["b2 fortify"]})) == get_force_locations(
        state
    ) | {"a1": "L1"}
    assert "b1" not in play_phase(state, {A: ["a1 invade L1", "a2 attack L1"], B: ["b2 fortify"]}).forces


def test_forces_pass_each_other():
    state = build_state({"F1": A, "M1": B}, a1="F1", b1="M1")
    after = play_phase(
        state,
        {A: [*build_spell_orders("sunder M1"), "a1 invade M1"], B: [*build_spell_orders("sunder F1"), "b1 invade F1"]},
    )
    assert (get_force_locations(after), after.lands["F1"].owner, after.lands["M1"].owner) == (
        {"a1": "M1", "b1": "F1"},
        B,
        A,
    )


def test_a_stranger_may_support_but_only_from_beside_the_target():
    orders = {A: ["a1 invade M1"], B: ["b1 invade M1"], C: ["c1 support a1"]}
    assert play_phase(build_state(a1="F1", b1="F2", c1="G1"), orders).lands["M1"].owner == A
    assert play_phase(build_state(a1="F1", b1="F2", c1="H1"), orders).lands["M1"].owner is None
    assert play_phase(build_state({"M1": D}, allies=[(C, D)], a1="F1", b1="F2", c1="G1"), orders).lands["M1"].owner == D


def test_allies_who_tie_both_enter_and_nobody_claims():
    after = play_phase(build_state(allies=[(A, B)], a1="F1", b1="F2"), {A: ["a1 invade M1"], B: ["b1 invade M1"]})
    assert (get_force_locations(after), after.lands["M1"].owner) == ({"a1": "M1", "b1": "M1"}, None)


def test_the_treasure_doubles_the_lowest_numbered_invader_once():
    state = build_state(a2="V1", a10="V2", b1="V3", b2="V4")
    state = play_phase(state, {A: ["a10 invade Crown", "a2 invade Crown"]})
    assert [force.invasion_strength for force in state.forces.values()] == [2, 1, 1, 1]
    assert play_phase(state, {A: ["a2 invade V1"], B: ["b2 invade V1"]}).lands["V1"].owner == A
    retaken = play_phase(
        state,
        {
            A: ["a2 move V1", "a10 move V1"],
            B: [*build_spell_orders("sunder Crown"), "b1 attack Crown", "b2 invade Crown"],
        },
    )
    assert (retaken.lands["Crown"].owner, retaken.forces["b2"].invasion_strength) == (B, 1)


def test_a_resigning_realm_vanishes_before_the_first_step():
    state = give_orders(build_state(a1="F1", b1="F2"), B, "b1 invade M1", "farm L2")
    after = play_phase(GAME.resign_seat(give_orders(state, A, "a1 invade M1", "cede L1 1"), B).state)
    assert (get_force_locations(after), after.lands["M1"].owner, after.lands["L1"].owner) == ({"a1": "M1"}, A, A)
    assert (after.list_territories(B), after.lands["H2"].strongholds, after.lands["L2"].improvement) == ([], 1, "farm")


def test_a_resigning_realm_is_off_the_final_map_though_no_phase_closed():
    state = GAME.resign_seat(build_initial_state(2), A).state
    final = GAME.get_revealed_view(state)
    assert ({land.owner for land in final.lands.values()}, list(final.forces)) == ({None, B}, ["b1", "b2", "b3"])
    assert GAME.get_view(state, B).lands["H1"].owner == A


def test_the_last_realm_at_the_table_wins_without_being_asked():
    state = GAME.resign_seat(build_initial_state(2), A).state
    assert GAME.get_awaited_seats(state) == []
    assert (GAME.get_end_reason(play_phase(state)), GAME.get_standings(play_phase(state))[0].seat) == ("conquest", B)


def test_a_realm_with_no_land_and_no_force_is_out():
    after = play_phase(build_state({"H2": None, "R2": None}, a1="M1"), {A: ["a1 invade L2"]})
    assert (GAME.get_awaited_seats(after), GAME.get_standings(after)[-1].alive) == ([A, C, D], False)


@pytest.mark.parametrize(("held", "ending"), [(19, None), (20, "conquest")])
def test_two_thirds_of_the_land_wins(held, ending):
    unowned = [name for name, land in build_state().lands.items() if land.owner is None]
    assert GAME.get_end_reason(play_phase(build_state(dict.fromkeys(unowned[: held - 3], A)))) == ending


def test_ties_go_to_strongholds_then_forces_then_coins_which_stay_secret_until_the_end():
    state = build_state(strongholds=["L4"], c1="H3")
    state.update_realm(A, treasury=NO_RESOURCES)
    state.last_phase = 1
    assert [(row.seat, row.rank) for row in GAME.get_standings(state)] == [(D, 1), (C, 2), (A, 3), (B, 3)]
    assert [(row.seat, row.rank) for row in GAME.get_standings(play_phase(state))] == [(D, 1), (C, 2), (B, 3), (A, 4)]


def test_a_stronger_class_settles_duplicates_without_dice():
    step = resolve_phase(
        build_state(a1="F1"), {A: ["a1 disband", "a1 attack M1", "a1 move M1"]}, dice=ScriptedDice(None)
    )
    assert step.state.forces == {}


@pytest.mark.parametrize(("two_seats", "seats"), [(False, 1), (False, 9), (True, 2), (True, 5), (True, 18)])
def test_a_table_that_makes_no_whole_number_of_realms_is_refused(two_seats, seats):
    with pytest.raises(RequestError, match=f"not {seats}"):
        GAME.validate_table(RealmsOptions(two_seats=two_seats), seats)
