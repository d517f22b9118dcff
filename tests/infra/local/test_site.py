"""Black-box HTTP and WebSocket tests of `conquest play`."""

import json
import re
import socket
from email.utils import parsedate_to_datetime

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.local_server import run_local_server

SALT = "ab" * 16


@pytest.fixture(scope="module")
def aws_endpoint_listener():
    """A loopback listener that the server's AWS and proxy settings point to. It must receive no connection."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def site(aws_endpoint_listener):
    endpoint = f"http://127.0.0.1:{aws_endpoint_listener.getsockname()[1]}"
    with run_local_server(AWS_PROFILE="production", AWS_ENDPOINT_URL=endpoint, HTTPS_PROXY=endpoint) as site:
        yield site


@pytest.fixture
def browser(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
        yield browser


def connect_websocket(site, origin):
    return connect(f"ws://127.0.0.1:{site.port}/ws", origin=origin, proxy=None)


def test_files_are_served_as_cloudfront_would(browser):
    page = browser.get("/")
    assert page.headers["content-encoding"] == "gzip"
    assert page.headers["content-security-policy"].startswith("default-src 'self';")
    assert page.headers["x-content-type-options"] == "nosniff"
    script = browser.get(re.search(r'src="(/static/hashed/[^"]+\.js)"', page.text)[1])
    assert script.headers["content-type"] == "text/javascript; charset=utf-8"
    assert "immutable" in script.headers["cache-control"]
    assert browser.get(script.url, headers={"If-None-Match": script.headers["etag"]}).status_code == 304
    assert browser.get("/account").text == browser.get("/account/").text != page.text
    assert browser.get("/manifest.webmanifest").headers["content-type"] == "application/manifest+json"


@pytest.mark.parametrize(("method", "path"), [("GET", "/wars/none/"), ("GET", "/%2e%2e/conquest.db"), ("PUT", "/")])
def test_whatever_is_not_a_file_gets_the_not_found_page(browser, method, path):
    response = browser.request(method, path)
    assert (response.status_code, response.text) == (404, browser.get("/404.html").text)


@pytest.mark.parametrize(("host", "name"), [("localhost", "Ada"), ("192.168.1.20", "Bolivar"), ("[::1]", "Cixi")])
def test_a_player_signs_in_by_any_of_this_computers_names(site, browser, host, name):
    headers = {"Host": f"{host}:{site.port}", "Origin": f"http://{host}:{site.port}"}
    cookie = browser.post("/api/players", json={"name": name}, headers=headers).headers["set-cookie"]
    assert "Secure" not in cookie
    me = browser.get("/api/me", headers=headers | {"Cookie": f"other=1; {cookie.split(';')[0]}"})
    assert me.json()["player"]["name"] == name


def test_foreign_origin_and_host_are_rejected(site, browser):
    foreign_origin = {"Origin": "http://stranger.example"}
    assert browser.post("/api/players", json={"name": "Dido"}, headers=foreign_origin).is_client_error
    assert browser.post("/local/clock?seconds=1", headers=foreign_origin | site.operator_headers).status_code == 401
    assert browser.get("/", headers={"Host": f"stranger.example:{site.port}"}).status_code == 421
    with pytest.raises(InvalidStatus):
        connect_websocket(site, "http://stranger.example").__enter__()


def test_a_huge_body_is_refused(browser):
    assert browser.post("/api/players", content=b" " * (1024 * 1024 + 1)).status_code == 413


def test_open_socket_is_notified_of_a_change(site, browser):
    browser.post("/api/players", json={"name": "Elissa"})
    terms = {"seats": 2, "pace": {"kind": "blitz", "turns": 7}}
    war = browser.post("/api/wars", json={"terms": terms, "salt": SALT}).json()["war"]
    site.advance(0)
    with connect_websocket(site, site.url) as open_socket:
        open_socket.send(json.dumps({"watch": war}))
        assert json.loads(open_socket.recv(timeout=30)) == {"watching": war}
        browser.cookies.clear()
        browser.post("/api/players", json={"name": "Farouk"})
        browser.post(f"/api/wars/{war}/join", json={"salt": SALT}).raise_for_status()
        assert war in open_socket.recv(timeout=30)


def test_mail_goes_to_the_outbox_page(site, browser):
    browser.post("/api/players", json={"name": "Gudit"})
    browser.put("/api/me/mail", json={"address": "gudit@example.org"}).raise_for_status()
    assert site.get_outbox()[0]["to"] == "gudit@example.org"
    assert "gudit@example.org" in browser.get("/local/", headers=site.operator_headers).text


@pytest.mark.parametrize("seconds", ["", "-5", "soon", "1.5", "9" * 5000])
def test_the_clock_takes_only_whole_seconds_forward(site, browser, seconds):
    assert browser.post("/local/clock", params={"seconds": seconds}, headers=site.operator_headers).status_code == 422


def test_date_header_follows_the_advanced_clock(site, browser):
    before = site.now()
    assert site.advance(7200) >= before + 7200
    assert parsedate_to_datetime(browser.get("/").headers["date"]).timestamp() >= before + 7200


def test_advancing_the_clock_closes_sockets(site):
    with connect_websocket(site, site.url) as open_socket:
        site.advance(600)
        with pytest.raises(ConnectionClosed):
            open_socket.recv(timeout=30)


def test_configured_aws_endpoint_is_never_contacted(site, aws_endpoint_listener):
    site.advance(0)
    with pytest.raises(BlockingIOError):
        aws_endpoint_listener.accept()
    assert "Traceback" not in site.output
