"""Startup errors, shutdown and crash recovery of `conquest play`."""

import json
import signal
import socket
import subprocess
from contextlib import closing

import pytest
from filelock import FileLock

from conquest_infra.local.database import Database
from tests.support.crash_recovery import play_with_restarts
from tests.support.local_server import run_local_server
from tests.support.pinning import PINNED_COMMAND


def get_startup_error(*arguments):
    command = [*PINNED_COMMAND, "play", "--no-browser", "--port", "0", *map(str, arguments)]
    process = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert process.returncode == 1
    [message] = process.stderr.splitlines()
    return message


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert get_startup_error("--data", tmp_path, "--port", port).startswith(f"Port {port} is in use.")


def test_locked_data_directory_is_reported(tmp_path):
    with FileLock(tmp_path / "lock"):
        assert f"{tmp_path} is in use" in get_startup_error("--data", tmp_path)


def test_file_is_rejected_as_data_directory(tmp_path):
    (tmp_path / "file").touch()
    assert "it is not a directory" in get_startup_error("--data", tmp_path / "file")


def test_invalid_database_file_is_not_modified(tmp_path):
    (tmp_path / "conquest.db").write_text("Somebody's notes. " * 100)
    assert "file is not a database. Move the database file away" in get_startup_error("--data", tmp_path)
    assert (tmp_path / "conquest.db").read_text().startswith("Somebody's notes.")


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly(stop_signal):
    with run_local_server() as site:
        site.now()
        output = site.output
        site.process.send_signal(stop_signal)
        assert site.process.wait(timeout=60) == 0
        assert site.output == output


def test_kills_under_load_lose_nothing_acknowledged():
    with run_local_server() as site:
        outcome = play_with_restarts(site, kill_count=2, wars=2)
    assert outcome.orders > 0
    assert outcome.lost == []


def test_a_record_left_for_the_first_releases_publisher_is_delivered():
    record = {"eventName": "REMOVE", "dynamodb": {"Keys": {"pk": {"S": "WAR#0"}, "sk": {"S": "HEAD"}}}}
    with run_local_server() as site:
        site.kill()
        with closing(Database(site.data)) as database:
            insert = "INSERT INTO messages (queue, lane, body, due_at) VALUES ('PublisherOnStream', 'WAR#0', ?, 0)"
            database.execute_sql(insert, json.dumps(record))
            site.start()
            site.advance(0)
            assert database.execute_sql("SELECT queue FROM messages WHERE lane = 'WAR#0'") == []
