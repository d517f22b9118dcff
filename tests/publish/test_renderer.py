"""Rendering pages, and the map's geometry."""

import re

import pytest
import shapely

from conquest.publish.map_drawing.markers import build_arrow_path, layout_markers
from conquest.publish.renderer import get_environment, sanitize_url
from tests.support.map_parser import build_outlines, build_test_map
from tests.support.week_factory import build_test_week


@pytest.mark.parametrize("url", ["javascript:alert(1)", " JavaScript://https://a", "data:,x", "//a.example", "", None])
def test_only_web_addresses_become_links(url):
    assert sanitize_url(url) == ""
    assert sanitize_url(" HTTPS://a.example/b?c=d ") == "HTTPS://a.example/b?c=d"


def test_a_headline_and_its_address_stay_text():
    page = get_environment().from_string(
        '{% import "parts.html" as parts %}{{ parts.render_external_link(url, text) }}'
    )
    link = page.render(url='https://a.example/"><b>', text="<script>")
    assert re.findall(r"<\w+", link) == ["<a"]


@pytest.mark.parametrize("seats", [2, 5])
def test_markers_are_separated_without_leaving_their_provinces(seats):
    map_ = build_test_map(build_test_week(), seats)
    unspread, spread = (layout_markers(map_, [], spread=spread) for spread in (False, True))
    assert sum(marker.size for marker in spread.values()) > sum(marker.size for marker in unspread.values())
    for id_, outline in build_outlines(map_).items():
        assert outline.contains(
            shapely.Point(spread[id_].x, spread[id_].y).buffer(min(50, map_.provinces[id_].room - 2))
        )


def test_an_arrow_takes_the_short_way_round_the_wrap():
    map_ = build_test_map(build_test_week(), 5)
    markers = layout_markers(map_, [], spread=True)
    west, *_, east = sorted(markers, key=lambda id_: markers[id_].x)
    start, _, _, _, end, _ = map(int, re.findall(r"-?\d+", build_arrow_path(map_, markers, east, west)))
    assert markers[east].x < start < end
