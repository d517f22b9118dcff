import tomllib

from tests.support.http_client import run_cli
from tests.support.reference import ROOT


def test_the_command_prints_the_version_that_heads_the_changelog():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    headings = [line for line in (ROOT / "CHANGELOG.md").read_text().splitlines() if line.startswith("## ")]
    assert run_cli("--version").stdout == f"conquest {version}\n"
    assert headings[0] == f"## {version}"
