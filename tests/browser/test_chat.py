"""Chat on the war page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import PHONE, find_axe_violations, post_json, register_player, start_browser_war
from tests.support.handler_harness import generate_salt


class ChatPage:
    def __init__(self, page, name):
        self.page, self.name = page, register_player(page, name)
        self.log = page.get_by_role("log", name="Table talk")
        self.message_input = page.get_by_role("combobox", name="Say something")

    def send_chat_text(self, text):
        self.message_input.fill(text)
        self.message_input.press("Enter")

    def confirm_action(self, action):
        self.log.get_by_role("button", name=action, exact=True).click()
        self.page.get_by_role("dialog").get_by_role("button", name=action).click()


@pytest.fixture
def table(new_page):
    ada, ben = ChatPage(new_page(), "Ada"), ChatPage(new_page(), "Ben Hur")
    war = start_browser_war(ada.page, ben.page, pace={"kind": "epic"})
    expect(ada.log).to_contain_text("The war begins")
    return ada, ben, war


def test_a_name_is_completed_and_the_line_arrives_live_as_text(table, new_page):
    ada, ben, war = table
    ada.message_input.press_sequentially("<img src=x> @ben h")
    expect(ada.page.get_by_role("option", name=ben.name)).to_be_visible()
    assert find_axe_violations(ada.page) == []
    ada.message_input.press("Enter")
    ada.message_input.press_sequentially("truce?\n")
    line = f"<img src=x> @{ben.name} truce?"
    expect(ben.log.locator(".mentions-user")).to_contain_text(line)
    expect(ada.log.get_by_text(line)).to_have_count(1)

    spectator = new_page(PHONE)
    requested_urls = []
    spectator.on("request", lambda request: requested_urls.append(request.url))
    spectator.goto(f"/wars/{war}/#talk")
    expect(spectator.get_by_role("log").get_by_text(line)).to_be_visible()
    expect(spectator.get_by_role("combobox", name="Say something")).to_have_count(0)
    assert [url for url in requested_urls if "/api/" in url] == []
    assert find_axe_violations(spectator) == []


def test_a_line_that_seems_to_fail_is_kept_and_said_once(table):
    ada, ben, _ = table

    def drop_response(route):
        route.fetch()
        route.fulfill(status=429, json={"code": "busy", "message": "The table is busy."})

    ada.page.route("**/api/wars/*/talk", drop_response, times=1)
    ada.send_chat_text("Hold the north")
    ada.send_chat_text("Over")
    expect(ben.log).to_contain_text("Over")
    for general in (ada, ben):
        expect(general.log.get_by_text("Hold the north")).to_have_count(1)


def test_a_general_can_be_reported_muted_and_heard_again(table):
    ada, ben, _ = table
    ben.send_chat_text("Something vile")
    ada.log.get_by_role("button", name=f"Mute or report {ben.name}").click()
    ada.confirm_action("Report")
    expect(ada.log.get_by_role("button", name="Reported")).to_be_visible()
    ada.confirm_action("Mute")
    expect(ada.log).not_to_contain_text("Something vile")

    ada.page.evaluate("localStorage.clear()")
    ada.page.reload()
    ada.page.get_by_role("button", name=f"Unmute {ben.name}").click()
    expect(ada.log).to_contain_text("Something vile")


def test_history_opens_at_its_end_and_earlier_pages_come_on_request(table, site):
    ada, ben, war = table
    for number in range(75):
        if number % 40 == 0:
            site.advance(60)
        post_json((ada, ben)[number % 2].page, f"/api/wars/{war}/talk", text=f"Line {number}.", key=generate_salt())
    expect(ben.log.locator(".chat-message")).to_have_count(78)
    expect(ben.log.get_by_text("Line 74.")).to_be_in_viewport()

    ada.page.reload()
    expect(ada.log.get_by_text("Line 74.")).to_be_in_viewport()
    expect(ada.log).not_to_contain_text("Line 46.")
    ada.log.get_by_role("button", name="Earlier lines").click()
    expect(ada.log).to_contain_text("The war begins")
    ben.send_chat_text("Still there?")
    expect(ada.log).to_contain_text("Still there?")
    expect(ada.log.get_by_text("Line 47.")).to_be_in_viewport()


def test_the_alerts_button_opens_the_settings(table):
    ada, _, _ = table
    ada.page.get_by_role("button", name="Alerts").click()
    expect(ada.page.get_by_role("dialog").get_by_label("Someone mentions me")).to_be_checked()
    assert find_axe_violations(ada.page) == []
