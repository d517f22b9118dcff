"""Organising a club and a tournament on the page."""

import re

from playwright.sync_api import expect

from tests.support.browser_helpers import PHONE, click_button, find_axe_violations, post_json, register_player
from tests.support.handler_harness import generate_salt


def confirm_dialog(page, name):
    click_button(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def assert_usable(page):
    assert find_axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def test_a_group_forms_a_club_and_plays_a_tournament(new_page):
    ada, ben = new_page(), new_page(PHONE)
    ada_name = register_player(ada, "Ada")
    ada.goto("/")
    ada.get_by_role("navigation").get_by_role("link", name="Clubs").click()
    ada.get_by_label("The club’s name").fill("<b>Plotters</b>")
    click_button(ada, "Create the club")
    invitation_url = ada.get_by_label("Invite friends with this link").input_value()

    ben.goto(invitation_url)
    expect(ben.get_by_role("heading", name="<b>Plotters</b>")).to_be_visible()
    click_button(ben, "Join the club")
    ben.get_by_label("Your name").fill("Ben")
    confirm_dialog(ben, "Continue")
    ben.get_by_role("tab", name="Talk").click()
    ben.get_by_role("combobox", name="Say something").fill("<i>Hello</i>")
    click_button(ben, "Send")
    expect(ada.get_by_role("log")).to_contain_text("<i>Hello</i>")
    assert_usable(ada)
    assert_usable(ben)

    click_button(ada, "New tournament")
    ada.get_by_label("Name", exact=True).fill("Winter Cup")
    ada.get_by_role("combobox", name="Game").select_option("cube")
    click_button(ada, "Open the entries")
    click_button(ada, "Enter the tournament")
    ben.get_by_role("tab", name="Play").click()
    ben.get_by_role("link", name="Winter Cup").click()
    click_button(ben, "Enter the tournament")
    click_button(ada, "Start the tournament")
    confirm_dialog(ada, "Start the tournament")
    war_path = ben.get_by_role("link", name="Go to your war").get_attribute("href")
    click_button(ada, "Extend the deadline")
    confirm_dialog(ada, "Extend")
    expect(ben.get_by_text("moved the deadline")).to_be_visible()
    assert_usable(ben)

    while ben.request.get(f"{war_path}war.json").json()["status"] != "live":
        ben.wait_for_timeout(50)
    post_json(ben, f"/api{war_path}resign")
    expect(ben.get_by_role("heading", name=f"★ {ada_name}")).to_be_visible()
    ben.get_by_text("The draw and its dice").click()
    click_button(ben, "Check the draw")
    expect(ben.get_by_text("✓")).to_have_count(5)
    assert_usable(ada)

    ada.get_by_role("link", name="Plotters").click()
    ada.get_by_role("tab", name="Members").click()
    click_button(ada, "Ben")
    expect(ada.get_by_role("table", name="Head to head: Ben").get_by_role("row").last).to_have_text(re.compile("001$"))
    click_button(ada, "Remove")
    confirm_dialog(ada, "Remove")
    expect(ben.get_by_role("heading", name="You cannot see this tournament")).to_be_visible()


def test_a_club_table_survives_a_lost_response_and_its_settings_are_saved(new_page):
    page = new_page(PHONE)
    register_player(page, "Ada")
    page.goto("/clubs/")
    page.get_by_label("The club’s name").fill("Plotters")
    click_button(page, "Create the club")
    click_button(page, "Open a table")
    club_url = page.url
    expect(page.get_by_label("Table name")).to_be_in_viewport()
    expect(page.get_by_label("Honor vacations")).to_be_hidden()
    page.get_by_label("Table name").fill("Grudge")
    page.get_by_label("Turn clock").select_option(label="12 hours")
    page.get_by_label("Save these settings").check()
    assert_usable(page)

    def drop_response(route):
        route.fetch()
        route.abort()

    page.route("**/api/clubs/*/wars", drop_response, times=1)
    click_button(page, "Open the table")
    page.wait_for_url("**/wars/*/")
    page.goto(club_url)
    rows = page.get_by_role("region", name="Open tables").get_by_role("listitem")
    expect(rows).to_have_text([re.compile("Grudge · Conquest · 12 hours a turn")])

    click_button(page, "Open a table")
    page.get_by_role("button", name="Open Grudge").click()
    page.wait_for_url("**/wars/*/")
    page.goto(club_url)
    expect(rows).to_have_count(2)


def test_history_names_the_winner_of_a_one_seat_war(new_page, site):
    page = new_page()
    name = register_player(page, "Ada")
    club_id = post_json(page, "/api/clubs", name="Hermits")["club"]
    terms = {"game": "nations", "seats": 1}
    war_id = post_json(page, f"/api/clubs/{club_id}/wars", terms=terms, salt=generate_salt())["war"]
    site.advance(0)
    post_json(page, f"/api/wars/{war_id}/resign")
    site.advance(0)

    def mark_seat_as_winner(route):
        """Winning against the computer's nations would take 15 rounds."""
        history = route.fetch().json()
        history["wars"][0]["war"]["winners"] = [0]
        route.fulfill(json=history)

    page.route("**/wars?status=finished", mark_seat_as_winner)
    page.goto(f"/clubs/club/?id={club_id}")
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("region", name="Finished wars")).to_contain_text(f"Won by {name} · Nations")


def test_a_knockout_shows_who_has_advanced_before_the_round_ends(new_page, site):
    pages = [new_page(PHONE) for _ in range(4)]
    names = [register_player(page, name) for page, name in zip(pages, ("Ada", "Ben", "Cy", "Di"), strict=True)]
    ada = pages[0]
    club = post_json(ada, "/api/clubs", name="Plotters")
    club_path = f"/api/clubs/{club['club']}"
    created = post_json(ada, f"{club_path}/tournaments", name="Cup", format="knockout", terms={"game": "cube"})
    for page in pages[1:]:
        post_json(page, f"{club_path}/join", invitation=club["invitation"])
    for page in pages:
        post_json(page, f"/api/tournaments/{created['tournament']}/join")

    ada.goto(f"/clubs/club/?id={club['club']}")
    ada.get_by_role("tab", name="Members").click()
    expect(ada.get_by_label("Invite friends with this link")).to_have_value(re.compile(f"={club['invitation']}$"))
    ada.goto(f"/clubs/tournament/?id={created['tournament']}")
    click_button(ada, "Start the tournament")
    expect(ada.get_by_role("dialog")).to_contain_text("4 players have entered. The entries close")
    confirm_dialog(ada, "Start the tournament")
    war_path = ada.get_by_role("link", name="Go to your war").get_attribute("href")
    expect(ada.get_by_role("link", name="Play", exact=True)).to_have_attribute("href", war_path)
    expect(ada.get_by_role("link", name="Watch")).to_have_count(1)
    final = ada.locator(".fixture.undecided")
    expect(final).to_have_text("To be decided")

    (opponent_name,) = set(ada.locator(".fixture.own bdi").all_inner_texts()) - {names[0]}
    site.advance(0)
    post_json(pages[names.index(opponent_name)], f"/api{war_path}resign")
    expect(ada.get_by_role("heading", name="You are through to the next round.")).to_be_visible()
    expect(ada.get_by_text("This round has 1 war left")).to_be_visible()
    expect(final.locator("> div")).to_have_text([names[0], "To be decided"])
    assert_usable(ada)
