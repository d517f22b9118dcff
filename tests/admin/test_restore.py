"""Backup and restore, locally and from another DynamoDB table."""

import gzip
import json
from contextlib import contextmanager

import pytest

from conquest.admin.restore import restore_if_needed
from conquest.core.settings import get_settings
from conquest.store import site_flags, steps, wars
from tests.support.handler_harness import invoke_handler
from tests.support.http_client import HttpPlayer, run_cli
from tests.support.local_server import run_local_server
from tests.support.moto_fixtures import get_dynamodb_client


def test_a_restore_to_before_published_turns_plays_on_with_fresh_secrets(tmp_path):
    backup = tmp_path / "backup.jsonl.gz"
    with run_local_server() as site:
        ada, ben = HttpPlayer(site, "Ada"), HttpPlayer(site, "Ben")
        war = ada.start_war(ben, bots=["easy"], pace={"kind": "blitz", "turns": 3})
        ada.submit_orders(war)
        ben.submit_orders(war)
        ada.submit_orders(war)
        before = ada.read_war_file(war)
        assert run_cli("admin", "backup", backup, "--data", site.data).returncode == 0

        for player in (ben, ada, ben):
            player.submit_orders(war)
        latecomer = HttpPlayer(site, "Latecomer")
        lost_war = latecomer.start_war(ada)
        assert ada.read_war_file(war)["status"] == "finished"
        assert "in use" in run_cli("admin", "restore", backup, "--data", site.data).stderr

        site.kill()
        assert run_cli("admin", "restore", backup, "--data", site.data).returncode == 0
        site.start()
        site.advance(0)

        after = ada.read_war_file(war)
        assert (after["turn"], after["awaited"]) == (2, [0, 2])
        assert after["epoch"] > before["epoch"]
        assert after["commitment"] != before["commitment"]
        assert after["seats"][1]["receipt"] not in (None, before["seats"][1]["receipt"])
        removed_paths = [
            f"/wars/{war}/record.json",
            f"/wars/{war}/dispatches/2/",
            f"/wars/{lost_war}/",
            f"/players/{latecomer.id}/",
        ]
        assert [ada.http.get(path).status_code for path in removed_paths] == [404] * 4

        for player in (ada, ben, ada, ben):
            player.submit_orders(war)
        assert run_cli("verify", f"{site.url}/wars/{war}/record.json").returncode == 0
        result = run_cli("admin", "--port", site.port, "inspect", f"{site.url}/wars/{war}/dispatches/")
        assert json.loads(result.stdout)["ending"] == "last_turn"


@contextmanager
def use_other_table(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(get_settings(), "table_name", "the table that was backed up")
        site_flags.save_source_table_name()
        yield


def finish_restore():
    return invoke_handler("admin", {"task": "finish-restore"})["result"]["wars"]


def test_a_war_from_another_table_does_nothing_until_it_is_restored(stack, ada, ben, monkeypatch):
    with use_other_table(monkeypatch):
        war = stack.start_war(ada, ben)
    assert ada.submit_orders(war, turn=1).code == "restoring"
    assert [finish_restore()["changed"] for _ in range(2)] == [1, 0]
    ada.submit_orders(war, turn=1).assert_ok()


def test_a_failed_war_restore_blocks_no_other_and_is_retried(stack, ada, ben, monkeypatch):
    with use_other_table(monkeypatch):
        broken, intact = stack.start_war(ada, ben), stack.start_war(ada, ben)
    first_step = steps.build_step_item(broken, steps.load_step(wars.load_for_restore(broken)[0], 0))
    first_step.delete()
    assert finish_restore() == {"changed": 1, "failed": [broken], "finished": True}
    ada.submit_orders(intact, turn=1).assert_ok()
    first_step.save()
    assert finish_restore() == {"changed": 1, "failed": [], "finished": True}


def test_a_restore_that_times_out_reports_it_and_can_be_resumed(stack, ada, ben, monkeypatch):
    with use_other_table(monkeypatch):
        stack.start_war(ada, ben)
    assert not restore_if_needed(timeout_seconds=-1).finished
    assert finish_restore() == {"changed": 1, "failed": [], "finished": True}


def test_switching_back_to_the_first_table_restores_its_wars_and_orders(stack, ada, ben, monkeypatch):
    finish_restore()
    war = stack.start_war(ada, ben)
    receipt = ada.submit_orders(war).assert_ok()["receipt"]
    first_table = stack.items()
    with monkeypatch.context() as restored:
        restored.setattr(get_settings(), "table_name", "restored")
        assert finish_restore()["changed"] == 1
    for item in first_table:
        get_dynamodb_client().put_item(TableName=get_settings().table_name, Item=item)

    assert finish_restore()["changed"] == 1
    stack.play_turn(war, ben)
    assert (stack.read_war_file(war)["turn"], stack.read_step_file(war, 1)["receipts"]["0"]) == (2, receipt)


@pytest.mark.parametrize(
    ("content", "expected_error"),
    [
        (b"plain text", "Cannot read"),
        (gzip.compress(b'{"other": 1}\n'), "not a backup"),
        (gzip.compress(b'{"conquest_backup": 1}\n'), "cut short"),
        (gzip.compress(b'{"conquest_backup": 1}\n[]\n'), "Cannot read"),
        (
            gzip.compress(b'{"conquest_backup": 1}\n' + b'{"Item": {"pk": {"S": "a"}, "sk": {"S": "a"}}}\n' * 2),
            "Cannot read",
        ),
    ],
    ids=["text", "foreign", "cut short", "no object", "an item twice"],
)
def test_a_bad_backup_is_refused_by_name(tmp_path, content, expected_error):
    (tmp_path / "backup").write_bytes(content)
    result = run_cli("admin", "restore", tmp_path / "backup", "--data", tmp_path / "data")
    assert result.returncode == 1
    assert expected_error in result.stderr


def test_restore_reports_old_data_only_if_the_directory_had_a_database(tmp_path):
    backup, data_directory = tmp_path / "backup", tmp_path / "data"
    backup.write_bytes(gzip.compress(b'{"conquest_backup": 1}\n{"complete": true}\n'))

    first_output = run_cli("admin", "restore", backup, "--data", data_directory).stdout
    assert f"Created a new database in {data_directory}." in first_output
    assert list(data_directory.glob("before-restore-*")) == []

    second_output = run_cli("admin", "restore", backup, "--data", data_directory).stdout
    [previous_backup] = data_directory.glob("before-restore-*")
    assert f"The old data is in {previous_backup}." in second_output
