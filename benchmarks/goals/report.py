"""Benchmark results and their Markdown tables."""

from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class GoalResult:
    label: str
    measured: str
    baseline: str
    goal: str
    is_met: bool | None
    """None if the baseline is not installed."""


@dataclass(frozen=True)
class MarkdownTable:
    name: str
    """The NAME in the document's `<!-- bench: NAME -->` marker."""
    header: tuple[str, ...]
    lines: list[tuple[str, ...]]

    def to_markdown(self):
        lines = [self.header, ["---"] * len(self.header), *self.lines]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def build_goals_table(rows):
    verdicts = {True: "Yes", False: "**No**", None: "Not measured"}
    lines = [(row.label, row.measured, row.baseline, row.goal, verdicts[row.is_met]) for row in rows]
    return MarkdownTable("goals", ("What", "Conquest", "Baseline", "Goal", "Met"), lines)


def measure_part(part):
    results = []
    for result in import_module(f"{__package__}.{part}").measure_goals():
        results.append(result)
        if isinstance(result, GoalResult):
            print(f"  {result.label}: {result.measured}", flush=True)
    return results
