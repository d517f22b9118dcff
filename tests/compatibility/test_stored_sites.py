"""A release's data directory and its backup each open whole, and every war in them plays on to a verified record.

Release 0.1.0 wrote `format-1-directory`, which has only wars.
"""

import gzip
import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from conquest.core.clock import HOUR
from conquest.games.registry import GAME_NAMES
from conquest.store.formats import FORMAT
from conquest_infra import backups
from conquest_infra.local.database import FILE_NAME, Database
from conquest_infra.verification.record_loader import read_record
from conquest_infra.verification.verifier import check_record
from tests.compatibility.fixture_features import run_admin_command
from tests.compatibility.war_play import play_until_turn
from tests.support.handler_harness import generate_salt
from tests.support.http_client import HttpPlayer, run_cli
from tests.support.local_server import run_local_server

FIXTURE_DIRECTORIES = sorted(path.parent for path in Path(__file__).parent.glob(f"format-*/{FILE_NAME}.xz"))


def copy_database(fixture_directory, data_directory):
    data_directory.mkdir()
    (data_directory / FILE_NAME).write_bytes(lzma.decompress((fixture_directory / f"{FILE_NAME}.xz").read_bytes()))


def restore_backup(fixture_directory, data_directory):
    run_cli("admin", "restore", fixture_directory / "backup.jsonl.gz", "--data", data_directory).check_returncode()


def verify_war(site, war_id):
    record = read_record(f"{site.url}/wars/{war_id}/")
    check_record(record)
    return record


def check_history(player, war_id):
    war = player.read_war_file(war_id)
    assert war["status"] == "finished"
    for number in range(war["step"] + 1):
        assert player.get(f"{war['steps']}{number}.json")["number"] == number
    assert "Ada" in player.http.get(f"/wars/{war_id}/dispatches/").raise_for_status().text


def finish_war(players, war_id):
    """Returns the war's game and the number of stored submissions, each of which must be in the record."""
    war = players[0].read_war_file(war_id)
    assert war["status"] == "live"
    verify_war(players[0].site, war_id)
    assert "good luck" in players[0].http.get(f"/wars/{war_id}/talk.json").text
    assert play_until_turn(players, war_id)["ending"] not in ("abandoned", "called_off")
    record = verify_war(players[0].site, war_id)
    pending_receipts = {seat["receipt"] for seat in war["seats"] if seat["receipt"] and not seat["bot"]}
    assert pending_receipts <= {
        receipt for step in (*record.turns, *record.steps) for receipt in step.receipts.values()
    }
    return war["terms"]["game"], len(pending_receipts)


def check_features(players, features):
    """Reads back what `fixture_features` stored, and finishes the tournament."""
    ada, ben, cy, dee = players
    war_path, club_path = f"/api/wars/{features['busy']}", f"/api/clubs/{features['club']}"
    assert ben.get(f"{war_path}/draft")["submit_at_deadline"]
    assert [message["text"] for message in ben.get(f"{war_path}/messages")["messages"]] == ["A truce?"]
    assert cy.get(f"{war_path}/seat")["seat"] == 0
    open_prediction, settled_prediction = dee.get("/api/me/predictions")["predictions"]
    assert open_prediction["status"] == "open" != settled_prediction["status"]
    assert [ada.get(f"{path}/webhook")["service"] for path in (war_path, club_path)] == ["discord"] * 2
    assert ben.get("/api/me/vacation")["until"] > ben.site.now()
    assert ben.get("/api/me/alerts")["address"] == "ben@conquest.example"
    for path, text in {"presets": "Duel", "blocks": dee.id, "mutes": dee.id}.items():
        assert text in json.dumps(ben.get(f"/api/me/{path}"))
    assert ["Welcome"] in [line["words"] for line in cy.get(f"{club_path}/talk")["lines"]]
    assert "A truce?" in run_admin_command(ada.site, "reports")
    assert "Back at noon." in ada.http.post("/api/wars", json={"terms": {}, "salt": generate_salt()}).text
    assert ada.post(f"/api/wars/{features['waiting']}/join", salt=generate_salt())["seat"] == 1

    tournament_path = f"/api/tournaments/{features['tournament']}"
    _, final_id = ada.get(tournament_path)["wars"]
    play_until_turn(players, final_id)
    verify_war(ada.site, final_id)
    assert ada.get(tournament_path)["status"] == "finished"
    assert sum(member["wars"] for member in ada.get(club_path)["members"]) == 4


def test_fixture_exists_for_the_current_format():
    assert FIXTURE_DIRECTORIES[-1].name.split("-")[1] == str(FORMAT)


@pytest.mark.parametrize("load_data", [copy_database, restore_backup])
@pytest.mark.parametrize("fixture_directory", FIXTURE_DIRECTORIES, ids=lambda directory: directory.name)
def test_stored_site_opens_and_its_wars_finish(fixture_directory, load_data):
    contents = json.loads((fixture_directory / "contents.json").read_text())
    with run_local_server() as site:
        site.kill()
        shutil.rmtree(site.data)
        load_data(fixture_directory, site.data)
        site.clock_offset += HOUR  # Later than the fixture's last write.
        site.start()
        site.advance(0)
        players = [HttpPlayer(site, token=token, player_id=player) for player, token in contents["sessions"].items()]

        if "features" in contents:
            check_features(players, contents["features"])
        games, submission_counts = zip(*(finish_war(players, war_id) for war_id in contents["live"]), strict=True)
        assert set(games) == set(GAME_NAMES)
        assert any(submission_counts) == (load_data is copy_database)  # A restore restarts each open turn.
        for war_id in contents["finished"]:
            verify_war(site, war_id)
        for war_id in (*contents["finished"], *contents["live"]):
            check_history(players[0], war_id)


def test_a_backup_has_the_format_of_its_directory(tmp_path):
    """Release 0.1.0 can restore a backup taken before the upgraded server first starts, and refuses later data."""

    def create_backup_header(name):
        backups.create_backup(tmp_path / "data", tmp_path / name)
        return json.loads(gzip.decompress((tmp_path / name).read_bytes()).splitlines()[0])

    copy_database(FIXTURE_DIRECTORIES[0], tmp_path / "data")
    assert create_backup_header("before") == {"conquest_backup": 1}
    Database(tmp_path / "data").close()
    assert create_backup_header("after") == {"conquest_backup": FORMAT}
    with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)
