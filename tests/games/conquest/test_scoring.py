import pytest

from conquest.games.conquest.game import GAME
from tests.games.conquest.builders import attack, create_province, create_state, play_turn


def get_ranks(state):
    return [(standing.seat, standing.rank) for standing in GAME.get_standings(state)]


@pytest.mark.parametrize(("turn", "hoard_points"), [(1, 6), (8, 6), (9, 4), (16, 3)])
def test_a_hoard_is_counted_in_the_week_of_the_last_turn_resolved(turn, hoard_points):
    state = create_state(lima=create_province(0), quito=create_province(1), purse=(100, 21), turn=turn)
    assert GAME.get_view(state, None).generals[0].score.points == 2 + hoard_points


def test_the_capital_of_a_general_who_has_left_is_still_worth_five():
    state = GAME.resign_seat(
        create_state(
            lima=create_province(0, soldier=2), quito=create_province(1), cusco=create_province(2), purse=(19, 0)
        ),
        1,
    ).state
    generals = GAME.get_view(play_turn(state, {0: [attack("lima", "quito", 1)]}).state, None).generals
    assert [general.score.points for general in generals] == [9, 0, 2]
    assert (generals[1].resigned, generals[1].fell_on_turn) == (True, 1)


def test_equal_points_are_split_by_provinces_then_by_hoard_then_shared():
    state = create_state(
        lima=create_province(0),
        quito=create_province(1),
        cusco=create_province(2),
        suva=create_province(3),
        apia=create_province(3),
    )
    for general, money in zip(state.generals, [40, 41, 40, 0], strict=True):
        general.money = money
    assert get_ranks(state) == [(3, 1), (1, 2), (0, 3), (2, 3)]


def test_the_eliminated_rank_by_how_long_they_lasted():
    state = create_state(
        quito=create_province(1),
        lima=create_province(0, soldier=3),
        cusco=create_province(2),
        suva=create_province(3),
        apia=create_province(4),
    )
    state = GAME.resign_seat(state, 4).state
    state = play_turn(state, {0: [attack("lima", "quito", 1), attack("lima", "cusco", 1)]}).state
    assert get_ranks(GAME.resign_seat(state, 3).state) == [(0, 1), (3, 2), (1, 3), (2, 3), (4, 5)]
