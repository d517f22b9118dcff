"""A start repeats the site's set-up only if one of its inputs changed."""

import sqlite3
import time
from contextlib import closing

import httpx
import pytest

from conquest.core import clock
from conquest_infra.local import site_setup
from conquest_infra.local.database import FILE_NAME
from tests.support.http_client import HttpPlayer
from tests.support.local_server import TIMEOUT_SECONDS, run_local_server

MARKER = b"Not rendered again"


def execute_sql(site, sql, *values):
    with closing(sqlite3.connect(site.data / FILE_NAME)) as database, database:
        return database.execute(sql, values).fetchall()


def restart_after(site, seconds):
    """Returns whether the start rendered the static pages again."""
    site.kill()
    execute_sql(site, "UPDATE files SET body = ? WHERE key = '404.html'", MARKER)
    site.clock_offset += seconds
    site.start()
    return httpx.get(f"{site.url}/404.html", trust_env=False, timeout=120).content != MARKER


def test_the_set_up_is_repeated_only_in_a_new_week_or_at_another_origin():
    with run_local_server() as site:
        assert not restart_after(site, 0)
        assert not restart_after(site, clock.DAY)
        assert execute_sql(site, "SELECT day FROM set_ups") == [("2027-01-05",)]
        assert execute_sql(site, "SELECT sk FROM items WHERE sk = '2027-01-05'")
        assert restart_after(site, 7 * clock.DAY)
        site._arguments = ["--host", "localhost"]
        assert restart_after(site, 0)
        assert "failed" not in site.output


def test_a_turn_that_became_due_while_stopped_is_resolved_without_the_set_up():
    with run_local_server() as site:
        ada, ben = HttpPlayer(site, "Ada"), HttpPlayer(site, "Ben")
        war_id = ada.start_war(ben)
        ada.submit_orders(war_id)
        assert ada.read_war_file(war_id)["turn"] == 1
        assert not restart_after(site, 3 * clock.DAY)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while ada.read_war_file(war_id)["turn"] == 1 and time.monotonic() < deadline:
            time.sleep(0.05)
        assert ada.read_war_file(war_id)["turn"] == 2


@pytest.mark.parametrize(
    ("path", "is_detected"),
    [("templates/page.html", True), ("templates/new.html", True), ("__pycache__/module.pyc", False)],
)
def test_an_edited_or_added_file_is_detected(tmp_path, monkeypatch, path, is_detected):
    monkeypatch.setattr(site_setup, "files", lambda _: tmp_path)
    for directory in ("templates", "__pycache__"):
        (tmp_path / directory).mkdir()
    (tmp_path / "templates/page.html").write_text("Before")
    before = site_setup._list_installed_files()
    (tmp_path / path).write_text("After")
    assert (site_setup._list_installed_files() != before) == is_detected
