"""Pacts and orders that forfeit the game carry a warning."""

import pytest

from conquest.games.realms.game import GAME
from conquest.games.realms.rules import scoring
from tests.games.realms.builders import (
    A,
    B,
    C,
    D,
    build_initial_state,
    build_parley,
    build_state,
    get_choices,
    give_orders,
    play_phase,
)


def get_forfeiting_pacts(state, seat):
    return [(warning.terms.kind, warning.terms.realms) for warning in get_choices(state, seat).pact_warnings]


@pytest.mark.parametrize("proposer", [A, B])
def test_homage_to_the_last_rival_warns_and_then_loses(proposer):
    state = build_initial_state(2)
    assert get_forfeiting_pacts(state, A) == [("vassalage", (A, B))]
    state = give_orders(state, proposer, build_parley("propose", "vassalage", A, B))
    assert get_choices(state, A).pact_warnings[0].text.startswith("This forfeits the game.")
    state = play_phase(play_phase(give_orders(state, A + B - proposer, build_parley("sign", "vassalage", A, B))))
    assert (state.victory, state.victor) == ("last_sovereign", B)


def test_homage_has_no_warning_while_a_third_sovereign_remains():
    assert get_forfeiting_pacts(build_state(vassals=[(C, B)]), A) == []


def test_a_resignation_and_a_pact_that_starts_next_phase_both_count():
    state = give_orders(build_state(), C, build_parley("propose", "vassalage", C, B))
    state = GAME.resign_seat(give_orders(state, B, build_parley("sign", "vassalage", C, B)), D).state
    assert get_forfeiting_pacts(state, A) == [("vassalage", (A, B))]


def test_giving_up_the_last_land_and_force_warns():
    state = build_state(a1="H1")
    cessions = [f"cede {territory} {B}" for territory in state.list_territories(A)]
    assert get_choices(state, A, *cessions).forfeit_warning == ""
    assert "no land and no Force" in get_choices(state, A, *cessions, "a1 disband").forfeit_warning


def test_ceding_a_rival_the_winning_territory_warns():
    state = build_state()
    missing_count = scoring.count_land_to_win(len(state.lands)) - len(state.list_territories(B))
    available = [territory for territory, land in state.lands.items() if land.owner not in (A, B)]
    for territory in available[: missing_count - 1]:
        state.update_land(territory, owner=B)
    assert get_choices(state, A, f"cede L1 {C}").forfeit_warning == ""
    assert "enough land to win" in get_choices(state, A, f"cede L1 {B}").forfeit_warning
