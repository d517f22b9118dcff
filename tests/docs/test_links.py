"""Every relative link, anchor, source path and module command in the documentation resolves."""

import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import pytest

from tests.support.reference import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_DIRECTORIES = ("benchmarks", "docs", "functions", "infra", "requirements", "shared", "site", "tests")
SOURCE_PATH_PATTERN = re.compile(r"`(\w[\w./-]*(?:/|\.(?:py|tsx?|mjs|css|html|md|toml|txt|yaml|mk|jsonl)))`")
PLACEHOLDER_PATTERN = re.compile(r"\b(?:NAME|KIND|GAME)\b")
NON_SOURCE_PATHS = {"build/", "lastupdate.txt"}
"""Build output, and a file on GDELT's server."""

for_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read_prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def list_anchors(page):
    """Returns the anchors that GitHub generates for the headings of `page`."""
    headings = re.findall(r"^#+ (.+)$", read_prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def is_valid_link(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in list_anchors(target))


@cache
def list_source_paths():
    """Returns each path from the repository root, with a leading slash and, for a directory, a trailing one."""
    paths = [*ROOT.iterdir(), *(path for name in SOURCE_DIRECTORIES for path in (ROOT / name).rglob("*"))]
    files = [path.relative_to(ROOT) for path in paths if path.is_file() and path.suffix != ".pyc"]
    return {f"/{file}" for file in files} | {f"/{parent}/" for file in files for parent in file.parents}


def is_source_path(path):
    """`path` may omit leading directories, and a placeholder such as NAME matches anything."""
    pattern = f"*/{PLACEHOLDER_PATTERN.sub('*', path)}"
    return any(fnmatchcase(source_path, pattern) for source_path in list_source_paths())


@for_each_page
def test_relative_links_and_anchors_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", read_prose(page))
    assert [link for link in links if not is_valid_link(page, link)] == []


@for_each_page
def test_source_paths_exist(page):
    paths = set(SOURCE_PATH_PATTERN.findall(read_prose(page))) - NON_SOURCE_PATHS
    assert sorted(path for path in paths if not is_source_path(path)) == []


@for_each_page
def test_modules_in_commands_exist(page):
    paths = [Path(*module.split(".")) for module in re.findall(r"python -m (\w+\.[\w.]+)", page.read_text())]
    assert [path for path in paths if not (is_source_path(f"{path}.py") or is_source_path(f"{path}/__main__.py"))] == []


def test_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"]({page.relative_to(ROOT)})" not in readme] == []


@pytest.mark.parametrize("link", ["missing.md", "api.md#missing", "#missing"])
def test_broken_link_is_detected(link):
    assert not is_valid_link(ROOT / "docs/api.md", link)


@pytest.mark.parametrize("path", ["wars/missing.py", "store/deadlines.py", "games/NAME/missing/"])
def test_missing_source_path_is_detected(path):
    assert not is_source_path(path)
