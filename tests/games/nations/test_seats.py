"""Nation selection, votes, scoring and bots."""

from copy import deepcopy

import pytest

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.engine.self_play import play_game
from conquest.games.nations.bots.advisor import ADVISOR
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.state_models import Alliance
from conquest.games.nations.game import GAME
from conquest.games.nations.orders import END, BareOrder, NationOrder
from conquest.games.nations.rules import scoring, seats, turn_order
from tests.games.nations.builders import FixedDice, build_position

VOTE = [BareOrder(type="vote_to_end")]


def create_game(seat_count=2, scenario="middle-sea", seed=b""):
    return GAME.create_initial_state(NationsOptions(scenario=scenario), SetupInput(seat_count, SeededDice(seed)))


def apply_orders(state, seat, *orders):
    return GAME.apply_action(state, seat, list(orders), SeededDice(b"")).state


def resolve_turn(state):
    return GAME.resolve_turn(state, {}, DayInputs(), FixedDice(0))


def build_choose_order(nation):
    return NationOrder(type="choose", nation=nation)


def test_seats_choose_one_at_a_time_and_never_the_same_nation():
    state = create_game()
    first, second = state.choosing
    with pytest.raises(RequestError, match="cannot take that nation"):
        apply_orders(state, second, build_choose_order(3))
    state = apply_orders(state, first, build_choose_order(3))
    assert GAME.get_awaited_seats(state) == GAME.get_active_seats(state) == [second]
    with pytest.raises(RequestError, match="cannot take that nation"):
        apply_orders(state, second, build_choose_order(3))


def test_a_timeout_chooses_a_nation_and_then_plays_its_turn():
    state = resolve_turn(create_game(1)).state
    assert state.turn.nation == state.players[0].nation
    kinds = [event.kind for event in resolve_turn(state).events if event.nation == state.turn.nation]
    assert kinds[:2] == ["timed_out", "settled"]


def test_a_refused_list_of_orders_changes_nothing():
    state = resolve_turn(create_game(1)).state
    before = GAME.state_codec.dump(state)
    with pytest.raises(RequestError, match="not your turn"):
        apply_orders(state, 0, GAME.get_choices(state, 0, [], DayInputs()).deeds[0].order, END, END)
    assert GAME.state_codec.dump(state) == before


def test_a_round_split_into_stored_steps_gives_the_same_state(monkeypatch):
    def play_three_rounds(max_event_count):
        monkeypatch.setattr(turn_order, "MAX_EVENTS_PER_STEP", max_event_count)
        state, dice, steps = create_game(0), SeededDice(b""), 0
        while state.round <= 3:
            state, steps = (
                GAME.state_codec.load(GAME.state_codec.dump(GAME.resolve_turn(state, {}, DayInputs(), dice).state)),
                steps + 1,
            )
        return steps, GAME.state_codec.dump(state)

    (few, whole), (many, shared) = play_three_rounds(10_000), play_three_rounds(5)
    assert (few, shared) == (3, whole)
    assert many > 15


def test_late_world_seats_wait_for_round_twenty_one():
    state = create_game(1, "late-world")
    assert (GAME.get_awaited_seats(state), seats.list_available_nations(state, 0)) == ([], [])
    state.round, state.to_play = 20, []
    assert GAME.get_awaited_seats(resolve_turn(state).state) == [0]


def build_fallen_seat_position():
    game = build_position("r1..9 - gaul, h1..3, p", romans="r1..9", gauls="gaul", huns="h1..3", picts="p").set_seats(
        "gauls"
    )
    game.state.choosing_order = [0]
    return game.give_lands("romans", "gaul").advance_round()


def test_a_fallen_seat_is_offered_the_free_nations_of_at_most_median_size():
    game = build_fallen_seat_position()
    assert (GAME.get_awaited_seats(game.state), seats.list_available_nations(game.state, 0)) == (
        [0],
        game.get_ids("huns picts"),
    )
    assert apply_orders(game.state, 0, build_choose_order(game["huns"])).players[0].nation == game["huns"]


