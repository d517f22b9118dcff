"""Identifies duplicates of a story: syndicated copies by fingerprint, and rewordings by their word stems."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl, urlsplit

SEPARATOR = re.compile(r"\s(?:[-–—|»·•]|::)\s")
NON_WORD_CHARACTERS = re.compile(r"[\W_]+")
TRACKING_PARAMETER_PREFIXES = ("utm_", "at_", "traffic_", "syn-", "maca", "ocid", "cmp", "smid", "partner")
CONNECTIVES = {"of", "the", "and", "on", "in", "de"}
MAX_OUTLET_WORD_COUNT = 5
MIN_DUPLICATE_STEM_SHARE = 0.5
"""Two headlines report the same story if they share at least this proportion of word stems."""


def normalize_title(text: str) -> str:
    return NON_WORD_CHARACTERS.sub("", unicodedata.normalize("NFKD", text).casefold())


def strip_outlet_suffix(title: str, outlet: str = "") -> str:
    """Removes a trailing outlet name from `title`, so that `… - The Denver Post` does not match Denver."""
    while separators := list(SEPARATOR.finditer(title)):
        head, tail = title[: separators[-1].start()], title[separators[-1].end() :]
        if not head.strip() or not _is_outlet_name(head, tail, outlet):
            break
        title = head.rstrip()
    return title


def compute_title_fingerprint(title: str) -> int:
    return _hash_text(normalize_title(title) or title)


def compute_url_fingerprint(url: str) -> int:
    try:
        parts = urlsplit(url)
    except ValueError:
        return _hash_text(url)
    query = [pair for pair in parse_qsl(parts.query) if not pair[0].lower().startswith(TRACKING_PARAMETER_PREFIXES)]
    return _hash_text(f"{parts.netloc}{parts.path}?{query}")


def is_duplicate_story(title: str, others: Iterable[str]) -> bool:
    """Whether any of `others` reports the same story as `title`, possibly in different words."""
    stems = _extract_stems(title)
    return any(len(stems & _extract_stems(other)) >= MIN_DUPLICATE_STEM_SHARE * len(stems) for other in others)


@lru_cache(maxsize=4096)
def _extract_stems(title: str) -> set[str]:
    return set(re.findall(r"\b(\w{4,5})\w*", title.casefold()))


def _is_outlet_name(head: str, tail: str, outlet: str) -> bool:
    if normalize_title(tail).removeprefix("the") in normalize_title(outlet):
        return True
    words = tail.split()
    is_name = not any(word.islower() and word not in CONNECTIVES and "." not in word for word in words)
    return is_name and len(words) <= MAX_OUTLET_WORD_COUNT and len(words) < len(head.split())


def _hash_text(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=6).digest())
