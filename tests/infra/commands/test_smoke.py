"""The `conquest smoke` command, against a local server."""

import json

import httpx

from tests.support.http_client import run_cli
from tests.support.local_server import run_local_server


def test_smoke_plays_unlisted_wars_whose_records_verify_and_fails_once_the_site_is_down():
    with run_local_server() as site:
        run = run_cli("smoke", site.url, "--wars", 2, "--seats", 3, "--turns", 2)
        summary = json.loads(run.stdout.splitlines()[-1])
        assert (run.returncode, summary["wars"], summary["turns"], summary["failures"]) == (0, 2, 4, 0)
        assert [run_cli("verify", record).returncode for record in summary["records"]] == [0, 0]
        site.advance(60)
        assert httpx.get(f"{site.url}/lobby.json", trust_env=False).json()["finished"] == []

        site.kill()
        down = run_cli("smoke", site.url, "--wars", 2)
        assert (down.returncode, json.loads(down.stdout)["failures"]) == (1, 2)
