"""Says why one play is better than another, from the differences between their simulated outcomes."""

from collections import defaultdict
from collections.abc import Sequence

from conquest.analysis.context import AnalysisContext, Estimate
from conquest.engine.narration.text import pluralize_noun

MIN_DIFFERENCE = 0.1
MAX_OWN_DIFFERENCE_COUNT = 2
DEFAULT_REASON = "The better orders keep about as much, and leave a better position for the turns that follow."


def explain_difference(
    context: AnalysisContext, seat: int, given_outcomes: Sequence[Estimate], better_outcomes: Sequence[Estimate]
) -> str:
    def list_gains(*, is_own: bool) -> list[str]:
        given = _average_quantities(given_outcomes, seat, is_own)
        better = _average_quantities(better_outcomes, seat, is_own)
        return _list_gains(context, given, better, sign=1 if is_own else -1)

    clauses = []
    if own_gains := list_gains(is_own=True):
        clauses.append(f"you with {' and '.join(own_gains[:MAX_OWN_DIFFERENCE_COUNT])}")
    if rival_losses := list_gains(is_own=False):
        clauses.append(f"your rivals with {rival_losses[0]}")
    return f"On average, the better orders leave {', and '.join(clauses)}." if clauses else DEFAULT_REASON


def _average_quantities(outcomes: Sequence[Estimate], seat: int, is_own: bool) -> dict[str, float]:
    """Returns the mean quantities of the contender of `seat`, or else the mean sums over its rivals."""
    means: dict[str, float] = defaultdict(float)
    for outcome in outcomes:
        for contender in outcome.contenders:
            if (seat in contender.seats) == is_own:
                for noun, count in contender.quantities.items():
                    means[noun] += count / len(outcomes)
    return means


def _list_gains(context: AnalysisContext, given: dict[str, float], better: dict[str, float], sign: int) -> list[str]:
    """Returns phrases for the differences that favor the seat, largest relative difference first."""
    differences = {noun: better[noun] - given[noun] for noun in sorted({*given, *better})}
    favorable = [
        noun
        for noun, difference in differences.items()
        if difference * sign * (-1 if noun in context.evaluator.harmful_quantities else 1) >= MIN_DIFFERENCE
    ]
    favorable.sort(key=lambda noun: -abs(differences[noun]) / (2 + max(given[noun], better[noun])))
    return [_format_difference(differences[noun], noun) for noun in favorable]


def _format_difference(difference: float, noun: str) -> str:
    amount = round(abs(difference), 0 if abs(difference) >= 5 else 1)
    return f"{amount:g} {'more' if difference > 0 else 'fewer'} {pluralize_noun(1 if amount == 1 else 2, noun)}"
