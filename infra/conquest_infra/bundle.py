"""Builds the layer or one function's bundle. `sam build` runs this through infra/stack.mk, in the checkout."""

import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import typer

from conquest.publish import renderer
from conquest_infra.botocore_pruning import prune_botocore_data
from conquest_infra.local.template_loader import load_template

LOCK_FILE = "requirements/dev.txt"
LAMBDA_PLATFORM = "aarch64-manylinux_2_34"
# `Requires` entries with this prefix are project packages, which are copied instead of installed.
PROJECT_PACKAGE_PREFIX = "conquest"


def build_bundle(logical_id: str, directory: Path, python: Path) -> None:
    resource = load_template()["Resources"][logical_id]
    requires = resource["Metadata"].get("Requires", [])
    if resource["Type"] == "AWS::Serverless::LayerVersion":
        directory, deployed_path = directory / "python", "/opt/python"
    else:
        requires, deployed_path = ["conquest_functions", *requires], "/var/task"
    if libraries := [name for name in requires if not name.startswith(PROJECT_PACKAGE_PREFIX)]:
        _install_libraries(libraries, directory, python)
    for package in (name for name in requires if name.startswith(PROJECT_PACKAGE_PREFIX)):
        shutil.copytree(str(files(package)), directory / package, ignore=shutil.ignore_patterns("__pycache__"))
    if "conquest_site" in requires:
        templates = renderer.get_environment().overlay(loader=renderer.TEMPLATE_LOADER)
        templates.compile_templates(
            directory / "conquest_site" / renderer.COMPILED_DIRECTORY, zip=None, ignore_errors=False
        )
    _compile_bytecode(directory, deployed_path, python)


def _install_libraries(libraries: list[str], directory: Path, python: Path) -> None:
    command: list[str | Path] = [Path(sys.executable).with_name("uv"), "--quiet", "--system-certs", "pip", "install"]
    command += ["--python", python, "--target", directory, "--constraints", LOCK_FILE, "--link-mode", "copy"]
    # The deployment test runs the functions on this machine, whose platform may differ from Lambda's.
    if not os.environ.get("CONQUEST_NATIVE_WHEELS"):
        command += ["--python-platform", LAMBDA_PLATFORM]
    # A source build would target this machine's platform. http-ece has no wheel, but is pure Python.
    subprocess.run([*command, "--only-binary", ":all:", "--no-binary", "http-ece", *libraries], check=True)
    for unused in [directory / "bin", *directory.rglob("tests")]:
        shutil.rmtree(unused, ignore_errors=True)
    if (botocore_data := directory / "botocore/data").exists():
        prune_botocore_data(botocore_data)


def _compile_bytecode(directory: Path, deployed_path: str, python: Path) -> None:
    """Writes unchecked-hash .pyc files: Lambda's disk is read-only and zips lose mtimes, so it cannot cache its own."""
    options = ["-q", "-f", "--invalidation-mode", "unchecked-hash", "-d", deployed_path]
    subprocess.run([python, "-W", "ignore", "-m", "compileall", *options, directory], check=True)


if __name__ == "__main__":
    typer.run(build_bundle)
