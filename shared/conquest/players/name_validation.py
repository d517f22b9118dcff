"""Validates player names, and detects confusable ones."""

import re
import unicodedata

from conquest.core.errors import InvalidRequestError, RequestError
from conquest.core.sanitization import fold_punctuation, normalize_within
from conquest.store.models.account import DELETED_PLAYER_NAME

MAX_NAME_LENGTH = 24
MAX_CONSECUTIVE_MARK_COUNT = 3
PUNCTUATION = " .'-_·・"
# Persian and the Indic scripts need these to spell ordinary names.
JOINERS = "\u200c\u200d"
ACCENTS = re.compile("[\u0300-\u036f]")
RESERVED_NAMES = ("Marco", DELETED_PLAYER_NAME)


def validate_name(raw_text: str) -> str:
    """Returns the normalized name. Raises RequestError if it is invalid or reserved."""
    spelling = fold_punctuation(raw_text).replace("\ufeff", "").replace("…", "...")
    name = normalize_within(" ".join(spelling.split()), MAX_NAME_LENGTH)
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidRequestError("name_too_long", f"A name can have {MAX_NAME_LENGTH} characters at most.")
    if not all(_is_word_character(character) or character in PUNCTUATION + JOINERS for character in name):
        raise InvalidRequestError(
            "name_unreadable", "A name can hold letters of any script, digits, spaces and . ' - _ only."
        )
    if "M" * (MAX_CONSECUTIVE_MARK_COUNT + 1) in "".join(map(_get_major_category, name)):
        raise InvalidRequestError("name_unreadable", f"A letter can carry {MAX_CONSECUTIVE_MARK_COUNT} marks at most.")
    if not any(map(str.isalnum, _compute_skeleton(name))):
        raise InvalidRequestError("name_empty", "A name needs at least one letter or digit.")
    if any(are_confusable(name, reserved) for reserved in RESERVED_NAMES):
        raise RequestError("name_reserved", "That name, or one that looks like it, belongs to the game. Try another.")
    if are_confusable(_get_first_word(name), "Bot"):
        raise RequestError("name_reserved", "Only bots have names that start with the word “Bot”. Try another.")
    return name


def are_confusable(first: str, second: str) -> bool:
    return not set(compute_name_keys(first)).isdisjoint(compute_name_keys(second))


def compute_name_keys(name: str) -> list[str]:
    """Names share a key if they differ only in case, accents, spacing, punctuation or confusable letters.

    A letter and its capital can be confusable with different letters, as ν and Ν are, so each case has a key.
    """
    return sorted({_compute_skeleton(name), _compute_skeleton(name.upper())})


def _compute_skeleton(name: str) -> str:
    import disarm

    unaccented = ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    skeleton = disarm.skeleton_key("".join(filter(_is_word_character, unaccented)), digit_policy="tr39")
    # Capital I is confusable with l, and case is ignored, so i also maps to l.
    return "".join(filter(_is_word_character, skeleton)).replace("i", "l").replace("rn", "m")


def _get_first_word(name: str) -> str:
    """Invisible letters, such as the Hangul filler, separate words as a space does."""
    spaced = "".join(
        letter if letter in JOINERS or _get_major_category(letter) == "M" or _compute_skeleton(letter) else " "
        for letter in name
    )
    return next(filter(_compute_skeleton, spaced.split()), "")


def _get_major_category(character: str) -> str:
    return unicodedata.category(character)[0]


def _is_word_character(character: str) -> bool:
    return _get_major_category(character) in "LMN"
