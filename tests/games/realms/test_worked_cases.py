"""The examples in the Realms rulebook."""

from conquest.games.realms.definitions.pieces import NO_RESOURCES, Resources
from conquest.games.realms.game import GAME
from tests.games.realms.builders import (
    LARGE_TREASURY,
    A,
    B,
    ScriptedDice,
    build_initial_state,
    build_spell_orders,
    build_state,
    filter_events,
    get_choices,
    get_error_code,
    get_force_locations,
    get_strength,
    give_orders,
    play_phase,
    resolve_phase,
)

ATTACKERS = {"a1": "F1", "a2": "R1", "a3": "R1"}
OWNERS = {"M1": B}
ELSEWHERE = ["b2 fortify"]


def get_total_price(state, *orders):
    return LARGE_TREASURY - give_orders(state, A, *orders).realms[A].treasury


def test_a_force_or_a_stronghold_is_one_strength_and_bare_land_none():
    seen = get_choices(build_state(a1="L1"), B).forecasts
    assert [seen[territory].strength for territory in ("L1", "H1", "R1")] == [1, 1, 0]


def test_one_force_takes_empty_land():
    after = play_phase(build_state(OWNERS, **ATTACKERS), {A: ["a1 invade M1"]})
    assert (after.lands["M1"].owner, get_force_locations(after)["a1"]) == (A, "M1")


def test_a_garrison_needs_an_attack_as_well_and_is_destroyed():
    state = build_state(OWNERS, b1="M1", b2="H2", **ATTACKERS)
    assert play_phase(state, {A: ["a1 invade M1"], B: ELSEWHERE}).lands["M1"].owner == B
    after = play_phase(state, {A: ["a1 invade M1", "a2 attack M1"], B: ELSEWHERE})
    assert after.lands["M1"].owner == A
    assert get_force_locations(after) == {"a1": "M1", "a2": "R1", "a3": "R1", "b2": "H2"}


def test_a_lone_stronghold_needs_two_forces_and_is_captured():
    state = build_state(OWNERS, ["M1"], **ATTACKERS)
    assert play_phase(state, {A: ["a1 invade M1"]}).lands["M1"].owner == B
    taken = play_phase(state, {A: ["a1 invade M1", "a2 attack M1"]}).lands["M1"]
    assert (taken.owner, taken.strongholds) == (A, 1)


def test_a_silent_realm_fortifies_and_needs_two_attacks():
    state = build_state(OWNERS, b1="M1", **ATTACKERS)
    step = resolve_phase(state, {A: ["a1 invade M1", "a2 attack M1"]})
    assert (get_strength(step, "M1"), step.state.lands["M1"].owner) == (1, B)
    assert play_phase(state, {A: ["a1 invade M1", "a2 attack M1", "a3 attack M1"]}).lands["M1"].owner == A


def test_sunder_lets_one_force_take_a_stronghold():
    step = resolve_phase(
        build_state(OWNERS, ["M1"], **ATTACKERS), {A: [*build_spell_orders("sunder M1"), "a1 invade M1"]}
    )
    assert (get_strength(step, "M1"), step.state.lands["M1"].owner) == (0, A)


def test_a_tie_stops_both_and_support_breaks_it():
    state = build_state(b1="F2", **ATTACKERS)
    assert get_force_locations(play_phase(state, {A: ["a1 invade M1"], B: ["b1 move M1"]})) == get_force_locations(
        state
    )
    after = play_phase(state, {A: ["a1 invade M1", "a2 support a1"], B: ["b1 invade M1"]})
    assert (after.lands["M1"].owner, get_force_locations(after)) == (A, get_force_locations(state) | {"a1": "M1"})


def test_mutual_support_does_nothing_and_does_not_fortify():
    state = build_state(b1="M1", **ATTACKERS)
    step = resolve_phase(state, {A: ["a1 support a2", "a2 support a1"], B: ["b1 attack F1"]})
    assert get_force_locations(step.state) == get_force_locations(state)
    assert (get_strength(step, "F1"), [event.why for event in filter_events(step, "void")]) == (0, ["no_invasion"] * 2)


def test_the_owners_move_ties_with_an_invasion():
    state = build_state(OWNERS, b1="F2", **ATTACKERS)
    after = play_phase(state, {A: ["a1 invade M1"], B: ["b1 move M1"]})
    assert (after.lands["M1"].owner, get_force_locations(after)) == (B, get_force_locations(state))


def test_a_force_that_gets_out_survives():
    after = play_phase(
        build_state(OWNERS, b1="M1", **ATTACKERS), {A: ["a1 invade M1", "a2 attack M1"], B: ["b1 move L2"]}
    )
    assert (after.lands["M1"].owner, get_force_locations(after)["b1"]) == (A, "L2")


