"""Converts Marco's narration to a message's segments, in which a number stands for a person's current name."""

from conquest.engine.narration.text import LiteralText, Text
from conquest.store.models.chat import Segments


def build_name_placeholder(number: int) -> Text:
    """`number` is a participant's index at a table, or a member's number in a club."""
    return (LiteralText("", seat=number),)


def to_segments(text: Text) -> Segments:
    """Replaces each name placeholder with its number, and concatenates adjacent strings."""
    segments: Segments = []
    for piece in text:
        segment = piece if isinstance(piece, str) else piece.text if piece.seat is None else piece.seat
        if segments and isinstance(segment, str) and isinstance(segments[-1], str):
            segments[-1] += segment
        else:
            segments.append(segment)
    return segments
