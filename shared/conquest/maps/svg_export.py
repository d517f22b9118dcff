"""A map as a standalone, labelled SVG picture."""

from collections.abc import Iterator
from html import escape

from shapely import Polygon, box

from conquest.engine.map_models import Cell, Map

WIDTH_PIXELS = 1600
LETTER_WIDTH = 0.6
"""The width of an average bold letter, as a share of the font size."""
CREDIT = "Coastlines: Natural Earth · Cities: GeoNames"
STYLE = """
.sea{fill:#d9e6ec}
.land{fill:#f5efe0;fill-rule:evenodd;stroke:#a9bcc4;stroke-width:2;stroke-linejoin:round}
.province{fill:none;stroke:#51483c;stroke-width:4;stroke-linejoin:round}
.strait{fill:none;stroke:#3b8fd4;stroke-width:10;stroke-linecap:round}
.city{fill:#b3261e}
text{font-family:sans-serif;fill:#1f1b16;text-anchor:middle;paint-order:stroke;stroke:#f5efe0;stroke-width:6;
stroke-linejoin:round}
.name{font-weight:bold}
.credit{text-anchor:end}
"""


def render_svg(map_data: Map) -> str:
    """Each province shows its city's name, and its base money and energy."""
    font_size = min(33, map_data.width // 50)
    outlines = "".join(
        f'<path class="province" data-province="{escape(id_)}" d="{cell.path}"/>'
        for id_, cell in map_data.provinces.items()
    )
    straits = "".join(f'<path class="strait" d="{strait.path}"/>' for strait in map_data.straits)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {map_data.width} {map_data.height}" '
        f'font-size="{font_size}"'
        f' width="{WIDTH_PIXELS}" height="{round(WIDTH_PIXELS * map_data.height / map_data.width)}">\n'
        f"<title>A board of {len(map_data.provinces)} provinces</title>\n<style>{STYLE}</style>\n"
        f'<rect class="sea" width="{map_data.width}" height="{map_data.height}"/>\n'
        f'<path class="land" d="{map_data.land}"/>\n'
        f"{_render_wrapped_group('provinces', outlines, map_data)}{_render_wrapped_group('straits', straits, map_data)}"
        f"{''.join(_render_labels(map_data, font_size))}"
        f'<text class="credit" x="{map_data.width - font_size}" y="{map_data.height - font_size // 2}" '
        f'font-size="{font_size * 2 // 3}">'
        f"{CREDIT}</text>\n</svg>\n"
    )


def _render_wrapped_group(id_: str, shapes: str, map_data: Map) -> str:
    """On a wrapping map, repeats `shapes` one map width to the left and right."""
    copies = "".join(f'<use href="#{id_}" x="{x}"/>' for x in (-map_data.width, map_data.width) if map_data.wraps)
    return f'<g id="{id_}">{shapes}</g>{copies}\n'


def _render_labels(map_data: Map, font_size: int) -> Iterator[str]:
    """Places labels smallest province first, each in the box near its marker with the least overlap."""
    cells = sorted(map_data.provinces.values(), key=lambda cell: cell.room)
    radius = font_size // 4
    occupied = [
        box(cell.city_x - radius, cell.city_y - radius, cell.city_x + radius, cell.city_y + radius) for cell in cells
    ]
    for cell in cells:
        label_box = min(
            _iter_label_boxes(cell, font_size, map_data),
            key=lambda label_box: sum(label_box.intersection(other).area for other in occupied),
        )
        occupied.append(label_box)
        x, y = round(label_box.centroid.x), round(label_box.centroid.y)
        yield (
            f'<circle class="city" cx="{cell.city_x}" cy="{cell.city_y}" r="{radius}"/>'
            f'<text class="name" x="{x}" y="{y}">{escape(cell.name)}</text>'
            f'<text x="{x}" y="{y + font_size * 4 // 5}" font-size="{font_size * 3 // 4}">{cell.money} / '
            f"{cell.energy}</text>\n"
        )


def _iter_label_boxes(cell: Cell, font_size: int, map_data: Map) -> Iterator[Polygon]:
    half_width = len(cell.name) * font_size * LETTER_WIDTH / 2
    for dx in (0, half_width / 2, -half_width / 2):
        x = min(max(cell.x + dx, half_width), map_data.width - half_width)
        for dy in (0, 0.7, -0.7, 1.3, -1.3, 2, -2):
            y = min(max(cell.y + dy * font_size, font_size), map_data.height - font_size)
            yield box(x - half_width, y - font_size * 0.9, x + half_width, y + font_size * 0.9)
