"""Renders the site's templates."""

import json
import re
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, ModuleLoader, PackageLoader, StrictUndefined

from conquest.core.durations import format_exact_duration
from conquest.core.scalar_types import Timestamp
from conquest.engine.narration.text import merge_strings
from conquest.engine.standings import format_team_name, group_by_team
from conquest.publish.fragment_cache import reuse_fragment
from conquest.publish.map_drawing.drawing import draw_map
from conquest.publish.map_drawing.markers import build_arrow_path, layout_markers
from conquest.publish.option_labels import list_option_labels

HTTP_URL_PATTERN = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)
TEMPLATE_LOADER = PackageLoader("conquest_site")
COMPILED_DIRECTORY = "compiled"
"""The directory of conquest_site in which the Lambda build stores the precompiled templates."""


def render_template(template: str, **context: object) -> str:
    return get_environment().get_template(template).render(context)


def get_asset_url(name: str) -> str:
    """Returns the URL of a bundle's script or stylesheet, such as `match.js`."""
    return list_asset_urls(name)[0]


def list_asset_urls(name: str) -> list[str]:
    """Returns the URL of the asset, then those of the chunks that it imports."""
    if name not in _load_manifest():
        raise LookupError(f"The site's build has no {name}. Run `make site`.")
    return [f"/static/{file}" for file in _load_manifest()[name]]


def read_static_file(url: str) -> str:
    """Returns the text of the built site's file at `url`, which starts with `/static/`."""
    return (files("conquest_site") / url.removeprefix("/")).read_text(encoding="utf-8")


def sanitize_url(url: str | None) -> str:
    """Returns `url` if it is http(s), or else an empty string: a feed can supply a `javascript:` URL."""
    return url.strip() if url and HTTP_URL_PATTERN.fullmatch(url.strip()) else ""


def to_utc_datetime(timestamp: Timestamp) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


@cache
def _load_manifest() -> dict[str, list[str]]:
    manifest: dict[str, list[str]] = json.loads((files("conquest_site") / "static/manifest.json").read_bytes())
    return manifest


@cache
def get_environment() -> Environment:
    jinja = Environment(
        loader=ChoiceLoader([ModuleLoader(str(files("conquest_site") / COMPILED_DIRECTORY)), TEMPLATE_LOADER]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.policies["json.dumps_kwargs"] = {"sort_keys": False}  # A form shows a schema's fields in their order.
    jinja.globals.update(
        asset=get_asset_url,
        asset_chunks=list_asset_urls,
        arrow_path=build_arrow_path,
        draw_map=draw_map,
        reuse_fragment=reuse_fragment,
        lay_out_markers=layout_markers,
        group_by_team=group_by_team,
        option_labels=list_option_labels,
        team_name=format_team_name,
    )
    jinja.filters.update(
        duration=format_exact_duration, merge_strings=merge_strings, web_link=sanitize_url, utc=to_utc_datetime
    )
    return jinja
