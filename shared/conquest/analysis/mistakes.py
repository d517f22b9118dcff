"""Compares a seat's orders with the bots'. Screening is cheap and noisy, so verification uses new samples."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from conquest.analysis.context import AnalysisContext, Estimate
from conquest.analysis.decisions import Decision, Play
from conquest.analysis.models import DECIMAL_PLACES, Mistake
from conquest.analysis.reasons import explain_difference
from conquest.analysis.samples import DecisionSimulator
from conquest.engine.protocol import BotLevel

MIN_LOSS = 0.001
SCREENING_LEVELS: tuple[BotLevel, ...] = ("normal", "easy")
SCREENING_RIVAL_LEVELS: tuple[BotLevel, ...] = ("easy", "easy")
VERIFICATION_RIVAL_LEVELS: tuple[BotLevel, ...] = ("easy", "normal", "normal")
"""Each rival has one plan for each entry, and each sample combines the rivals' plans at random."""


class Comparison(NamedTuple):
    play: Play
    gains: list[float]
    """For each sample, the win probability with `play` minus that with the orders given."""
    given_outcomes: list[Estimate]
    outcomes: list[Estimate]


def screen_decision(context: AnalysisContext, decision: Decision, decision_index: int) -> float | None:
    """Returns a rough loss, which may be negative, or None if the bots would have given the same orders."""
    simulator = _create_simulator(context, decision, decision_index)
    sample_indexes = range(context.evaluator.sample_counts.screening)
    best = _find_best_play(simulator, decision, SCREENING_LEVELS, SCREENING_RIVAL_LEVELS, sample_indexes, is_deep=False)
    return None if best is None else fmean(best.gains)


def verify_decision(context: AnalysisContext, decision: Decision, decision_index: int) -> Mistake | None:
    """Returns None unless the loss exceeds both MIN_LOSS and its standard error."""
    simulator, counts = _create_simulator(context, decision, decision_index), context.evaluator.sample_counts
    sample_indexes = range(counts.screening, counts.screening + counts.verification)
    extra_level: BotLevel = "hard" if context.seat_count <= context.evaluator.max_seats_for_hard_bot else "normal"
    levels = *SCREENING_LEVELS, extra_level
    best = _find_best_play(simulator, decision, levels, VERIFICATION_RIVAL_LEVELS, sample_indexes, is_deep=True)
    if best is None or (loss := fmean(best.gains)) <= max(MIN_LOSS, stdev(best.gains) / sqrt(len(best.gains))):
        return None
    return Mistake(
        seat=decision.seat,
        turn=decision.turn,
        loss=round(loss, DECIMAL_PLACES),
        better_orders=context.game.orders_codec.dump(best.play.orders),
        reason=explain_difference(context, decision.seat, best.given_outcomes, best.outcomes),
    )


def _create_simulator(context: AnalysisContext, decision: Decision, decision_index: int) -> DecisionSimulator:
    return DecisionSimulator(context, decision, context.derive_seed(decision.turn, decision_index))


def _find_best_play(
    simulator: DecisionSimulator,
    decision: Decision,
    levels: Sequence[BotLevel],
    rival_levels: Sequence[BotLevel],
    sample_indexes: range,
    *,
    is_deep: bool,
) -> Comparison | None:
    candidates: list[Play] = []
    for index, level in enumerate(levels):
        play = simulator.choose_play(level, index)
        if all(play.orders != other.orders for other in (decision.play, *candidates)):
            candidates.append(play)
    candidates = [play for play in candidates if not is_deep or simulator.is_legal(play)]
    if not candidates:
        return None

    def simulate_samples(play: Play) -> list[Estimate]:
        return [simulator.simulate_play(play, index, rival_levels, is_deep) for index in sample_indexes]

    def compare_play(play: Play) -> Comparison:
        outcomes = simulate_samples(play)
        gains = [
            outcome.probabilities[decision.seat] - given.probabilities[decision.seat]
            for given, outcome in zip(given_outcomes, outcomes, strict=True)
        ]
        return Comparison(play, gains, given_outcomes, outcomes)

    given_outcomes = simulate_samples(decision.play)
    return max(map(compare_play, candidates), key=lambda comparison: fmean(comparison.gains))
