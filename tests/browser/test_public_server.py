"""An invite-only site behind Caddy, over HTTPS and WSS, with real mail, news and push on loopback."""

import re
import time

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import PHONE, find_axe_violations, get_button, post_json
from tests.support.conquest_page import ConquestPage
from tests.support.handler_harness import generate_salt
from tests.support.http_client import run_cli
from tests.support.public_site import run_site_behind_caddy
from tests.support.push_server import PushDevice

TIMEOUT_SECONDS = 60


@pytest.fixture(scope="module")
def site():
    with run_site_behind_caddy("--invite-only", "--mail-from", "games@example.org") as public_site:
        yield public_site


@pytest.fixture
def open_page(new_page):
    """Chromium cannot be given Caddy's CA without changing a trust store. The other clients verify the certificate."""
    return lambda *device: new_page(*device, ignore_https_errors=True)


def put_json(page, path, body):
    response = page.request.put(path, data=body)
    assert response.ok, response.text()


def enable_email_alerts(site, page, address):
    put_json(page, "/api/me/mail", {"address": address})
    message = site.mailboxes.receive_message()
    assert (message["To"], message["From"]) == (address, "Conquest <games@example.org>")
    assert f"the Account page of {site.url} " in message.get_content()
    post_json(page, "/api/me/mail/confirmation", code=message.get_content().split()[0])
    put_json(page, "/api/me/alerts", {"kinds": ["rolled"], "mail": True})


def subscribe_to_push(site, page):
    device = PushDevice(server_key=page.request.get("/api/me/alerts").json()["push_key"], site_origin=site.url)
    site.push_service.devices[device.name] = device
    put_json(page, "/api/me/alerts/device", device.subscription)
    return device


def test_two_invited_players_play_a_turn_and_receive_their_alerts(site, open_page):
    host, guest = open_page(), open_page(PHONE)
    socket_urls = []
    guest.on("websocket", lambda websocket: socket_urls.append(websocket.url))
    host.goto(site.create_invitation())
    expect(host.get_by_role("region", name="New here?")).to_contain_text("You are invited.")
    host.get_by_label("Your name").fill("Ada")
    get_button(host, "Continue").click()
    expect(host.get_by_role("heading", level=1)).to_have_text("Ada")
    assert {(cookie["name"], cookie["secure"]) for cookie in host.context.cookies()} == {
        ("session", True),
        ("player", True),
    }

    war_id = post_json(host, "/api/wars", terms={"seats": 2, "private": True}, salt=generate_salt())["war"]
    host.goto(f"/wars/{war_id}/")
    guest.goto(host.get_by_label("Invite friends with this link").input_value())
    get_button(guest, "Take a seat").click()
    guest.get_by_label("Your name").fill("Ben")
    get_button(guest, "Continue").click()
    boards = [ConquestPage(page, war_id) for page in (host, guest)]
    for board in boards:
        get_button(board.page, "Submit orders").click()
        get_button(board.page, "Pass").click()
    for board in boards:
        board.expect_turn(2)
    assert set(socket_urls) == {f"wss{site.url.removeprefix('https')}/ws"}

    addresses = ["ada@example.org", "ben@example.org"]
    for page, address in zip((host, guest), addresses, strict=True):
        enable_email_alerts(site, page, address)
    device = subscribe_to_push(site, guest)
    # A player with the war in a visible tab gets no alert, so the alerts come from another war.
    table = post_json(host, "/api/wars", terms={"seats": 2}, salt=generate_salt())
    post_json(guest, f"/api/wars/{table['war']}/join", salt=generate_salt())
    alerts = [site.mailboxes.receive_message() for _ in addresses]
    assert sorted(alert["To"] for alert in alerts) == addresses
    for alert in alerts:
        assert f"{site.url}/wars/{table['war']}/" in alert.get_content()
        unsubscribe_url = re.fullmatch(r"<(.+)>", alert["List-Unsubscribe"])[1]
        assert httpx.post(unsubscribe_url, verify=site.create_tls_context(), trust_env=False).is_success
    assert device.received[0]["path"].startswith(f"/wars/{table['war']}/")


def test_a_visitor_without_a_link_is_asked_for_one(site, open_page):
    first, second = open_page(PHONE), open_page(PHONE)
    link = site.create_invitation("--uses", 2)
    first.goto("/account/")
    first.get_by_label("Your name").fill("Cy")
    get_button(first, "Continue").click()
    expect(first.get_by_role("region", name="New here?").get_by_role("alert")).to_contain_text("by invitation")
    assert find_axe_violations(first) == []
    first.get_by_label("Invitation link").fill(link)
    get_button(first, "Continue").click()
    expect(first.get_by_role("heading", level=1)).to_have_text("Cy")

    war_id = post_json(first, "/api/wars", terms={"seats": 3}, salt=generate_salt())["war"]
    second.goto(f"/wars/{war_id}/")
    get_button(second, "Take a seat").click()
    second.get_by_label("Your name").fill("Di")
    get_button(second, "Continue").click()
    expect(second.get_by_role("dialog").get_by_role("alert")).to_contain_text("by invitation")
    second.get_by_label("Invitation link").fill(link)
    get_button(second, "Continue").click()
    expect(second.get_by_role("list", name="Seats")).to_contain_text("Di")


def test_a_visitor_with_a_used_link_can_paste_another(site, open_page):
    first, second = open_page(), open_page(PHONE)
    used_link = site.create_invitation()
    post_json(first, "/api/players", name="Gus", invitation=used_link)
    second.goto(used_link)
    second.get_by_label("Your name").fill("Hal")
    get_button(second, "Continue").click()
    section = second.get_by_role("region", name="New here?")
    expect(section.get_by_role("alert")).to_contain_text("used or out of date")
    expect(section).not_to_contain_text("You are invited.")
    second.get_by_label("Invitation link").fill(site.create_invitation())
    get_button(second, "Continue").click()
    expect(second.get_by_role("heading", level=1)).to_have_text("Hal")


def test_a_link_to_share_a_seat_admits_a_new_account(site, open_page):
    captain, newcomer = open_page(), open_page()
    captain_id = post_json(captain, "/api/players", name="Ed", invitation=site.create_invitation())["player"]["id"]
    war_id = post_json(captain, "/api/wars", terms={"seats": 2}, salt=generate_salt())["war"]
    token = post_json(captain, f"/api/wars/{war_id}/relay/invitation")["relay"]["invitation"]
    newcomer.goto(f"/wars/{war_id}/#relay={token}&captain={captain_id}")
    get_button(newcomer, "Join the seat").click()
    newcomer.get_by_label("Your name").fill("Flo")
    with newcomer.expect_response("**/api/players") as response:
        get_button(newcomer, "Continue").click()
    assert response.value.status == 200


def test_doctor_passes_with_an_invitation_and_skips_two_checks_without_one(site, monkeypatch):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while httpx.get(f"{site.server.url}/api/health", trust_env=False).json()["news_age_seconds"] is None:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    monkeypatch.setenv("SSL_CERT_FILE", str(site.ca_path))
    for options, status in (([], "warn"), (["--invitation", site.create_invitation("--uses", 3)], "ok")):
        run = run_cli("doctor", site.url, *options)
        statuses = [line.split()[0] for line in run.stdout.splitlines()]
        assert (run.returncode, statuses) == (0, ["ok", "ok", status, "ok", status, "ok"]), run.stdout + run.stderr
