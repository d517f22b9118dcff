"""Exact assault probabilities, derived from the `count_losses` that resolves real combat."""

import math
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from threading import Lock

from cachetools import LRUCache

from conquest.engine.dice_combat import MAX_ATTACK_DICE, MAX_DEFENSE_DICE, count_losses

MAX_EFFECTIVE_MODIFIER = 6
"""Beyond this magnitude, the modifier alone decides the comparison of the top dice."""
TABLE_SIZE_STEP = 32
NEGLIGIBLE_PROBABILITY = 1e-15
TABLE_CACHE_BYTES = 48_000_000
BYTES_PER_CELL = 40
ENDGAME_SIZE = 96
"""With this many soldiers left in total, a side with two or fewer wins with negligible probability."""
FULL_ROUND_OUTCOMES = (0, 2), (1, 1), (2, 0)
"""Attackers and defenders killed by three dice against two, indexed by attackers killed."""


@dataclass(frozen=True, slots=True)
class Odds:
    chance: float
    survivors: float
    """Expected surviving attackers, counting a defeat as 0."""


class OddsTable:
    """Odds at one `net_modifier` for all army sizes up to a limit. Costs O(max_attackers * defenders)."""

    def __init__(self, max_attackers: int, defenders: int, net_modifier: int, base: "OddsTable | None" = None) -> None:
        """Reuses the rows of `base`, a table with the same `max_attackers` and `net_modifier` and fewer defenders."""
        self.max_defenders = defenders
        self.byte_count = BYTES_PER_CELL * (max_attackers + 1) * (defenders + 1)
        # A cell holds the chance as its real part and the survivors as its imaginary one, so one sum gives both.
        first_row = [complex(min(attackers, 1), attackers) for attackers in range(max_attackers + 1)]
        self._rows: list[list[complex]] = base._rows.copy() if base else [first_row]
        while len(self._rows) <= defenders:
            self._rows.append(self._compute_next_row(max_attackers, net_modifier))

    def get_odds(self, attackers: int, defenders: int) -> Odds:
        cell = self._rows[defenders][attackers]
        return Odds(min(cell.real, 1.0), cell.imag)

    def list_odds(self, max_attackers: int, defenders: int) -> tuple[list[float], list[float]]:
        """Returns the chances and the expected survivors of 1 to `max_attackers` attackers."""
        cells = self._rows[defenders][1 : max_attackers + 1]
        return [min(cell.real, 1.0) for cell in cells], [cell.imag for cell in cells]

    def _compute_next_row(self, max_attackers: int, net_modifier: int) -> list[complex]:
        defense_dice = min(len(self._rows), MAX_DEFENSE_DICE)
        row = [0j]
        successors = [row, *self._rows[: -MAX_DEFENSE_DICE - 1 : -1]]  # indexed by defenders killed in the round
        general_case_limit = MAX_ATTACK_DICE - 1 if defense_dice == MAX_DEFENSE_DICE else max_attackers
        for attackers in range(1, general_case_limit + 1):
            outcomes = compute_round_odds(min(attackers, MAX_ATTACK_DICE), defense_dice, net_modifier)
            row.append(
                sum(chance * successors[killed][attackers - lost] for (lost, killed), chance in outcomes.items())
            )
        if general_case_limit == max_attackers:
            return row

        # Almost every cell is three dice against two, so the sum is unrolled for that case.
        outcomes = compute_round_odds(MAX_ATTACK_DICE, MAX_DEFENSE_DICE, net_modifier)
        win_both, split, lose_both = (complex(outcomes.get(outcome, 0)) for outcome in FULL_ROUND_OUTCOMES)
        for if_split, if_won in zip(successors[1][2:-1], successors[2][3:], strict=True):
            row.append(lose_both * row[-2] + split * if_split + win_both * if_won)
        return row


_table_cache = LRUCache[tuple[int, int], OddsTable](TABLE_CACHE_BYTES, getsizeof=lambda table: table.byte_count)
_table_lock = Lock()


def compute_odds(attackers: int, defenders: int, net_modifier: int) -> Odds:
    """`net_modifier` is the attacker's modifiers minus the defender's."""
    return get_odds_table(attackers, defenders, net_modifier).get_odds(attackers, defenders)


def get_odds_table(max_attackers: int, defenders: int, net_modifier: int) -> OddsTable:
    """Rounds sizes up, so that most calls share a few cached tables. More defenders extend a cached table."""
    attackers = _round_up_size(max_attackers)
    modifier = max(-MAX_EFFECTIVE_MODIFIER, min(MAX_EFFECTIVE_MODIFIER, net_modifier))
    with _table_lock:
        table = _table_cache.get((attackers, modifier))
    if table is None or table.max_defenders < defenders:
        table = OddsTable(attackers, _round_up_size(defenders), modifier, base=table)
        with _table_lock, suppress(ValueError):  # Raised if `table` is larger than the cache.
            _table_cache[attackers, modifier] = table
    return table


