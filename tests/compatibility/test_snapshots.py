"""A change to a stored schema or to the API fails here until `make snapshots` records it for review."""

from dataclasses import field, make_dataclass
from difflib import unified_diff

import pytest
from pydantic import TypeAdapter

from tests.compatibility.schema_outline import format_type
from tests.compatibility.update_snapshots import SNAPSHOT_BUILDERS, SNAPSHOT_DIRECTORY


@pytest.mark.parametrize("file_name", SNAPSHOT_BUILDERS)
def test_snapshot_is_current(file_name):
    expected = (SNAPSHOT_DIRECTORY / file_name).read_text(encoding="utf-8").splitlines()
    actual = SNAPSHOT_BUILDERS[file_name]().splitlines()
    difference = "\n".join(unified_diff(expected, actual, "snapshot", "code", lineterm=""))
    assert not difference, f"{file_name} differs. If that is intended, run `make snapshots`.\n{difference}"


def format_sample(class_name="Sample", field_name="seats", field_type=list[int], default=(1,)):
    nested = make_dataclass(class_name, [(field_name, field_type, field(default_factory=lambda: list(default)))])
    nested.__doc__ = f"The docstring of {class_name}."
    return format_type(TypeAdapter(dict[str, nested | None]))


def test_outline_ignores_class_names_and_docstrings():
    assert format_sample(class_name="Renamed") == format_sample()


@pytest.mark.parametrize("change", [{"field_name": "players"}, {"field_type": list[float]}, {"default": (2,)}])
def test_outline_reflects_names_types_and_defaults(change):
    assert format_sample(**change) != format_sample()
