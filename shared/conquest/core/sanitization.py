"""Sanitising and comparing free text. Every function takes time linear in its input, or bounded by a length."""

import re
import unicodedata

from pydantic import BeforeValidator

# Control characters other than whitespace, bidirectional overrides, surrogates and invisible format controls.
UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
ASCII_EQUIVALENTS = {
    "'": "\u2018\u2019\u201a\u201b\u2032\u2035\u02b9\u02bc\u00b4`\uff07",
    '"': "\u201c\u201d\u201e\u201f\u2033\u2036\uff02",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d",
    ".": "\u2024\uff0e",
    " ": "\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
}
PUNCTUATION_TABLE = {ord(variant): plain for plain, variants in ASCII_EQUIVALENTS.items() for variant in variants}
MAX_COMPOSITION_RATIO = 4
"""NFC composes at most this many code points into one."""


def sanitize_text(text: str) -> str:
    """Removes unprintable characters, and collapses each run of whitespace to one space."""
    return " ".join(UNPRINTABLE.sub("", text).split())


SANITIZED = BeforeValidator(lambda value: sanitize_text(value) if isinstance(value, str) else value)
"""Annotates a string field. Constraints that precede it in the annotation apply to the sanitised value."""


def truncate_text(text: str, max_length: int) -> str:
    """Ends a longer `text` with an ellipsis, which counts toward `max_length`."""
    return text if len(text) <= max_length else f"{text[: max_length - 1]}…"


def normalize_within(text: str, max_length: int) -> str:
    """Returns `text` in NFC, or unchanged if even its NFC would exceed `max_length`.

    Normalisation takes time quadratic in the length of a run of combining marks.
    """
    return unicodedata.normalize("NFC", text) if len(text) <= MAX_COMPOSITION_RATIO * max_length else text


def fold_punctuation(text: str) -> str:
    """Replaces typographic quotes, primes, dashes and spaces with ASCII. Every character keeps its index."""
    return text.translate(PUNCTUATION_TABLE)


def fold_for_comparison(text: str) -> str:
    """Returns a key that ignores letter case, spacing and typographic punctuation."""
    return sanitize_text(fold_punctuation(text)).casefold()