def test_a_seat_that_stays_is_not_asked_again_and_may_take_over_from_the_next_round():
    game = build_fallen_seat_position()
    game.state = apply_orders(game.state, 0, END)
    assert GAME.get_awaited_seats(game.advance_round().state) == []
    game.state = apply_orders(game.state, 0, build_choose_order(game["picts"]))
    assert game.state.players[0].nation == game["gauls"]
    assert game.advance_round().state.players[0].nation == game["picts"]


def test_the_game_ends_when_every_seat_has_voted_or_resigned():
    state = apply_orders(create_game(3), 0, *VOTE)
    assert GAME.get_end_reason(apply_orders(apply_orders(state, 1, *VOTE), 1, *VOTE)) is None
    assert GAME.get_end_reason(GAME.resign_seat(apply_orders(state, 1, *VOTE), 2).state) == "agreed"


def test_a_game_that_every_seat_has_left_is_not_said_to_end_by_a_vote():
    assert GAME.get_view(GAME.resign_seat(create_game(1), 0).state, None).outlook.startswith("No player is left")


def test_nations_level_on_points_are_parted_by_the_capitals_that_they_hold():
    game = build_position("rome - hun - a - gaul", romans="rome", gauls="gaul a", huns="hun").give_lands(
        "romans", "hun"
    )
    standings = GAME.get_standings(game.set_seats("romans", "gauls").state)
    assert [(row.rank, row.points, row.behind_on) for row in standings] == [(1, 2, None), (2, 2, "capitals")]


def test_a_bot_agrees_to_end_the_game_unless_the_voter_would_win_by_it():
    game = build_position("r1..3 - gaul", romans="r1..3", gauls="gaul").set_seats("romans", "gauls")
    ahead, behind = (
        apply_orders(deepcopy(game).begin_turn("gauls").state, 0, *VOTE),
        apply_orders(game.begin_turn("romans").state, 1, *VOTE),
    )
    assert ADVISOR.choose_orders(behind, 0, "normal", DayInputs(), b"", None) == VOTE
    assert ADVISOR.choose_orders(ahead, 1, "normal", DayInputs(), b"", None)[-1] == END


def test_score_counts_land_half_of_subjects_and_ships_and_allies_share_it():
    game = build_position("r1..4 - g1..5 - h1..3", romans="r1..4", gauls="g1..5", huns="h1..3")
    game.get_nation("gauls").master, game.get_nation("romans").ship_damage = 0, 14
    assert scoring.compute_scores(game.state)[0] == (4, 2, 2, 8)
    game.state.alliances = [Alliance(game.get_ids("romans huns"), 1)]
    assert [score.points for score in scoring.compute_scores(game.state).values()] == [6, 5, 6]


def test_a_seat_has_its_nations_rank_so_the_computer_can_win():
    game = build_position("r1..3 - gaul - hun", romans="r1..3", gauls="gaul", huns="hun").set_seats("gauls", "huns")
    assert [(row.seat, row.rank) for row in GAME.get_standings(game.give_lands("romans", "hun").state)] == [
        (0, 2),
        (1, 3),
    ]


@pytest.mark.parametrize(("held", "round_", "outcome"), [(3, 14, None), (4, 14, "majority"), (3, 15, "last_round")])
def test_middle_sea_ends_on_a_majority_or_after_round_fifteen(held, round_, outcome):
    game = build_position(
        "r1..4 - gaul", round=round_, options={"scenario": "middle-sea"}, romans=f"r1..{held}", gauls="gaul"
    )
    assert game.advance_round().state.outcome == outcome


def test_the_hard_bot_outscores_the_easy_one():
    def choose_orders(state, seat, day, seed):
        return ADVISOR.choose_orders(state, seat, ("hard", "easy")[seat], day, seed, None)

    points = [0, 0]
    for seed in (bytes([number]) for number in range(8)):
        *_, last = play_game(GAME, create_game(seed=seed), choose_orders, seed)
        for row in GAME.get_standings(last.step.state):
            points[row.seat] += row.points
    assert points[0] > points[1]
