"""Alliances, vassals, crests and their visibility."""

from conquest.games.realms.game import GAME
from tests.games.realms.builders import (
    LARGE_TREASURY,
    A,
    B,
    C,
    apply_action,
    build_initial_state,
    build_parley,
    build_state,
    filter_events,
    get_error_code,
    get_force_locations,
    get_strength,
    give_orders,
    play_phase,
    resolve_phase,
)

MONARCH, GENERAL, RIVAL_MONARCH, RIVAL_GENERAL = range(4)


def sign_pact(state, kind, proposer, other, phases=None):
    offered = give_orders(state, proposer, build_parley("propose", kind, proposer, other, phases=phases))
    return give_orders(offered, other, build_parley("sign", kind, proposer, other, phases=phases))


def list_alliance_status(state, phases):
    statuses = []
    for _ in range(phases):
        statuses.append(state.is_allied(A, B))
        state = play_phase(state)
    return statuses


def test_an_offer_is_secret_and_a_pact_is_public():
    offered = apply_action(build_state(), A, build_parley("propose", "alliance", A, B))
    assert (offered.visible_to_seats, GAME.get_view(offered.state, C)) == (
        {A, B},
        GAME.get_view(build_state(), C),
    )
    assert get_error_code(offered.state, A, build_parley("sign", "alliance", A, B)) == "not_yours_to_sign"
    assert get_error_code(offered.state, C, build_parley("sign", "alliance", A, B)) == "not_your_pact"
    assert get_error_code(offered.state, B, build_parley("sign", "alliance", A, B, phases=1)) == "no_such_offer"
    assert apply_action(offered.state, B, build_parley("sign", "alliance", A, B)).visible_to_seats is None


def test_a_bound_alliance_starts_next_phase_and_runs_its_term():
    state = sign_pact(build_state(), "alliance", A, B, phases=2)
    assert list_alliance_status(state, 4) == [False, True, True, False]
    assert get_error_code(play_phase(state), A, build_parley("end", "alliance", A, B, phases=2)) == "pact_bound"


def test_either_side_ends_an_open_alliance_from_the_next_phase():
    ended = apply_action(build_state(allies=[(A, B)]), B, build_parley("end", "alliance", A, B))
    assert (ended.visible_to_seats, list_alliance_status(ended.state, 2)) == (None, [True, False])


def test_an_allys_ally_is_hostile_and_ownership_is_judged_after_cessions():
    state = build_state(allies=[(A, B), (B, C)], a1="M2")
    assert play_phase(state, {A: ["a1 invade L3"]}).lands["L3"].owner == A
    assert play_phase(state, {A: ["a1 invade L3"], C: ["cede L3 1"]}).lands["L3"].owner == B


def test_an_unanswered_offer_lapses_after_the_next_phase_and_a_refusal_reaches_the_proposer():
    state = give_orders(build_state(), A, build_parley("propose", "alliance", A, B))
    assert (len(play_phase(state).offers), play_phase(play_phase(state)).offers) == (1, [])
    refused = give_orders(state, B, build_parley("refuse", "alliance", A, B))
    assert (refused.offers, [letter.sender for letter in GAME.get_view(refused, A).own.letters]) == ([], [B])


def test_a_gift_moves_at_once_and_in_private():
    step = apply_action(build_state(), A, {"type": "gift", "to": B, "coins": 7})
    assert (step.visible_to_seats, step.state.realms[B].treasury.coins) == ({A, B}, LARGE_TREASURY.coins + 7)


def test_vassal_and_overlord_see_which_forces_are_ordered_but_not_how():
    state = build_state(vassals=[(B, A)], a1="H1", b1="H2")
    marching, digging = apply_action(state, A, "b1 move F2 V2"), apply_action(state, A, "b1 fortify")
    assert (marching.visible_to_seats, GAME.get_view(marching.state, B).own.ordered_by_others) == ({A, B}, ["b1"])
    assert GAME.get_view(marching.state, B) == GAME.get_view(digging.state, B)
    assert [realm.treasury.riel for realm in marching.state.realms[:2]] == [
        LARGE_TREASURY.riel - 1,
        LARGE_TREASURY.riel,
    ]
    assert (
        apply_action(marching.state, A, "b1 disband").visible_to_seats
        == apply_action(state, A, "a1 fortify").visible_to_seats
        == {A}
    )
    assert get_error_code(state, B, "a1 fortify") == "not_your_force"


