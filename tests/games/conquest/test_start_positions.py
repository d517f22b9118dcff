from collections import Counter
from itertools import combinations, pairwise, product

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import Board, UnsuitableBoardError, Yield
from conquest.games.conquest.rules.start_positions import Start, StartEvaluator, draw_starts
from tests.support.map_parser import build_test_map
from tests.support.week_factory import DISTRIBUTIONS, build_random_week, build_test_week


def create_linear_board(ids, sea_lanes=(), **money):
    """Provinces in a row, each named by a letter."""
    provinces = {id_: Yield(money=money.get(id_, 8), energy=2) for id_ in ids}
    return Board(provinces=provinces, borders=list(pairwise(ids)), sea_lanes=[tuple(lane) for lane in sea_lanes])


ENDS = [Start("b", ("a", "c")), Start("g", ("f", "h"))]


@pytest.mark.parametrize(("spread", "seats"), list(product(DISTRIBUTIONS, range(2, 6))))
def test_starts_meet_every_condition(spread, seats):
    board = build_test_map(build_random_week(seats, spread), seats, wraps=seats % 2 == 0).to_board()
    starts = draw_starts(board, seats, SeededDice(b"seed"))
    borders = set(map(frozenset, board.borders))
    by_land = borders - set(map(frozenset, board.sea_lanes))
    neutrals = board.provinces.keys() - {id_ for start in starts for id_ in start.holdings}

    assert len(neutrals) == len(board.provinces) - 3 * seats
    assert not any({first.capital, other.capital} in borders for first, other in combinations(starts, 2))
    for start in starts:
        assert all({start.capital, id_} in borders for id_ in start.provinces)
        assert any({id_, neutral} in by_land for id_ in start.holdings for neutral in neutrals)
    values = StartEvaluator(board).compute_values(starts)
    assert min(values) >= 0.919 * max(values)


@pytest.mark.parametrize("seed", range(8))
def test_each_capitals_diplomat_has_a_neutral_to_push_by_land(seed):
    board = build_test_map(build_test_week(), 3, seed=bytes([seed])).to_board()
    starts = draw_starts(board, 3, SeededDice(bytes([seed])))
    by_land = set(map(frozenset, board.borders)) - set(map(frozenset, board.sea_lanes))
    neutrals = board.provinces.keys() - {id_ for start in starts for id_ in start.holdings}
    assert all(any({start.capital, neutral} in by_land for neutral in neutrals) for start in starts)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (create_linear_board("abcdefgh", a=14), create_linear_board("abcdefgh")),
        (create_linear_board("abcdefgh", d=14), create_linear_board("abcdefgh")),
        (create_linear_board("abcdefgh"), create_linear_board("abcdefgh", sea_lanes=["cd"])),
    ],
    ids=["its own yields", "a rich neutral", "land rather than sea"],
)
def test_a_start_is_worth_more_for(better, worse):
    assert StartEvaluator(better).compute_values(ENDS)[0] > StartEvaluator(worse).compute_values(ENDS)[0]


@pytest.mark.parametrize(
    "board",
    [
        create_linear_board(""),
        create_linear_board("abcdef"),
        create_linear_board("abcdefgh", sea_lanes=pairwise("abcdefgh")),
        create_linear_board("abcdefg", a=99, b=99, c=99),
    ],
    ids=["empty", "no neutral", "no land", "one rich end"],
)
def test_a_board_without_fair_starts_is_rejected(board):
    with pytest.raises(UnsuitableBoardError, match="no fair starts for 2 generals"):
        draw_starts(board, 2, SeededDice(b"seed"))


def test_no_seat_is_favoured_with_the_best_start():
    board = build_test_map(build_test_week(), 3).to_board()
    evaluator, richest = StartEvaluator(board), Counter()
    for seed in range(75):
        values = evaluator.compute_values(draw_starts(board, 3, SeededDice(bytes([seed]))))
        richest[values.index(max(values))] += 1
    assert all(15 <= richest[seat] <= 35 for seat in range(3))


@pytest.mark.parametrize(("version", "min_ratio", "max_ratio"), [(1, 0.919, 0.97), (2, 0.689, 0.82)])
@pytest.mark.parametrize("initiative", [0, 1])
def test_in_a_duel_the_first_initiative_gets_the_richer_start(initiative, version, min_ratio, max_ratio):
    board = build_test_map(build_test_week(), 2).to_board().copy_with(version=version)
    for seed in range(5):
        values = StartEvaluator(board).compute_values(draw_starts(board, 2, SeededDice(bytes([seed])), initiative))
        assert min_ratio < values[1 - initiative] / values[initiative] < max_ratio
