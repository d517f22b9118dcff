"""Runs a short fault injection simulation in a subprocess."""

import json
import subprocess
import sys

from conquest.games.registry import GAME_NAMES
from tests.fault_injection.faulty_runtime import FAULT_PROBABILITIES
from tests.support.reference import ROOT

ACTIVITIES = (
    "club_messages",
    "clubs",
    "drafts_played",
    "predictions",
    "private_messages",
    "shared_seats",
    "table_messages",
    "takeovers",
    "tournaments",
)


def test_invariants_hold_under_every_injected_fault():
    command = [sys.executable, "-m", "tests.fault_injection.harness", "50"]
    process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr
    outcome = json.loads(process.stdout.splitlines()[-1])
    assert outcome["interruptions"].keys() >= {"pause", "vacation"}
    assert [activity for activity in ACTIVITIES if not outcome.get(activity)] == []
    assert sum(outcome["fixtures"].values()) == 7  # A knockout of five has four wars and three byes.
    assert outcome["by_game"] == dict.fromkeys(GAME_NAMES, 10)
    assert {fault for fault, fault_count in outcome["faults"].items() if fault_count} == set(FAULT_PROBABILITIES)
