"""The account page: sign-in, recovery, export, deletion and API tokens."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import DESKTOP, PHONE, click_button, find_axe_violations, post_json, register_player
from tests.support.local_server import run_local_server


@pytest.fixture(scope="module")
def site():
    with run_local_server(MAIL_FROM="marco@conquest.example") as server:
        yield server


def get_section(page, title):
    return page.get_by_role("region", name=title, exact=True)


def get_heading(page):
    return page.get_by_role("heading", level=1)


def open_account_page(page):
    name = register_player(page, "Ada")
    page.goto("/account/")
    return name


def sign_in(page, code):
    page.get_by_label("Code", exact=True).fill(code)
    click_button(page, "Sign in")


def test_a_player_takes_a_name_and_types_a_code_on_their_phone(new_page):
    desktop, phone = new_page(), new_page(PHONE)
    desktop.goto("/account/")
    desktop.get_by_label("Your name").fill("Marc0")
    click_button(desktop, "Continue")
    expect(desktop.get_by_role("alert")).to_contain_text("belongs to the game")
    desktop.get_by_label("Your name").fill("Hypatia")
    click_button(desktop, "Continue")
    click_button(desktop, "Show a code")
    code = desktop.locator(".secret").inner_text()

    phone.goto("/account/")
    sign_in(phone, code.lower().replace("-", " "))
    expect(get_heading(phone)).to_have_text("Hypatia")
    expect(get_section(phone, "Sign out")).to_contain_text("2 devices")


def test_the_qr_codes_link_waits_for_a_tap_and_warns_whom_it_replaces(new_page):
    desktop, phone = new_page(), new_page(PHONE)
    owner, other = register_player(desktop, "Ada"), register_player(phone, "Ben")
    phone.goto(post_json(desktop, "/api/me/device-code")["link"])
    expect(get_heading(phone)).to_have_text(other)
    expect(get_section(phone, "Switch account?")).to_contain_text(f"replaces {other}")
    click_button(phone, "Sign in")
    expect(get_heading(phone)).to_have_text(owner)
    expect(phone).to_have_url(re.compile("/account/$"))


def test_signing_out_of_the_only_device_hands_over_a_way_back(new_page):
    page = new_page(PHONE)
    name = open_account_page(page)
    click_button(page, "Sign out everywhere")
    code = page.get_by_role("dialog").locator(".secret").inner_text()
    click_button(page.get_by_role("dialog"), "Sign out")
    sign_in(page, code)
    expect(get_heading(page)).to_have_text(name)


def test_a_confirmed_address_recovers_the_account(new_page, site):
    def get_mailed_code():
        return site.get_outbox()[0]["text"].split()[0]

    desktop, phone = new_page(), new_page(PHONE)
    name = open_account_page(desktop)
    desktop.get_by_label("Your address").fill("ada@example.com")
    click_button(desktop, "Send a code")
    expect(get_section(desktop, "Mail")).to_contain_text("on its way")
    desktop.get_by_label("Code from the mail").fill(get_mailed_code())
    click_button(desktop, "Confirm")
    expect(get_section(desktop, "Mail")).to_contain_text("is confirmed")

    phone.goto("/account/")
    phone.get_by_label("by mail").fill("Ada@example.com")
    click_button(phone, "Mail it")
    expect(phone.get_by_role("status")).to_contain_text("on its way")
    sign_in(phone, get_mailed_code())
    expect(get_heading(phone)).to_have_text(name)


def test_a_player_renames_exports_and_deletes(new_page):
    page = new_page()
    open_account_page(page)
    page.get_by_label("Your name").fill("زينب O'Neill")
    click_button(page, "Change it")
    expect(get_heading(page)).to_have_text("زينب O'Neill")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    account = json.loads(download.value.path().read_bytes())["account"]
    assert account["name"] == "زينب O'Neill"

    click_button(page, "Delete my account")
    page.get_by_label("to confirm").fill("Delete ")
    click_button(page, "Delete for good")
    expect(get_section(page, "New here?")).to_be_visible()
    page.goto(f"/players/{account['id']}/")
    expect(get_heading(page)).to_contain_text("has left")


def test_a_token_is_shown_once_and_can_be_revoked(new_page):
    page, api_client = new_page(), new_page().request
    name = open_account_page(page)
    page.get_by_label("What it is for").fill("<b>Bot</b>")
    click_button(page, "Make a token")
    bearer = {"authorization": f"Bearer {page.locator('.secret').inner_text()}"}
    assert api_client.get("/api/me", headers=bearer).json()["player"]["name"] == name
    page.reload()
    expect(get_section(page, "API tokens")).to_contain_text("<b>Bot</b>")
    expect(page.locator(".secret")).to_have_count(0)
    click_button(page, "Revoke <b>Bot</b>")
    click_button(page.get_by_role("dialog"), "Revoke")
    expect(get_section(page, "API tokens")).not_to_contain_text("<b>Bot</b>")
    assert api_client.get("/api/me", headers=bearer).json() == {"player": None}


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_the_pages_are_accessible_and_fit_the_screen(new_page, device, scheme):
    page = new_page(device, color_scheme=scheme)

    def check_page():
        expect(get_heading(page)).to_be_visible()
        assert find_axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]

    for path in ("/account/", "/privacy/", "/seasons/"):
        page.goto(path)
        check_page()
    register_player(page, "W" * 17)
    page.goto("/account/")
    click_button(page, "Show a code")
    click_button(page, "Make a recovery code")
    expect(page.locator(".secret")).to_have_count(2)
    check_page()
    page.get_by_role("link", name="Your profile").click()
    expect(page.get_by_text("No finished war")).to_be_visible()
    check_page()
