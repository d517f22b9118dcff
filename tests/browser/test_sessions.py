"""Pages whose session has ended, and account state that must apply on a second device."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import PHONE, click_button, post_json, register_player
from tests.support.handler_harness import generate_salt


def issue_device_code(page):
    return post_json(page, "/api/me/device-code")["code"]


def open_second_device(new_page, page):
    second = new_page()
    post_json(second, "/api/sign-in", code=issue_device_code(page))
    return second


def submit_code(page, code):
    page.get_by_label("Code", exact=True).fill(code)
    click_button(page, "Sign in")


def get_player(page):
    return page.request.get("/api/me").json()["player"]


def open_table(page, **terms):
    return post_json(page, "/api/wars", terms={"seats": 3, **terms}, salt=generate_salt())


@pytest.mark.parametrize("dismissal", ["cancel", "reload"])
def test_the_sign_out_dialog_shows_a_working_code_after_an_earlier_one_was_dismissed(new_page, dismissal):
    page = new_page(PHONE)
    name = register_player(page, "Ada")
    page.goto("/account/")
    dialog = page.get_by_role("dialog")
    click_button(page, "Sign out here")
    expect(dialog.locator(".secret")).to_be_visible()
    if dismissal == "cancel":
        click_button(dialog, "Cancel")
    else:
        page.reload()
    click_button(page, "Sign out here")
    code = dialog.locator(".secret").inner_text()
    click_button(dialog, "Sign out")
    submit_code(page, code)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_stale_pages_report_the_sign_out_and_do_not_ask_for_a_name(new_page):
    account_page, host = new_page(), new_page()
    register_player(account_page, "Ada")
    register_player(host, "Ben")
    table_page = account_page.context.new_page()
    table_page.goto(f"/wars/{open_table(host)['war']}/")
    account_page.goto("/account/")
    expect(account_page.get_by_text("Signed in as")).to_be_visible()
    post_json(open_second_device(new_page, account_page), "/api/sign-out", everywhere=True)

    click_button(account_page, "Show a code")
    expect(account_page.get_by_text("You have been signed out")).to_be_visible()
    expect(account_page.get_by_text("Signed in as")).to_have_count(0)
    expect(account_page.get_by_role("dialog")).to_have_count(0)
    click_button(table_page, "Take a seat")
    expect(table_page.get_by_role("dialog", name="You have been signed out")).to_be_visible()
    assert get_player(table_page) is None


def test_a_stale_account_page_cannot_change_the_account_that_replaced_it(new_page):
    page, other = new_page(), new_page()
    register_player(page, "Ada")
    other_name = register_player(other, "Ben")
    page.goto("/account/")
    page.get_by_label("Your name").fill("Renamed")
    post_json(page, "/api/sign-in", code=issue_device_code(other))
    click_button(page, "Change it")
    expect(page.get_by_text("signed in as someone else")).to_be_visible()
    assert get_player(other)["name"] == other_name


@pytest.mark.parametrize("link", ["Sign in", "Account"])
def test_signing_in_from_a_pasted_invitation_returns_to_the_table(new_page, link):
    host, first_device, guest = new_page(), new_page(), new_page()
    register_player(host, "Ada")
    name = register_player(first_device, "Ben")
    table = open_table(host, private=True)
    guest.goto(f"/wars/{table['war']}/#invite={table['invitation']}")
    expect(guest.get_by_role("button", name="Take a seat")).to_be_visible()
    invitation = post_json(host, f"/api/wars/{table['war']}/invitation")["invitation"]
    guest.goto(f"/wars/{table['war']}/#invite={invitation}")
    if link == "Sign in":
        click_button(guest, "Take a seat")
    guest.get_by_role("link", name=link, exact=True).click()
    submit_code(guest, issue_device_code(first_device))
    click_button(guest, "Take a seat")
    expect(guest.get_by_role("list", name="Seats")).to_contain_text(name)


def test_an_invitation_pasted_into_the_open_tab_is_used(new_page):
    host, guest = new_page(), new_page()
    register_player(host, "Ada")
    name = register_player(guest, "Ben")
    table = open_table(host, private=True)
    guest.goto(f"/wars/{table['war']}/")
    expect(guest.get_by_text("ask for an invitation")).to_be_visible()
    guest.goto(f"/wars/{table['war']}/#invite={table['invitation']}")
    click_button(guest, "Take a seat")
    expect(guest.get_by_role("list", name="Seats")).to_contain_text(name)


def test_a_mute_applies_on_a_second_device_at_a_watched_table(new_page):
    author, reader = new_page(), new_page()
    name = register_player(author, "Ada")
    register_player(reader, "Ben")
    war_id = open_table(author)["war"]
    post_json(author, f"/api/wars/{war_id}/talk", text="Hidden text", key=generate_salt())
    assert reader.request.put(f"/api/me/mutes/{get_player(author)['id']}").ok
    second_device = open_second_device(new_page, reader)
    second_device.goto(f"/wars/{war_id}/")
    expect(second_device.get_by_text(f"{name} is muted")).to_be_visible()
    expect(second_device.get_by_text("Hidden text")).to_have_count(0)


def test_an_idle_table_shows_a_warning_and_then_the_reason_for_closing(new_page, site):
    page = new_page(PHONE)
    register_player(page, "Ada")
    war_id = open_table(page)["war"]
    site.advance(12 * 86400)
    page.goto(f"/wars/{war_id}/")
    expect(page.get_by_text("This table is idle")).to_be_visible()
    site.advance(2 * 86400 + 60)
    page.reload()
    expect(page.get_by_text("Nothing happened here for 14 days")).to_be_visible()
