"""Assembles the review of a finished war from the parts that its game supplies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from conquest.engine.narration.protocol import DiceLuck, Review, TurningPoint
from conquest.engine.narration.stories import Story, select_by_weight
from conquest.engine.narration.text import TemplateSelector, Text
from conquest.engine.protocol import Standing


@dataclass(frozen=True)
class TurnSummary:
    turn: int
    headline: str
    weight: float
    render_text: Callable[[int], Text] | None
    """Takes the turn's index among the turning points. None if the turn cannot be a turning point."""

    @classmethod
    def from_lead(cls, war_id: str, turn: int, lead: Story) -> "TurnSummary":
        """Creates a summary from the turn's `lead` story."""
        headline = lead.render_headline(TemplateSelector(war_id, turn))
        return cls(turn, headline, lead.weight, lambda index: lead.render_text(TemplateSelector(war_id, turn)))


def build_review(
    *,
    headline: str,
    paragraphs: Iterable[Text],
    summaries: Sequence[TurnSummary],
    max_turning_points: int,
    picture: object,
    standings: Sequence[Standing],
    explain_score: Callable[[Standing], str],
    luck: Sequence[DiceLuck] = (),
    luck_note: str = "",
) -> Review:
    """`summaries` are in turn order. Empty `paragraphs` are dropped."""
    candidates = [summary for summary in summaries if summary.render_text]
    return Review(
        headline=headline,
        paragraphs=[paragraph for paragraph in paragraphs if paragraph],
        turning_points=[
            TurningPoint(summary.turn, summary.headline, summary.render_text(index))
            for index, summary in enumerate(select_by_weight(candidates, max_turning_points))
            if summary.render_text
        ],
        headlines={summary.turn: summary.headline for summary in summaries},
        picture=picture,
        arithmetic=[explain_score(row) for row in sorted(standings, key=lambda row: row.seat)],
        luck=list(luck),
        luck_note=luck_note,
    )