def test_a_move_claims_nothing_but_lends_its_strength():
    after = play_phase(build_state(OWNERS, **ATTACKERS), {A: ["a1 move M1"]})
    assert (after.lands["M1"].owner, after.realms[B].harvest) == (B, Resources(coins=50, beans=30))
    assert get_strength(resolve_phase(after, {A: ["a2 move M1"]}), "M1") == 1


def test_each_force_costs_more_than_the_last_and_waits_for_its_orders():
    hosts = [dict(list(ATTACKERS.items())[:count]) for count in range(4)]
    assert [get_total_price(build_state(**host), "raise H1").coins for host in hosts] == [45, 90, 135, 180]
    assert get_total_price(build_state(**ATTACKERS), "raise H1", "raise H1").coins == 405
    assert get_error_code(build_state(**ATTACKERS), A, "raise H1", "a4 fortify") == "no_such_force"


def test_the_first_collection_pays_for_one_stronghold():
    assert give_orders(build_initial_state(), A, "collect").realms[A].treasury == Resources(
        coins=130, beans=20, moments=1
    )
    built = give_orders(build_initial_state(), A, "build L1")
    assert built.realms[A].treasury == Resources(coins=40, beans=20)
    assert get_error_code(built, A, "build R1") == "unaffordable"


def test_ceding_costs_thirty_and_twice_the_output():
    assert get_total_price(build_state(), "cede L1 1").coins == 60
    assert get_total_price(build_state(), "farm L1", "cede L1 1").coins == 30 + 80
    assert get_total_price(build_state(), "cede H1 1").coins == 90


def test_disbanding_pays_in_the_next_collection_or_never():
    autumn = play_phase(build_state(**ATTACKERS), {A: ["a1 disband"]})
    assert "a1" not in autumn.forces
    assert give_orders(autumn, A, "collect").realms[A].treasury - LARGE_TREASURY == Resources(coins=40, beans=30)
    assert give_orders(play_phase(autumn), A, "collect").realms[A].treasury - LARGE_TREASURY == Resources(
        coins=40, beans=20
    )
    assert play_phase(build_state(**ATTACKERS), {A: ["a1 disband", "cede H1 1"]}).realms[A].harvest == NO_RESOURCES


def test_pillage_takes_the_output_and_ruins_the_land():
    state = give_orders(build_state({"V1": B}, a1="V1"), B, "market V1")
    after = play_phase(state, {A: ["a1 attack V1"]})
    assert after.realms[A].treasury - LARGE_TREASURY == Resources(coins=35, beans=5)
    assert (after.lands["V1"].improvement, after.lands["V1"].output) == (None, NO_RESOURCES)


def test_fortify_outranks_a_move_and_the_dice_choose_within_a_class():
    [settled] = filter_events(resolve_phase(build_state(**ATTACKERS), {A: ["a1 move M1", "a1 fortify"]}), "duplicates")
    assert settled.counted.type == "fortify"
    steps = [
        resolve_phase(build_state(**ATTACKERS), {A: ["a1 attack M1", "a1 fortify"]}, dice=ScriptedDice(draw))
        for draw in (0, 1)
    ]
    assert {filter_events(step, "duplicates")[0].counted.type for step in steps} == {"attack", "fortify"}


def test_a_long_move_needs_every_step_and_is_never_refunded():
    march = ["a1 move F1 V1 Crown"]
    arrived = play_phase(build_state(a1="H1"), {A: march})
    assert (get_force_locations(arrived), arrived.lands["Crown"].owner) == ({"a1": "Crown"}, None)
    stopped = play_phase(build_state(a1="H1"), {A: march, B: build_spell_orders("ward V1")})
    assert get_force_locations(stopped) == {"a1": "H1"}
    assert arrived.realms[A].treasury == stopped.realms[A].treasury == LARGE_TREASURY - Resources(riel=2)


def test_an_ally_may_move_in_unless_an_enemy_stands_there():
    for others, end in (({}, "M1"), ({"c1": "M1"}, "F1")):
        state = build_state(OWNERS, allies=[(A, B)], a1="F1", b1="M1", **others)
        assert get_force_locations(play_phase(state, {A: ["a1 move M1"]}))["a1"] == end


def test_the_crown_and_half_a_vassal_count_in_the_score():
    owners = dict.fromkeys(["F1", "M1", "G1", "V1", "Crown"], A) | dict.fromkeys(["F2", "G2"], B)
    points = {row.seat: row.points for row in GAME.get_standings(build_state(owners, vassals=[(B, A)]))}
    assert (points[A], points[B]) == (12, 5)
