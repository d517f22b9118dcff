"""Builds the snapshots of the stored schemas and the OpenAPI document. `make snapshots` rewrites their files."""

import json
from pathlib import Path

from pydantic import TypeAdapter

import tests.conftest  # noqa: F401  Sets the environment variables that the product reads on import.
from conquest.store.base import CompressedJsonAttribute, Item
from tests.compatibility import catalog
from tests.compatibility.schema_outline import format_block, format_type
from tests.support.http_client import run_cli

SNAPSHOT_DIRECTORY = Path(__file__).with_name("snapshots")


def format_attribute(name, attribute):
    content = (
        f" packed {format_type(TypeAdapter(attribute.model))}" if isinstance(attribute, CompressedJsonAttribute) else ""
    )
    default = attribute.default if attribute.default is not None else attribute.default_for_new
    suffix = "" if default is None else f" = {json.dumps(default() if callable(default) else default)}"
    return f"{name}: {attribute.attr_type}{content}{' | null' * bool(attribute.null)}{suffix}"


def format_item(item_class):
    """The attributes that all items share are listed once, for the base class."""
    inherited = {} if item_class is Item else catalog.get_stored_attributes(Item)
    attributes = sorted(catalog.get_stored_attributes(item_class).items())
    return format_block("item {", [format_attribute(*pair) for pair in attributes if pair[0] not in inherited], "}")


def build_schema_snapshot():
    models = {
        **catalog.JSON_STRING_MODELS,
        **{f"news {name}": model for name, model in catalog.find_news_models().items()},
        "daily record": catalog.find_daily_record_model(),
    }
    adapters = {label: TypeAdapter(model) for label, model in models.items()}
    adapters |= {label: codec.adapter for label, codec in catalog.find_game_codecs().items()}
    sections = [
        *sorted(map(format_item, catalog.list_item_classes())),
        *(f"{label}: {format_type(adapter)}" for label, adapter in sorted(adapters.items())),
    ]
    return "\n\n".join(sections) + "\n"


def build_openapi_snapshot():
    process = run_cli("openapi")
    process.check_returncode()
    return json.dumps(json.loads(process.stdout), indent=1, sort_keys=True, ensure_ascii=False) + "\n"


SNAPSHOT_BUILDERS = {"schemas.txt": build_schema_snapshot, "openapi.json": build_openapi_snapshot}

if __name__ == "__main__":
    SNAPSHOT_DIRECTORY.mkdir(exist_ok=True)
    for file_name, build_snapshot in SNAPSHOT_BUILDERS.items():
        (SNAPSHOT_DIRECTORY / file_name).write_text(build_snapshot(), encoding="utf-8")
