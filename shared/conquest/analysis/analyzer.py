"""Runs an analysis one task at a time: first each turn, and then each shortlisted decision."""

from collections.abc import Callable, Iterable, Sequence

from conquest.analysis.context import AnalysisContext
from conquest.analysis.decisions import Decision, list_decisions
from conquest.analysis.history import HistoryStep
from conquest.analysis.mistakes import screen_decision, verify_decision
from conquest.analysis.models import Analysis, AnalysisProgress, Finding, Suspect
from conquest.analysis.swings import analyze_swing
from conquest.engine.narration.stories import limit_per_group

MISTAKES_PER_SEAT = 3
SUSPECTS_PER_SEAT = 4

TurnLoader = Callable[[int], Sequence[HistoryStep]]
"""Returns the steps of a resolved turn, given its number."""


def analyze_war(context: AnalysisContext, load_turn: TurnLoader) -> AnalysisProgress:
    progress = AnalysisProgress()
    while not is_complete(context, progress):
        progress = run_task(context, progress, load_turn)
    return progress


def is_complete(context: AnalysisContext, progress: AnalysisProgress) -> bool:
    return len(progress.turns) == context.turn_count and not progress.suspects


def compute_completed_share(context: AnalysisContext, progress: AnalysisProgress) -> float:
    """Returns a fraction that never decreases. The turns count for half, and the suspects for the other half."""
    if len(progress.turns) < context.turn_count:
        return len(progress.turns) / context.turn_count / 2
    return 1 - len(progress.suspects) / (SUSPECTS_PER_SEAT * context.seat_count) / 2


def run_task(context: AnalysisContext, progress: AnalysisProgress, load_turn: TurnLoader) -> AnalysisProgress:
    """`progress` must not be complete."""
    if len(progress.turns) < context.turn_count:
        turn = len(progress.turns) + 1
        steps = load_turn(turn)
        swing = analyze_swing(context, turn, steps, progress.turns[-1] if progress.turns else None)
        suspects = screen_decisions(context, enumerate(list_decisions(context, turn, steps)))
        return progress.copy_with(
            turns=[*progress.turns, swing],
            suspects=select_suspects([*progress.suspects, *suspects]),
            is_chart_reliable=context.model.meets_goals and context.evaluator.is_measured(steps[0].before),
        )
    suspect, *remaining = progress.suspects
    decision = list_decisions(context, suspect.turn, load_turn(suspect.turn))[suspect.decision_index]
    mistake = verify_decision(context, decision, suspect.decision_index)
    found = [Finding(mistake=mistake, decision_index=suspect.decision_index)] if mistake else []
    return progress.copy_with(suspects=remaining, findings=select_findings([*progress.findings, *found]))


def build_analysis(progress: AnalysisProgress) -> Analysis:
    return Analysis(turns=progress.turns, mistakes=[finding.mistake for finding in progress.findings])


def screen_decisions(context: AnalysisContext, indexed_decisions: Iterable[tuple[int, Decision]]) -> list[Suspect]:
    return [
        Suspect(seat=decision.seat, turn=decision.turn, decision_index=index, loss=loss)
        for index, decision in indexed_decisions
        if (loss := screen_decision(context, decision, index)) is not None
    ]


def select_suspects(suspects: Iterable[Suspect]) -> list[Suspect]:
    """Returns the costliest suspects of each seat, with at most one for each turn."""
    ranked = sorted(suspects, key=lambda suspect: (suspect.seat, -suspect.loss))
    one_per_turn = limit_per_group(ranked, 1, lambda suspect: (suspect.seat, suspect.turn))
    return limit_per_group(one_per_turn, SUSPECTS_PER_SEAT, lambda suspect: suspect.seat)


def select_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Returns the costliest findings of each seat."""
    ranked = sorted(findings, key=lambda finding: (finding.mistake.seat, -finding.mistake.loss))
    return limit_per_group(ranked, MISTAKES_PER_SEAT, lambda finding: finding.mistake.seat)