def test_an_overlords_order_claims_for_the_vassal_and_cancels_only_the_vassals_default():
    state = build_state(vassals=[(B, A)], a1="L1", b1="H2", b2="L2", c1="F1", c2="M1")
    step = resolve_phase(state, {A: ["b1 invade F2"], C: ["c1 attack L1", "c2 attack L2"]})
    assert (step.state.lands["F2"].owner, get_strength(step, "L1"), get_strength(step, "L2")) == (B, 1, 0)


def test_vassalage_has_no_chains_and_ends_only_on_release():
    state = play_phase(sign_pact(build_state(), "vassalage", B, A))
    for seat, pair in ((B, (B, C)), (A, (A, C)), (C, (C, B))):
        assert get_error_code(state, seat, build_parley("propose", "vassalage", *pair)) == "pact_impossible"
    assert get_error_code(state, B, build_parley("end", "vassalage", B, A)) == "vassal_bound"
    released = give_orders(state, A, build_parley("end", "vassalage", B, A))
    assert (released.get_overlords(), play_phase(released).get_overlords()) == ({B: A}, {})


def test_a_pact_removes_the_offers_that_it_makes_impossible():
    state = give_orders(build_state(), B, build_parley("propose", "vassalage", B, C))
    assert sign_pact(state, "vassalage", B, A).offers == []


def test_the_only_realm_that_is_no_vassal_wins_once_the_vassalage_has_begun():
    sworn = play_phase(sign_pact(build_initial_state(2), "vassalage", B, A))
    assert (GAME.get_end_reason(sworn), GAME.get_end_reason(play_phase(sworn)), play_phase(sworn).victor) == (
        None,
        "conquest",
        A,
    )


def test_each_crest_has_its_own_powers_and_either_seat_buys():
    state = build_state(two_seats=True, a1="H1")
    for order in ("a1 fortify", "raise H1", "build H1"):
        assert get_error_code(state, MONARCH, order) == "no_crest"
    for order in (
        "collect",
        "cede L1 1",
        build_parley("propose", "alliance", A, B),
        {"type": "gift", "to": B, "coins": 1},
    ):
        assert get_error_code(state, GENERAL, order) == "no_crest"
    bought = give_orders(give_orders(state, GENERAL, "inscribe ward H1"), MONARCH, "cast ward H1")
    assert GAME.get_view(bought, GENERAL) == GAME.get_view(bought, MONARCH) != GAME.get_view(state, MONARCH)


def test_only_the_monarchs_crest_collects():
    state = build_initial_state(two_seats=True)
    assert play_phase(give_orders(state, GENERAL, "a1 fortify"), done=[GENERAL]).realms[A].treasury.coins == 90
    assert play_phase(state, done=[MONARCH]).realms[A].treasury.coins == 130


def test_a_crest_is_lent_recalled_and_inherited():
    lent = give_orders(build_state(two_seats=True, a1="H1"), GENERAL, "lend general")
    assert get_force_locations(play_phase(lent, {MONARCH: ["a1 move L1"]})) == {"a1": "L1"}
    assert get_error_code(lent, GENERAL, "a1 fortify") == "no_crest"
    assert get_error_code(lent, MONARCH, "recall general") == "not_your_crest"
    assert give_orders(lent, GENERAL, "recall general").realms[A].crests == {"monarch": MONARCH, "general": GENERAL}
    alone = play_phase(GAME.resign_seat(lent, MONARCH).state)
    assert (alone.realms[A].crests, len(alone.list_territories(A))) == ({"monarch": GENERAL, "general": GENERAL}, 3)
    assert (GAME.get_view(alone, MONARCH).own, GAME.get_standings(alone)[-1].seat) == (None, MONARCH)


def test_every_seat_of_a_vassal_signs_whoever_holds_the_crests():
    sign = build_parley("sign", "vassalage", A, B)
    state = give_orders(build_state(two_seats=True), GENERAL, "lend general")
    state = give_orders(give_orders(state, MONARCH, build_parley("propose", "vassalage", A, B)), RIVAL_MONARCH, sign)
    assert (state.pacts, get_error_code(state, RIVAL_GENERAL, sign)) == ([], "not_yours_to_sign")
    assert [event.change for event in filter_events(apply_action(state, GENERAL, sign), "pact")] == ["sealed"]
