"""Redacts every form of a city's name from a headline: Kiev, Parisians, New Yorkers, LA28."""

import re
from functools import cache

from conquest.daily.models import BLANK
from conquest.daily.story_filter import find_countries
from conquest.news.reading.name_matching import load_name_index
from conquest.news.reading.tokenizer import load_dictionary, to_lookup_key

WORD = re.compile(r"[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*")
STEM_LENGTH = 4
RUN_OF_BLANKS = re.compile(rf"{BLANK}(?:(?:[ -]|\. ?| de ){BLANK})+")
# These are redacted only when adjacent to another part of the name.
GENERIC_NAME_PARTS = {
    "new",
    "city",
    "strip",
    "town",
    "port",
    "san",
    "santa",
    "sao",
    "saint",
    "st",
    "los",
    "las",
    "el",
    "al",
    "de",
}
CITY_RANK_PATTERN = re.compile(
    r"\bcapital\b|\b(?:largest|biggest|most populous|second|main)[ -](?:city|port)\b", re.IGNORECASE
)
CITY_NICKNAME_PATTERN = re.compile(
    r"\b(?:Big (?:Apple|Easy)|City of (?:Lights?|Angels|Love)|(?:Eternal|Windy|Motor|Mother|Lion|Sin) City"
    r"|Tinseltown)\b",
    re.IGNORECASE,
)


def has_city_description(title: str) -> bool:
    """Phrases such as “France’s capital” and “the Big Apple” identify a city even after redaction."""
    return bool(CITY_NICKNAME_PATTERN.search(title) or (CITY_RANK_PATTERN.search(title) and find_countries(title)))


def redact_city(title: str, city_id: str) -> str:
    """Replaces each form of the city's name in `title` with BLANK."""
    names = _index_names_by_city()[city_id]
    parts = {part for name in names for part in name.split()} - GENERIC_NAME_PARTS
    roots = parts.intersection([*names, *city_id.split("-")[:-1]])
    words = [word for word in WORD.finditer(title) if not word[0].islower()]
    hidden = {
        word for word in words if to_lookup_key(word[0]) in parts or any(_is_derived_from(root, word) for root in roots)
    }
    edges = {edge for word in hidden for edge in (word.start() - 1, word.end() + 1)}
    hidden |= {
        word for word in words if to_lookup_key(word[0]) in GENERIC_NAME_PARTS and edges.intersection(word.span())
    }
    for word in sorted(hidden, key=lambda word: -word.start()):
        title = f"{title[: word.start()]}{BLANK}{title[word.end() :]}"
    return RUN_OF_BLANKS.sub(BLANK, title)


def _is_derived_from(root: str, word: re.Match[str]) -> bool:
    key = to_lookup_key(word[0])
    is_ordinary = word.start() == 0 and key in load_dictionary()
    return len(root) >= STEM_LENGTH and not is_ordinary and key.startswith(root[: min(STEM_LENGTH, len(root) - 1)])


@cache
def _index_names_by_city() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name, cities in load_name_index().cities.items():
        for entry in cities:
            names.setdefault(entry.id, []).append(name)
    return names
