"""The "Your wars" list, the link to the next war, and saved settings."""

import re

from playwright.sync_api import expect

from tests.support.browser_helpers import (
    PHONE,
    confirm_if_asked,
    find_axe_violations,
    register_player,
    start_browser_war,
)

RECORD_BADGE_SCRIPT = "navigator.setAppBadge = async count => { window.badgeCount = count; }"


def test_one_tap_goes_to_the_next_war_and_the_title_counts_them(new_page):
    ada, ben = new_page(PHONE), new_page()
    ada.add_init_script(RECORD_BADGE_SCRIPT)
    register_player(ada, "Ada")
    ben_name = register_player(ben, "Ben")
    urgent = start_browser_war(ada, ben, pace={"kind": "blitz", "turn_minutes": 15})
    later = start_browser_war(ada, ben, pace={"kind": "blitz", "turn_minutes": 1440})

    ada.goto("/")
    cards = ada.get_by_role("region", name="Your wars").get_by_role("listitem")
    expect(ada).to_have_title(re.compile(r"^\(2\) "))
    expect(cards.locator(".thumbnail svg")).to_have_count(2)
    expect(cards.first.get_by_role("link", name=ben_name)).to_have_attribute("href", re.compile("^/players/"))
    assert find_axe_violations(ada) == []
    cards.first.locator(".war-name").click()
    ada.wait_for_url(f"**/wars/{urgent}/")
    expect(ada).to_have_title(re.compile(r"^\(2\) Your turn"))
    expect(ada.get_by_role("link", name="Next war")).to_have_count(0)

    ada.locator(".action-bar .primary").click()
    confirm_if_asked(ada, "Pass")
    expect(ada).to_have_title(re.compile(r"^\(1\) Ada"))
    assert ada.evaluate("badgeCount") == 1
    ada.get_by_role("link", name="Next war").click()
    ada.wait_for_url(f"**/wars/{later}/")


def test_the_menu_renames_and_links_to_profiles_and_the_result_replaces_the_history(new_page):
    ada, ben = new_page(PHONE), new_page()
    register_player(ada, "Ada")
    ben_name = register_player(ben, "Ben")
    start_browser_war(ada, ben)
    ada.get_by_role("tab", name="History").click()
    ada.get_by_role("button", name="Menu").click()
    menu = ada.get_by_role("dialog")
    expect(menu.get_by_role("link", name=ben_name)).to_have_attribute("href", re.compile("^/players/"))
    menu.get_by_text("Rename the table").click()
    menu.get_by_label("Table name").fill("Lunch <i>break</i>")
    menu.get_by_role("button", name="Save the name").click()
    expect(menu.get_by_role("status")).to_have_text("Saved")
    assert find_axe_violations(ada) == []

    menu.get_by_role("button", name="Close").click()
    ada.get_by_role("button", name="Resign").click()
    ada.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign").click()
    expect(ada.get_by_role("tab", name="Result")).to_have_attribute("aria-selected", "true")
    expect(ada.get_by_role("table", name="Final scores").get_by_role("link", name=ben_name)).to_be_visible()
    expect(ben.get_by_role("tab", name="Result")).to_be_visible()
    ben.get_by_role("button", name="Menu").click()
    expect(ben.get_by_role("dialog")).to_contain_text("Lunch <i>break</i> · Conquest")


def test_saved_settings_open_a_table_in_one_tap(new_page):
    page = new_page(PHONE)
    register_player(page, "Cy")
    page.goto("/")
    page.get_by_role("button", name="Play Domination").click()
    page.get_by_label("Table name").fill("Lunch <i>break</i>")
    page.get_by_label("Save these settings").check()
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_url("**/wars/*/")
    first_url = page.url

    page.goto("/")
    page.get_by_role("button", name="Open a table").click()
    page.get_by_role("button", name="Open Lunch <i>break</i>").click()
    page.wait_for_url("**/wars/*/")
    assert page.url != first_url
    expect(page.locator(".waiting-room p.overline")).to_contain_text("Lunch <i>break</i> · Domination")


def test_saved_settings_for_one_seat_use_the_singular(new_page):
    page = new_page(PHONE)
    register_player(page, "Di")
    assert page.request.put("/api/me/presets", data={"name": "Solo", "terms": {"game": "nations", "seats": 1}}).ok
    page.goto("/")
    page.get_by_role("button", name="Open a table").click()
    expect(page.get_by_role("button", name="Open Solo")).to_contain_text("Nations · 1 seat · ")
