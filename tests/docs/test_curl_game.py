"""Runs the shell blocks of docs/curl-game.md against a local server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.local_server import CLI_PATH, TIMEOUT_SECONDS, run_local_server
from tests.support.reference import ROOT


def test_documented_commands_play_a_war_that_verifies(tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/curl-game.md").read_text(), re.DOTALL))
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with run_local_server() as server:
        process = subprocess.run(
            ["sh", "-eu", "-c", script],
            cwd=tmp_path,
            # With only these variables, curl uses no proxy and reads none of the user's configuration.
            env={"SITE": server.url, "PATH": search_path, "HOME": str(tmp_path)},
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )

    assert (process.returncode, process.stderr) == (0, ""), process.stdout
    assert process.stdout.splitlines()[-2:] == ["finished", "last_turn"]
    record = json.loads((tmp_path / "record.json").read_text())
    recruiting_seats = [
        [event["seat"] for event in turn["result"]["ledger"] if event["type"] == "recruited"]
        for turn in record["turns"]
    ]
    assert recruiting_seats == [[0], [0], [0]]
    assert json.loads((tmp_path / "step-1.json").read_text())["result"] == record["turns"][0]["result"]
    subprocess.run([CLI_PATH, "verify", tmp_path / "record.json"], check=True, timeout=TIMEOUT_SECONDS)
