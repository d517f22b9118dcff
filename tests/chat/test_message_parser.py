"""Parsing chat text into text segments and mentions."""

import pytest

from conquest.chat.message_parser import parse_segments, validate_message
from conquest.core.errors import InvalidRequestError
from conquest.store.models.chat import Participant

NAMES = ["Ada", "Ada Lovelace", "O'Hara", "J. R.", "Éloïse", "太郎"]
PARTICIPANTS = [*(Participant(name=name, seat=seat) for seat, name in enumerate(NAMES)), Participant(name="Gone")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@Ada, hello", [0, ", hello"]),
        ("hi @ada  LOVELACE!", ["hi ", 1, "!"]),
        ("@Ada Lovelaces", [0, " Lovelaces"]),
        ("@Ada's turn", [0, "'s turn"]),
        ("(@O’Hara) @j. r.", ["(", 2, ") ", 3]),
        ("@e\u0301loi\u0308se", [4]),
        ("ねえ@太郎さん", ["ねえ", 5, "さん"]),
        ("@Ada@O'Hara", [0, 2]),
        ("@Adam, me@ada.example, @Gone, @JX RX, Ada", ["@Adam, me@ada.example, @Gone, @JX RX, Ada"]),
        ("\ufeffa\x00\u202eb\tc\r\n", ["ab c"]),
        ("👨‍👩‍👧", ["👨‍👩‍👧"]),
    ],
)
def test_what_is_typed_becomes_text_and_mentions(text, expected):
    assert parse_segments(validate_message(text), PARTICIPANTS) == expected


@pytest.mark.parametrize("text", ["", " \n", "\u200b\u200d", "\u3164", "\u0301"])
def test_a_line_without_visible_characters_is_refused(text):
    with pytest.raises(InvalidRequestError, match="nothing in that line"):
        validate_message(text)
