import math
from functools import cache
from statistics import mean, stdev

import pytest

from conquest.engine.combat_odds import compute_odds, compute_round_odds
from conquest.engine.dice import SeededDice
from conquest.games.conquest.game import GAME
from tests.games.conquest.builders import (
    TurnResult,
    attack,
    create_card,
    create_day,
    create_local_event,
    create_province,
    create_state,
    spy,
)


def test_one_round_has_the_well_known_odds():
    assert compute_round_odds(3, 2, 0) == {(2, 0): 2275 / 7776, (1, 1): 2611 / 7776, (0, 2): 2890 / 7776}
    assert compute_odds(1, 1, 0).chance == pytest.approx(15 / 36)
    assert compute_odds(1, 1, 1).chance == pytest.approx(21 / 36)


@cache
def compute_odds_recursively(column, defenders, net_modifier):
    if not column or not defenders:
        return min(column, 1), column
    outcomes = compute_round_odds(min(column, 3), min(defenders, 2), net_modifier)
    after = [
        (chance, compute_odds_recursively(column - lost, defenders - killed, net_modifier))
        for (lost, killed), chance in outcomes.items()
    ]
    return tuple(sum(chance * outcome[part] for chance, outcome in after) for part in (0, 1))


@pytest.mark.parametrize("net_modifier", [-9, -5, -1, 0, 2, 5, 9])
def test_the_table_agrees_with_plain_recursion(net_modifier):
    for column in (1, 2, 3, 4, 31, 32, 40):
        for defenders in (0, 1, 2, 3, 32, 35):
            actual = compute_odds(column, defenders, net_modifier)
            assert (actual.chance, actual.survivors) == pytest.approx(
                compute_odds_recursively(column, defenders, net_modifier)
            )


@pytest.mark.parametrize(
    ("attacker_pieces", "defender_pieces", "weather"),
    [
        ({"soldier": 6}, {"soldier": 4}, create_day()),
        (
            {"soldier": 4, "tank": 1, "drone": 1},
            {"soldier": 6, "satellite_defensive": 1},
            create_day(create_card("attack", 1)),
        ),
        ({"soldier": 3, "rocket": 1, "spy": 1}, {"soldier": 3, "satellite_defensive": 1}, create_day()),
        (
            {"soldier": 13},
            {"soldier": 5},
            create_day(create_card("defense", 1), create_local_event("quito", "defense", 1)),
        ),
    ],
)
def test_the_odds_shown_agree_with_many_real_assaults(attacker_pieces, defender_pieces, weather):
    war, column, trials = (
        create_state(lima=create_province(0, **attacker_pieces), quito=create_province(1, **defender_pieces)),
        attacker_pieces["soldier"] - 1,
        3000,
    )
    draft = [attack("lima", "quito", column), spy("quito")]
    choices = GAME.get_choices(war, 0, draft, weather)
    shown = choices.odds[choices.draft[0].forecast.odds]

    results = [
        TurnResult(GAME.resolve_turn(war, {0: draft}, weather, SeededDice(b"%d" % trial))) for trial in range(trials)
    ]
    survivor_counts = [result["quito"].soldiers if result.get_owner("quito") == 0 else 0 for result in results]
    for figure, sample in (
        (shown.chance, [min(count, 1) for count in survivor_counts]),
        (shown.survivors, survivor_counts),
    ):
        assert mean(sample) == pytest.approx(figure[column - 1], abs=3.5 * stdev(sample) / math.sqrt(trials))
