"""Validates a chat message and parses its mentions."""

import re
import unicodedata
from collections.abc import Sequence

from conquest.core.errors import InvalidRequestError
from conquest.core.sanitization import fold_punctuation, normalize_within, sanitize_text
from conquest.store.models.chat import Participant, Segments

MAX_MESSAGE_LENGTH = 500
# A letter or digit next to a name makes it part of a longer word, except in scripts that are written without spaces.
SPACED_LETTER = r"[^\W\u0e00-\u0eff\u3040-\ud7af]"
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def validate_message(raw_text: str) -> str:
    text = normalize_within(sanitize_text(raw_text), MAX_MESSAGE_LENGTH)
    if len(text) > MAX_MESSAGE_LENGTH:
        raise InvalidRequestError(
            "line_too_long", f"A line can have {MAX_MESSAGE_LENGTH} characters at most, and this has {len(text)}."
        )
    if not any(map(_is_visible, text)):
        raise InvalidRequestError("line_empty", "There is nothing in that line.")
    return text


def parse_segments(text: str, participants: Sequence[Participant]) -> Segments:
    """Replaces each `@name` of a seated participant with their index. Ignores case, and prefers the longest name."""
    seated = [index for index, participant in enumerate(participants) if participant.seat is not None]
    seated.sort(key=lambda index: -len(participants[index].name))
    names = "|".join(f"({re.escape(fold_punctuation(participants[index].name))})" for index in seated)
    segments: Segments = []
    end = 0
    for mention in re.finditer(rf"@(?:{names})(?!{SPACED_LETTER})", fold_punctuation(text), re.IGNORECASE):
        if mention.start() > end and re.match(SPACED_LETTER, text[mention.start() - 1]):
            continue
        segments += [text[end : mention.start()], seated[(mention.lastindex or 1) - 1]]
        end = mention.end()
    return [segment for segment in (*segments, text[end:]) if segment != ""]


def _is_visible(character: str) -> bool:
    # An emoji that is newer than this Python's Unicode database has the category Cn (unassigned).
    category = unicodedata.category(character)
    return (category[0] in "LNPS" or category == "Cn") and character not in BLANK_LETTERS
