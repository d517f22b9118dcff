"""A fixture that runs `conquest verify`."""

import json
import os

import pytest
from typer.testing import CliRunner

from conquest_infra.cli import app


@pytest.fixture
def verify(tmp_path):
    """Runs `conquest verify` on a record or on raw bytes, and returns (exit status, output)."""

    def run(record):
        path = tmp_path / "record.json"
        path.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        result = CliRunner().invoke(app, ["verify", os.fspath(path)], catch_exceptions=False)
        return result.exit_code, result.output

    return run
