"""Runs code with only a function's bundle and the layer on `sys.path`, as on Lambda."""

import os
import subprocess

from conquest_infra.local.template_loader import Stack
from tests.deployment.emulator import FAKE_AWS_ENVIRONMENT
from tests.support.reference import ROOT

PYTHON = ROOT / "build/python/bin/python"


def run_isolated(built, function, code):
    paths = [str(built / function), str(built / "Layer/python")]
    command = [PYTHON, "-I", "-S", "-B", "-c", f"import sys; sys.path[:0] = {paths}\n{code}"]
    environment = Stack().get_environment() | FAKE_AWS_ENVIRONMENT | {"PATH": os.environ["PATH"]}
    process = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def get_directory_bytes(directory):
    return sum(path.stat().st_size for path in directory.rglob("*") if path.is_file())
