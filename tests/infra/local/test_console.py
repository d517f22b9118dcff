"""Authorisation of /local/ by the operator token."""

import gzip
import re
import stat
import subprocess

import httpx
import pytest

from conquest_infra.local.operator_token import ensure_token
from tests.support.local_server import run_local_server
from tests.support.pinning import PINNED_COMMAND

ROUTES = ["GET /local", "GET /local/", "GET /local/clock", "GET /local/outbox", "GET /local/unknown"]
ROUTES += ["POST /local/clock?seconds=0", "POST /local/admin"]


@pytest.fixture(scope="module")
def site():
    with run_local_server() as site:
        yield site


@pytest.fixture
def client(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=180, follow_redirects=True) as client:
        yield client


def run_admin(*arguments):
    return subprocess.run([*PINNED_COMMAND, "admin", *map(str, arguments)], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", "Bearer é".encode()])
def test_loopback_request_without_the_token_is_unauthorized(client, route, authorization):
    assert client.request(*route.split(), headers={"Authorization": authorization}).status_code == 401


def test_printed_link_sets_a_cookie_that_writes_only_from_the_same_origin(site, client):
    assert client.get("/local/?token=wrong").status_code == 401
    page = client.get(re.search(r"http://\S+\?token=\S+", site.output)[0])
    assert (page.status_code, page.url, page.headers["cache-control"]) == (200, f"{site.url}/local/", "no-store")
    assert "HttpOnly" in page.history[0].headers["set-cookie"]
    origins = [{"Origin": site.url}, {}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}]
    statuses = [client.post("/local/clock?seconds=0", headers=origin).status_code for origin in origins]
    assert statuses == [200, 401, 401, 401]


def test_admin_finds_the_token_by_port_or_by_data_directory(site, tmp_path):
    assert run_admin("--port", site.port, "reports").returncode == 0
    assert run_admin("--port", site.port, "--data", site.data, "reports").returncode == 0
    assert "operator-token" in run_admin("--port", site.port, "--data", tmp_path, "reports").stderr


def test_admin_distinguishes_an_unreadable_token_from_a_rejected_token(site, tmp_path):
    arguments, token_path = ("--port", site.port, "--data", tmp_path, "reports"), tmp_path / "operator-token"
    assert f"Cannot read a token from {token_path}." in run_admin(*arguments).stderr
    ensure_token(tmp_path)
    assert f"port {site.port} rejected {token_path}." in run_admin(*arguments).stderr


def test_token_is_in_no_backup_and_not_in_the_database(site, tmp_path):
    token = (site.data / "operator-token").read_bytes()
    assert run_admin("backup", tmp_path / "backup", "--data", site.data).returncode == 0
    assert token not in gzip.decompress((tmp_path / "backup").read_bytes())
    assert [path.name for path in site.data.iterdir() if token in path.read_bytes()] == ["operator-token"]


def test_token_file_is_private_persistent_and_never_empty(tmp_path):
    path = tmp_path / "operator-token"
    path.write_text("\n")
    token = ensure_token(tmp_path)
    assert (len(token), stat.S_IMODE(path.stat().st_mode)) == (64, 0o600)
    path.chmod(0o644)
    assert (ensure_token(tmp_path), stat.S_IMODE(path.stat().st_mode)) == (token, 0o600)
