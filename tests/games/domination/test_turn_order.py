"""Card draws, neutral growth, resignations, endings and standings."""

import hashlib
import json

from conquest.games.domination.game import GAME
from tests.games.domination.builders import (
    END,
    apply_action,
    assign_states,
    build_attack,
    build_initial_state,
    build_move,
    build_placement,
    build_state,
    build_trade,
    get_error_code,
    play_orders,
    resolve_timeout,
)


def skip_turns(state, turns):
    for _ in range(turns):
        state = resolve_timeout(state).state
    return state


def get_ranks(state):
    return [(row.seat, row.rank) for row in GAME.get_standings(state)]


def test_three_conquests_earn_one_card_as_the_turn_ends_and_none_earns_none():
    state = start = build_state(TX=(0, 9), AR=(0, 1))
    for source, target in (("TX", "OK"), ("OK", "KS"), ("KS", "NE")):
        state = play_orders(state, build_attack(source, target), rolls="666/1")
    assert state.hands[0] == []
    assert play_orders(state, END).list_cards(0) == resolve_timeout(state).state.list_cards(0) == start.deck.pile[:1]
    assert play_orders(start, END).hands[0] == play_orders(start, build_move("TX", "AR", 1)).hands[0] == []


def test_a_destroyed_rivals_cards_pass_unseen_and_wait_for_the_next_turn():
    state = build_state(seats=3, TX=(0, 5), OK=(2, 1), hands=["AK AL", "", "AR AZ CA"])
    outcome = apply_action(state, build_attack("TX", "OK"), rolls="666/1")
    visible_cards = [GAME.filter_events(outcome.state, outcome.events, seat)[1].cards for seat in (0, 1, None)]
    assert visible_cards == [["AR", "AZ", "CA"], None, None]
    assert get_error_code(outcome.state, build_trade("AK AL AR")) == "too_late_to_trade"
    state = resolve_timeout(play_orders(outcome.state, END)).state
    assert (len(state.hands[0]), state.mover) == (6, 0)
    assert get_error_code(state, build_placement("TX", 3), END) == "must_trade"


def test_a_draw_publishes_a_hash_that_the_trade_opens():
    drawn = apply_action(
        play_orders(build_state(TX=(0, 2), hands=["WILD1 WILD2"]), build_attack("TX", "OK"), rolls="2/1"), END
    )
    card = drawn.state.list_cards(0)[-1]
    own_event, rival_event = (GAME.filter_events(drawn.state, drawn.events, seat)[0] for seat in (0, 1))
    assert (own_event.card, rival_event.card) == (card, None)
    assert [general.hand for general in GAME.get_view(drawn.state, 1).generals] == [None, []]
    opened = apply_action(resolve_timeout(drawn.state).state, build_trade(f"WILD1 WILD2 {card}")).events[0].cards[-1]
    assert hashlib.sha256(bytes.fromhex(opened.salt) + json.dumps(card).encode()).hexdigest() == rival_event.receipt


def test_an_empty_deck_is_reshuffled_from_the_discards_and_its_cards_get_new_salts():
    state = play_orders(build_state(TX=(0, 2)), build_attack("TX", "OK"), rolls="2/1")
    first = play_orders(state, END).hands[0][0]
    state.deck.pile, state.deck.discards = [], [first.card]
    again = apply_action(state, END)
    assert (again.events[0].reshuffled, again.events[0].card) == (True, first.card)
    assert again.events[0].receipt != first.receipt


def test_an_untouched_neutral_state_grows_after_each_round():
    state = resolve_timeout(build_initial_state()).state
    rounds = [skip_turns(state, turns) for turns in (5, 6, 24)]
    assert [(snapshot.round, snapshot.battalions[state.growing[0]]) for snapshot in rounds] == [(1, 3), (2, 4), (5, 7)]


def test_a_neutral_state_grows_from_what_it_has_left_and_earns_a_card_when_it_falls():
    state = build_state(TX=(0, 9), OK=(None, 3), NM=(None, 1))
    state = play_orders(state, build_attack("TX", "OK", risk=1), rolls="611/51")
    state = play_orders(play_orders(state, build_attack("TX", "NM"), rolls="666/1"), END)
    after = resolve_timeout(state).state
    assert (after.battalions["OK"], after.battalions["NM"], len(after.hands[0])) == (3, 7, 1)


def test_a_resigners_states_turn_neutral_and_never_grow_and_the_hand_is_discarded_unseen():
    state = build_state(seats=3, TX=(0, 7), ME=(2, 1), hands=["AK AL"])
    outcome = GAME.resign_seat(state, 0)
    assert "AK" not in json.dumps(GAME.events_codec.dump(outcome.events))
    after = skip_turns(outcome.state, 4)
    assert (outcome.state.mover, after.owners["TX"], after.battalions["TX"]) == (1, None, 7)
    assert after.deck.discards == ["AK", "AL"]


def test_whoever_resigns_during_deployment_leaves_their_battalions_behind():
    after = resolve_timeout(GAME.resign_seat(build_initial_state(), 2).state).state
    assert sum(after.battalions.values()) == 156
    assert 2 not in after.list_living_seats()


def test_the_last_general_wins_at_once_whatever_neutrals_remain():
    after = play_orders(build_state(rest=None, TX=(0, 2), OK=(1, 1)), build_attack("TX", "OK"), rolls="2/1")
    assert (GAME.get_end_reason(after), GAME.get_awaited_seats(after), get_ranks(after)) == (
        "conquest",
        [],
        [(0, 1), (1, 2)],
    )


def test_the_game_ends_after_its_last_round():
    state = skip_turns(build_initial_state(seats=2, rounds=10), 20)
    assert (state.round, GAME.get_end_reason(state)) == (10, None)
    assert GAME.get_end_reason(resolve_timeout(state).state) == "last_turn"


def test_states_rank_first_then_battalions_and_then_a_place_is_shared():
    state = build_state(seats=4, rest=None, **assign_states("TX OK"), ME=(1, 9), NY=(2, 4), FL=(3, 4))
    assert get_ranks(state) == [(0, 1), (1, 2), (2, 3), (3, 3)]


def test_the_fallen_rank_by_how_long_they_lasted():
    state = build_state(seats=4, TX=(0, 9), OK=(3, 1), KS=(2, 1))
    state = play_orders(
        play_orders(state, build_attack("TX", "OK"), rolls="666/1"), build_attack("OK", "KS"), rolls="666/1"
    )
    assert get_ranks(state)[2:] == [(2, 3), (3, 4)]
