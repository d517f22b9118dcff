"""`read_titles` on arbitrary input, and its accuracy."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conquest.news.reading.data_files import read_toml
from conquest.news.reading.gazetteer import load_cities, load_places
from conquest.news.reading.reader import read_title, read_titles
from tests.support.reader_scoring import load_labeled_rows, score_reader
from tests.support.reference import requires_reference


def test_readings_come_in_the_order_of_the_titles():
    readings = read_titles(["Earthquake shakes Quito", "", "Chess club meets in Oslo"])
    assert [(reading.kind, reading.places) for reading in readings] == [
        ("quake", [load_places()["quito-ec"]]),
        ("none", []),
        ("none", [load_places()["oslo-no"]]),
    ]


@pytest.mark.parametrize(
    "title", ["", " \n\t", "🔥🌪️", "東京で地震", "زلزال", "&amp;&#0;&#xD800;", "\ud800", "'s", "- | -"]
)
def test_a_title_without_english_words_says_nothing(title):
    reading = read_title(title)
    assert (reading.kind, reading.places) == ("none", [])


def test_only_the_start_of_a_huge_title_is_read():
    reading = read_title("Earthquake shakes Quito " + "and so on " * 1_000_000 + "in Oslo")
    assert [place.id for place in reading.places] == ["quito-ec"]


@given(st.lists(st.sampled_from(["Paris", "in", "'s", ",", "-", "New", "York", "US", "strike", " ", " "]) | st.text()))
def test_any_text_is_read(parts):
    reading = read_title("".join(parts))
    assert 0 <= reading.confidence <= 1
    assert len(set(reading.places)) == len(reading.places)


def test_the_gazetteer_has_one_slug_a_city_largest_first():
    populations = [place.population for place in load_places().values()]
    assert len(load_places()) == len(load_cities()) > 30_000
    assert populations == sorted(populations, reverse=True)
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)+", id_) for id_ in load_places())


def test_every_other_spelling_belongs_to_a_city():
    assert set(read_toml("names")["cities"]) <= set(load_places())


@requires_reference
def test_real_headlines_are_read_well_enough():
    kind, city = score_reader(load_labeled_rows())
    assert kind.precision >= 0.90
    assert kind.recall >= 0.80
    assert city.precision >= 0.92
    assert city.recall >= 0.88
