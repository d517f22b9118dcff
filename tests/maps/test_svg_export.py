"""SVG export of a map."""

from xml.etree import ElementTree

from conquest.maps.svg_export import render_svg
from conquest.maps.weekly_board import build_world_map
from tests.support.week_factory import CITIES_BY_COVERAGE, build_week_from_rows


def test_a_picture_shows_every_province_strait_and_name_as_text():
    world = build_world_map(build_week_from_rows([('odd"-xx', "<b>R&D</b>", 64.1, -21.9), *CITIES_BY_COVERAGE]))
    svg = ElementTree.fromstring(render_svg(world))

    def find_elements(kind):
        return svg.findall(f".//*[@class='{kind}']")

    assert {path.get("data-province"): path.get("d") for path in find_elements("province")} == {
        id_: cell.path for id_, cell in world.provinces.items()
    }
    assert [path.get("d") for path in find_elements("strait")] == [strait.path for strait in world.straits]
    assert {label.text for label in find_elements("name")} == {cell.name for cell in world.provinces.values()}
    assert "Natural Earth" in find_elements("credit")[0].text
