"""Odds for large armies equal the full table's, within bounded memory."""

import tracemalloc

import pytest

from conquest.engine import combat_odds
from conquest.engine.combat_odds import OddsTable, compute_win_probability, compute_win_probability_by_losses

SIZES = [1, 2, 3, 4, 47, 48, 49, 94, 95, 96, 97, 128, 171, 200]


def test_win_probability_equals_the_full_table():
    table = OddsTable(200, 200, 0)
    for attackers in SIZES:
        for defenders in SIZES:
            expected = table.get_odds(attackers, defenders).chance
            assert compute_win_probability(attackers, defenders) == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("net_modifier", [-6, -1, 0, 2, 6])
@pytest.mark.parametrize(("attackers", "defenders"), [(1, 1), (2, 9), (3, 2), (9, 1), (8, 7), (171, 200), (200, 40)])
def test_tolls_give_the_full_tables_chance_and_survivors(attackers, defenders, net_modifier):
    expected, wins = (
        OddsTable(attackers, defenders, net_modifier).get_odds(attackers, defenders),
        compute_win_probability_by_losses(attackers, defenders, net_modifier),
    )
    assert sum(wins) == pytest.approx(expected.chance, abs=1e-11)
    assert sum(win * (attackers - lost) for lost, win in enumerate(wins)) == pytest.approx(expected.survivors, abs=1e-8)


def test_1600_a_side_needs_under_three_megabytes():
    tracemalloc.start()
    try:
        probability, wins = compute_win_probability(1600, 1800), compute_win_probability_by_losses(1600, 1800, 0)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert probability == pytest.approx(sum(wins), abs=1e-9)
    assert peak_bytes < 3_000_000


def test_an_extended_table_equals_one_built_at_its_size():
    base = OddsTable(20, 1, -1)
    extended, built = OddsTable(20, 30, -1, base), OddsTable(20, 30, -1)
    assert [extended.list_odds(20, count) for count in range(31)] == [built.list_odds(20, count) for count in range(31)]
    assert extended.list_odds(5, 3)[0][-1] == built.get_odds(5, 3).chance
    with pytest.raises(IndexError):
        base.get_odds(1, 2)


def test_table_cache_is_bounded_by_bytes():
    for net_modifier in range(5):
        combat_odds.get_odds_table(600, 600, net_modifier)
    assert sum(table.byte_count for table in combat_odds._table_cache.values()) <= combat_odds.TABLE_CACHE_BYTES
