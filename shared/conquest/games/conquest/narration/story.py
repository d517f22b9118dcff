"""A Conquest story, with the layout fields that a dispatch needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from conquest.engine.narration.stories import Story, Variants

Section = Literal["outcome", "sweep", "battles", "diplomacy", "covert", "economy", "standings"]


@dataclass(frozen=True)
class TurnStory(Story):
    """Its weight is at most 100."""

    brief: Variants = ()
    """Variants of a clause that replaces the story when its section is full."""
    substories: Sequence["TurnStory"] = ()
    """The stories that this one summarizes. If it is the lead, the first follows it and the rest are omitted."""
    section: Section = field(kw_only=True)
