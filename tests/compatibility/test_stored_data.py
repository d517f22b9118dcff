"""A backup by release 0.1.0 loads completely, and its wars can be played, drawn, analyzed and compacted."""

import json
from pathlib import Path

import pytest

from conquest.publish.compaction import COMPACTION_DELAY_SECONDS
from tests.support.handler_harness import generate_salt
from tests.support.http_client import HttpPlayer, run_cli
from tests.support.local_server import run_local_server
from tests.wars.test_retention import VERSION_COMMENT

FIXTURE_DIRECTORY = Path(__file__).parent / "format-1"


def list_history(player, war_id):
    """Returns the paths of a finished war's step files, dispatches and record."""
    war = player.read_war_file(war_id)
    return [
        *(f"{war['steps']}{number}.json" for number in range(war["step"] + 1)),
        *(f"/wars/{war_id}/dispatches/{turn}/" for turn in range(1, war["dispatch"]["turn"] + 1)),
        f"/wars/{war_id}/record.json",
    ]


def read_without_version(player, path):
    return VERSION_COMMENT.sub("", player.http.get(path).raise_for_status().text)


def test_stored_data_loads_and_wars_continue():
    contents = json.loads((FIXTURE_DIRECTORY / "contents.json").read_text())
    with run_local_server() as site:
        site.kill()
        run_cli("admin", "restore", FIXTURE_DIRECTORY / "backup.jsonl.gz", "--data", site.data).check_returncode()
        site.start()
        site.advance(0)
        ada = HttpPlayer(site, token=contents["token"])

        finished = f"/wars/{contents['finished']}"
        assert len(ada.get("/api/me/wars")["wars"]) == 1 + len(contents["live"])
        assert "well fought" in ada.http.get(f"{finished}/talk.json").text
        assert "Ada" in ada.http.get(f"{finished}/dispatches/5/").text
        assert run_cli("verify", f"{site.url}{finished}/record.json").returncode == 0
        analysis = json.loads(run_cli("analyze", f"{site.url}{finished}/record.json").stdout)
        assert sum(analysis["turns"][-1]["win_probabilities"]) == pytest.approx(1, abs=0.01)
        assert ada.post(f"/api/wars/{contents['waiting']}/join", salt=generate_salt())["seat"] == 1

        for war in contents["live"].values():
            assert ada.http.get(f"/api/wars/{war}/board.png").content.startswith(b"\x89PNG")
            before = ada.read_war_file(war)["step"]
            assert "scenes" in ada.get(f"/api/wars/{war}/step?number={before}")["log"]
            for _attempt in range(10):
                ada.play_suggestion(war)
                if ada.read_war_file(war)["step"] > before:
                    break
            assert ada.read_war_file(war)["step"] > before
            if ada.read_war_file(war)["status"] == "live":
                ada.post(f"/api/wars/{war}/resign")
            site.advance(0)
            verified = run_cli("verify", f"{site.url}/wars/{war}/record.json")
            assert verified.returncode == 0, verified.stderr

        paths = [path for war in (contents["finished"], *contents["live"].values()) for path in list_history(ada, war)]
        expected = [read_without_version(ada, path) for path in paths]
        site.advance(COMPACTION_DELAY_SECONDS + 60)
        site.advance(0)
        assert ada.http.get(f"{finished}/record.json.gz").is_success
        assert [read_without_version(ada, path) for path in paths] == expected
