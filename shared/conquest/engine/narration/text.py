"""Text templates. Names and headlines stay separate segments, so they are never parsed as templates."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import gcd
from string import Formatter

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


@dataclass(frozen=True, slots=True)
class LiteralText:
    """Untrusted text: a player's name with its `seat`, or a headline with an optional `url`."""

    text: str
    seat: int | None = None
    url: str | None = None


Text = tuple[str | LiteralText, ...]
TemplateValue = str | int | Text


def format_text(template: str, **values: TemplateValue) -> Text:
    """Fills `{name}`. `{n}` spells a number, `{n:soldier}` counts a noun, and `{n:was|were}` agrees with it."""
    pieces: list[str | LiteralText] = []
    for literal, name, format_spec in _parse_template(template):
        if literal:
            pieces.append(literal)
        if name:
            value = values[name]
            if not isinstance(value, tuple):
                value = (value if isinstance(value, str) else _format_number(value, format_spec),)
            pieces += capitalize_text(value) if literal.endswith(". ") else value
    return tuple(pieces)


def format_sentence(template: str, **values: TemplateValue) -> Text:
    return capitalize_text(format_text(template, **values))


def capitalize_text(text: Text) -> Text:
    first = text[0] if text else None
    return (first[:1].upper() + first[1:], *text[1:]) if isinstance(first, str) else text


def join_text(parts: Iterable[Text | str], separator: str = " ") -> Text:
    pieces: list[str | LiteralText] = []
    for part in parts:
        if part:
            pieces += [separator, part] if isinstance(part, str) else [separator, *part]
    return tuple(pieces[1:])


def join_with_and(parts: Iterable[Text | str]) -> Text:
    """Returns "A, B and C"."""
    items = list(parts)
    return join_text([join_text(items[:-1], ", "), *items[-1:]], " and ")


def merge_strings(text: Text) -> list[str | LiteralText]:
    """Returns the pieces of `text` with adjacent strings concatenated."""
    pieces: list[str | LiteralText] = []
    for piece in text:
        if isinstance(piece, str) and pieces and isinstance(pieces[-1], str):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def to_plain_text(text: Text) -> str:
    return "".join([piece if isinstance(piece, str) else piece.text for piece in text])


def spell_number(number: int) -> str:
    return NUMBERS[number] if 0 <= number < len(NUMBERS) else f"{number:,}"


def format_ordinal(number: int) -> str:
    if 1 <= number <= len(ORDINALS):
        return ORDINALS[number - 1]
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def pluralize_noun(count: int, noun: str) -> str:
    if count == 1:
        return noun
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "sh", "ch", "x")) else f"{noun}s"


def format_count(count: int, noun: str) -> str:
    """Returns text such as "3 territories"."""
    return f"{count} {pluralize_noun(count, noun)}"


def add_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def format_signed(number: int | float) -> str:
    return f"{number:+g}".replace("-", "−")


class TemplateSelector:
    """Selects template variants, deterministically for a war and turn, and in rotation across turns."""

    def __init__(self, war_id: str, turn: int) -> None:
        self._war_id, self._turn = war_id, turn
        self._use_counts: Counter[str] = Counter()

    def render_phrase(self, variants: Sequence[str], **values: TemplateValue) -> Text:
        topic, count = variants[0], len(variants)
        # Repeated use in one turn advances by `stride`, to avoid the variant that the next turn selects.
        stride = next(step for step in range(count // 3 + 1, count + 2) if gcd(step, count) == 1)
        index = (self._turn + stride * self._use_counts[topic]) % count
        self._use_counts[topic] += 1
        return format_text(variants[_shuffle_indexes(self._war_id, topic, count)[index]], **values)

    def render_sentence(self, variants: Sequence[str], **values: TemplateValue) -> Text:
        return capitalize_text(self.render_phrase(variants, **values))


@lru_cache(maxsize=4096)
def _shuffle_indexes(war_id: str, topic: str, count: int) -> list[int]:
    # Only random() is guaranteed to return the same sequence in every Python version.
    rng = random.Random(f"{war_id}:{topic}")
    return sorted(range(count), key=lambda _: rng.random())


@lru_cache(maxsize=4096)
def _parse_template(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, format_spec or "") for literal, name, format_spec, _ in Formatter().parse(template)]


def _format_number(number: int, format_spec: str) -> str:
    """A `format_spec` that starts with `#` prints digits instead of words."""
    if "|" in format_spec:
        return format_spec.split("|")[number != 1]
    figure, noun = str(number) if format_spec.startswith("#") else spell_number(number), format_spec.removeprefix("#")
    return f"{figure} {pluralize_noun(number, noun)}" if noun else figure