@lru_cache(maxsize=4096)
def compute_win_probability(attackers: int, defenders: int) -> float:
    """Equals `compute_odds(attackers, defenders, 0).chance`, in time and memory linear in the army sizes.

    A round of three dice against two kills two soldiers, so the number of rounds until ENDGAME_SIZE remain is known.
    The attacker's losses in those rounds are a sum of independent draws, and a small table gives the rest.
    """
    round_count = max(0, (attackers + defenders - ENDGAME_SIZE + 1) // 2)
    survivor_count = attackers + defenders - 2 * round_count
    table = get_odds_table(ENDGAME_SIZE, ENDGAME_SIZE, 0)
    if round_count == 0:
        return table.get_odds(attackers, defenders).chance
    probability = 0.0
    for loss_count, weight in enumerate(_compute_loss_distribution(round_count)[:attackers]):
        attackers_left = attackers - loss_count
        probability += weight * (
            table.get_odds(attackers_left, survivor_count - attackers_left).chance
            if attackers_left < survivor_count
            else 1
        )
    return min(probability, 1.0)


def _compute_loss_distribution(round_count: int) -> list[float]:
    """The probability of each total of attackers killed in `round_count` rounds of three dice against two."""
    outcomes = compute_round_odds(MAX_ATTACK_DICE, MAX_DEFENSE_DICE, 0)
    p_none, p_one, p_both = (outcomes[outcome] for outcome in FULL_ROUND_OUTCOMES)
    lower_half = _expand_trinomial(p_none, p_one, p_both, round_count)
    return lower_half + _expand_trinomial(p_both, p_one, p_none, round_count)[-2::-1]


def _expand_trinomial(constant: float, linear: float, quadratic: float, exponent: int) -> list[float]:
    """The coefficients of the trinomial's power up to degree `exponent`, past which the recurrence is unstable."""
    # Logarithms and ratios, because the first coefficients underflow.
    logarithms, ratio = [exponent * math.log(constant)], math.inf
    for degree in range(1, exponent + 1):
        ratio = (exponent - degree + 1) * linear + (2 * exponent - degree + 2) * quadratic / ratio
        ratio /= degree * constant
        logarithms.append(logarithms[-1] + math.log(ratio))
    return list(map(math.exp, logarithms))


def compute_win_probability_by_losses(attackers: int, defenders: int, net_modifier: int) -> list[float]:
    """Returns the probability of winning, indexed by attackers lost, for an attack with no retreat."""
    wins = [0.0] * attackers
    # By attackers lost, then defenders left: the probability of reaching that state.
    state_probabilities = _simulate_full_rounds(attackers, defenders, net_modifier)
    for lost in range(attackers):
        row = state_probabilities[lost]
        for defenders_left in range(max(row, default=0), 0, -1):
            if (reached := row.get(defenders_left, 0)) > NEGLIGIBLE_PROBABILITY:
                outcomes = compute_round_odds(
                    min(attackers - lost, MAX_ATTACK_DICE), min(defenders_left, MAX_DEFENSE_DICE), net_modifier
                )
                for (round_losses, killed), chance in outcomes.items():
                    successors = state_probabilities[lost + round_losses]
                    successors[defenders_left - killed] = successors.get(defenders_left - killed, 0) + reached * chance
        wins[lost] = state_probabilities.pop(lost).get(0, 0)
    return wins


def _simulate_full_rounds(attackers: int, defenders: int, net_modifier: int) -> defaultdict[int, dict[int, float]]:
    """By attackers lost and defenders left, the probability that a side first becomes short of dice there.

    Holds one round's distribution at a time, less its negligible tails.
    """
    outcomes = compute_round_odds(MAX_ATTACK_DICE, MAX_DEFENSE_DICE, net_modifier)
    p_none, p_one, p_both = (outcomes.get(outcome, 0) for outcome in FULL_ROUND_OUTCOMES)
    exits: defaultdict[int, dict[int, float]] = defaultdict(dict)
    weights, min_losses, casualty_count = [1.0], 0, 0

    def remove_if_finished(index: int) -> bool:
        lost = min_losses + index
        defenders_left = defenders - (casualty_count - lost)
        if attackers - lost < MAX_ATTACK_DICE or defenders_left < MAX_DEFENSE_DICE:
            exits[lost][defenders_left] = weights[index]
        elif weights[index] > NEGLIGIBLE_PROBABILITY:
            return False
        del weights[index]
        return True

    while weights:
        while weights and remove_if_finished(len(weights) - 1):
            continue
        while weights and remove_if_finished(0):
            min_losses += 1
        if weights:
            shifted = zip([*weights, 0, 0], [0, *weights, 0], [0, 0, *weights], strict=True)
            weights = [p_none * same + p_one * one_fewer + p_both * two_fewer for same, one_fewer, two_fewer in shifted]
            casualty_count += MAX_DEFENSE_DICE
    return exits


@lru_cache(maxsize=256)
def compute_round_odds(attack_dice: int, defense_dice: int, net_modifier: int) -> dict[tuple[int, int], float]:
    """Returns the probability of each (attackers killed, defenders killed) outcome of one round."""
    outcome_counts: Counter[tuple[int, int]] = Counter()
    for (attack, attack_count), (defense, defense_count) in product(
        _count_top_dice(attack_dice).items(), _count_top_dice(defense_dice).items()
    ):
        outcome_counts[count_losses(attack, defense, net_modifier)] += attack_count * defense_count
    return {outcome: count / outcome_counts.total() for outcome, count in outcome_counts.items()}


@cache
def _count_top_dice(dice_count: int) -> Counter[tuple[int, ...]]:
    """Counts the rolls of `dice_count` dice by their two highest dice, the only ones that a round compares."""
    return Counter(tuple(sorted(roll)[-MAX_DEFENSE_DICE:]) for roll in product(range(1, 7), repeat=dice_count))


def _round_up_size(soldiers: int) -> int:
    return (soldiers // TABLE_SIZE_STEP + 1) * TABLE_SIZE_STEP
