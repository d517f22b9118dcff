import pytest

from conquest.engine.narration.text import (
    LiteralText,
    TemplateSelector,
    format_count,
    format_ordinal,
    format_sentence,
    format_text,
    join_with_and,
    to_plain_text,
)


@pytest.mark.parametrize(
    ("count", "expected"),
    [
        (0, "no spies were"),
        (1, "one spy was"),
        (2, "two spies were"),
        (13, "13 spies were"),
        (1200, "1,200 spies were"),
    ],
)
def test_a_count_agrees_with_its_noun_and_verb(count, expected):
    assert to_plain_text(format_text("{n:spy} {n:was|were}", n=count)) == expected


def test_a_counted_noun_gets_its_regular_plural():
    plurals = [format_count(2, noun) for noun in ("fort", "territory", "day", "loss", "push")]
    assert plurals == ["2 forts", "2 territories", "2 days", "2 losses", "2 pushes"]
    assert format_count(1, "territory") == "1 territory"


def test_a_sentence_gets_its_capitals_but_a_name_stays_as_typed():
    assert to_plain_text(format_sentence("{n} fell. {n:soldier} ran.", n=2)) == "Two fell. Two soldiers ran."
    assert (
        to_plain_text(format_sentence("{who} won. {who} slept.", who=(LiteralText("mira {n}"),)))
        == "mira {n} won. mira {n} slept."
    )


def test_lists_and_ordinals():
    assert [to_plain_text(join_with_and("abc"[:count])) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [format_ordinal(number) for number in (2, 11, 21, 112, 123)] == ["second", "11th", "21st", "112th", "123rd"]


@pytest.mark.parametrize("count", range(1, 13))
def test_selector_uses_every_variant_before_repeating(count):
    variants = [f"way {number}" for number in range(count)]
    selector = TemplateSelector("war", 4)
    assert len({TemplateSelector("war", turn).render_sentence(variants) for turn in range(5, 5 + count)}) == count
    assert len({selector.render_sentence(variants) for _ in variants}) == count
