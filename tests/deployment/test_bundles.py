"""The contents, size and bytecode of each Lambda bundle."""

import re
from importlib.metadata import distributions

import pytest

from tests.deployment.bundles import get_directory_bytes, run_isolated
from tests.support.imports import HANDLERS, find_reachable_modules
from tests.support.reference import ROOT

MAX_BUNDLE_BYTES = 250 * 1000 * 1000
UNCHECKED_HASH = (1).to_bytes(4, "little")


@pytest.mark.parametrize("function", HANDLERS)
def test_a_function_imports_with_only_its_own_files_and_the_layer(built, function):
    handler = HANDLERS[function]
    code = f"import {', '.join(sorted(find_reachable_modules(function)))}; print(callable({handler}.handler))"
    assert run_isolated(built, function, code) == "True\n"


@pytest.mark.parametrize("function", HANDLERS)
def test_a_function_fits_in_lambda(built, function):
    assert get_directory_bytes(built / function) + get_directory_bytes(built / "Layer") < MAX_BUNDLE_BYTES


@pytest.mark.parametrize("function", HANDLERS)
def test_a_function_carries_no_heavy_library_that_it_does_not_use(built, function):
    heavy = {"numpy", "shapely", "pywebpush", "feedparser", "conquest_news_data"}
    bundled = {path.name for directory in (built / function, built / "Layer/python") for path in directory.iterdir()}
    assert bundled & heavy <= find_reachable_modules(function)


def test_every_library_is_at_its_locked_version(built):
    locked = set(re.findall(r"^(\S+)==(\S+)", (ROOT / "requirements/dev.txt").read_text(), re.MULTILINE))
    directories = [str(built / name) for name in ("Layer/python", *HANDLERS)]
    bundled = {
        (re.sub("[_.]", "-", distribution.name.lower()), distribution.version)
        for distribution in distributions(path=directories)
    }
    assert "boto3" in dict(bundled)
    assert bundled <= locked


def test_every_module_is_compiled_for_lambda(built):
    sources = list(built.rglob("*.py"))
    assert sources
    for source in sources:
        compiled = source.parent / "__pycache__" / f"{source.stem}.cpython-313.pyc"
        assert compiled.read_bytes()[4:8] == UNCHECKED_HASH
