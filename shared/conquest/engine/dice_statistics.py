"""Compares each general's dice results with their expected values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Protocol

from conquest.engine.combat_odds import compute_round_odds
from conquest.engine.dice_combat import CombatRound
from conquest.engine.narration.protocol import DiceLuck

LUCK_NOTE = (
    "Each time that one die meets another, someone falls. Here is how many of those contests each general won, "
    "in attack and defense, beside the average for fair dice on the same terms."
)
VERDICTS = ((-2, "Cursed"), (-1, "Unlucky"), (1, "About par"), (2, "Lucky"))
"""(Exclusive upper bound in standard deviations, label) pairs."""


class CombatEvent(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def rival(self) -> int | None: ...
    @property
    def edge(self) -> int: ...
    @property
    def rounds(self) -> Sequence[CombatRound]: ...


@dataclass
class DiceTotals:
    contests: int = 0
    won: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, contests: int, won: int, expected: float, variance: float) -> None:
        self.contests += contests
        self.won += won
        self.expected += expected
        self.variance += variance

    @property
    def verdict(self) -> str:
        deviations = (self.won - self.expected) / sqrt(self.variance) if self.variance > 1e-9 else 0
        return next((verdict for upper_bound, verdict in VERDICTS if deviations < upper_bound), "Charmed")


def compute_luck(seat_count: int, assaults: Iterable[CombatEvent]) -> list[DiceLuck]:
    """Counts every round for both sides, with the expectation given by its dice counts and modifiers."""
    totals = [DiceTotals() for _ in range(seat_count)]
    for assault in assaults:
        for combat_round in assault.rounds:
            outcomes = compute_round_odds(len(combat_round.attack), len(combat_round.defense), assault.edge)
            expected_kills = sum([chance * killed for (_, killed), chance in outcomes.items()])
            variance = sum([chance * (killed - expected_kills) ** 2 for (_, killed), chance in outcomes.items()])
            contests = combat_round.attackers_lost + combat_round.defenders_lost
            totals[assault.seat].add(contests, combat_round.defenders_lost, expected_kills, variance)
            if assault.rival is not None:
                totals[assault.rival].add(contests, combat_round.attackers_lost, contests - expected_kills, variance)
    return [
        DiceLuck(seat, total.contests, total.won, total.expected, total.verdict) for seat, total in enumerate(totals)
    ]
