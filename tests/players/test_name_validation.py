"""Normalizing player names, and rejecting reserved and confusable ones."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conquest.core.errors import RequestError
from conquest.players import name_validation


def get_error_code(name):
    with pytest.raises(RequestError) as raised:
        name_validation.validate_name(name)
    return raised.value.code


@pytest.mark.parametrize(
    "name",
    [
        "Ada",
        "Q",
        "O'Neill",
        "Jean-Luc",
        "Nguyễn Thị Minh",
        "Иван",
        "李雷",
        "さくら",
        "김민준",
        "प्रियंका",
        "น้ำผึ้ง",
        "محمد",
        "علی\u200cرضا",
        "Botticelli",
        "Robot Bot",
        "Marcos",
        "Smoke 3f9a2c 1",
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert name_validation.validate_name(name) == name


@pytest.mark.parametrize("typed", ["  José  Luis ", "Jose\u0301\u00a0Luis\r\n", "\ufeffJosé\tLuis"])
def test_spacing_and_encoding_are_normalized(typed):
    assert name_validation.validate_name(typed) == "José Luis"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "name_empty"),
        (" - ", "name_empty"),
        ("\u3164", "name_empty"),
        ("a" * 25, "name_too_long"),
        ("<b>Ada</b>", "name_unreadable"),
        ("@Ada", "name_unreadable"),
        ("Ada\u202e", "name_unreadable"),
        ("Ada\0", "name_unreadable"),
        ("x" + "\u0336" * 9, "name_unreadable"),
    ],
)
def test_an_invalid_name_is_refused_with_its_cause(typed, code):
    assert get_error_code(typed) == code


@pytest.mark.parametrize(
    "typed",
    [
        "marco",
        "Маrсо",
        "MARC0",
        "rnarco",
        "Márco",
        "M a r c o",
        "Mar\u200dco.",
        "𝐌𝐚𝐫𝐜𝐨",
        "ᴍᴀʀᴄᴏ",
        "Marco\u3164",
        "departed generaI",
        "Bot Anvil",
        "B0t Ada",
        "Воt_Ada",
        "_bot-Ada",
        "Bot\u3164Ada",
        "B\u200dot Ada",
    ],
)
def test_reserved_names_are_refused(typed):
    assert get_error_code(typed) == "name_reserved"


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Ada", "ADA"),
        ("Ada", "Аdа"),
        ("Bill", "BiII"),
        ("Ian", "ian"),
        ("Zoë", "Zoe"),
        ("Νικος", "νικος"),
        ("Иван", "ИВАН"),
        ("Strauß", "STRAUSS"),
    ],
)
def test_names_that_look_alike(name, other):
    assert name_validation.are_confusable(name, other)


@pytest.mark.parametrize(
    ("name", "other"), [("Ada", "Ida"), ("Ada 1", "Ada 2"), ("राम", "रमा"), ("李雷", "李磊"), ("かな", "がな")]
)
def test_names_that_do_not_look_alike(name, other):
    assert not name_validation.are_confusable(name, other)


@settings(max_examples=300)
@given(st.text(st.characters(categories=["L", "M", "N", "Zs"]), max_size=8))
def test_an_accepted_name_is_accepted_again_and_looks_like_its_capitals(typed):
    name = None
    with suppress(RequestError):
        name = name_validation.validate_name(typed)
    if name:
        assert name_validation.validate_name(name) == name
        assert name_validation.are_confusable(name, name.upper())
