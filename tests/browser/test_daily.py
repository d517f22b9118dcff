"""Both daily games, played as a person would, and their bonuses in the ledger."""

import re

import pytest
from playwright.sync_api import expect

from conquest.daily.bullshit_generator import load_fakes
from conquest.news.reading.reader import read_title
from conquest.news.sources import sample
from tests.support.browser_helpers import (
    DESKTOP,
    PHONE,
    find_axe_violations,
    post_json,
    register_player,
    start_browser_war,
    wait_for_cooldown,
    wait_for_frame,
)
from tests.support.conquest_page import MARKER_OFFSET_SCRIPT
from tests.support.handler_harness import generate_salt

TOUCH_MARGIN_PX = 22
BONUS_LEDGER_TEXT = {"clues": "found three of Marco’s clues", "marco": "found Marco:", "fake": "called the fake"}


def get_daily_games(page):
    return page.request.get("/api/daily").json()


def get_clue_city(clue):
    """Finds the clue's headline in the sample news, and returns its city id."""
    story = re.compile(".+".join(map(re.escape, clue["blanked"].split("_____"))))
    [title] = filter(story.fullmatch, sample.read_sample_text().splitlines())
    return read_title(title).places[0].id


def get_city_position(page, city):
    """The screen coordinates of the nearest copy of the city's marker, once the tap guard is idle."""
    wait_for_cooldown(page)
    board = page.locator(".board.live")
    # Playwright scrolls the page while it waits to click a control that the tap guard has disabled.
    board.evaluate("board => board.scrollIntoView({ block: 'center' })")
    wait_for_frame(page)
    frame, (east, south) = board.bounding_box(), board.evaluate(MARKER_OFFSET_SCRIPT, city)
    return frame["x"] + frame["width"] / 2 + east, frame["y"] + frame["height"] / 2 + south


def answer_clue(page, number, city):
    page.get_by_role("button", name=f"Clue {number + 1}").click()
    page.get_by_label("City", exact=True).select_option(city)
    page.get_by_role("button", name="Try it").click()


def play_turn_and_read_ledger(page, site, war):
    turn = page.request.get(f"/api/wars/{war}/seat").json()["turn"]
    post_json(page, f"/api/wars/{war}/orders", turn=turn, salt=generate_salt(), orders=[])
    site.advance(0)
    page.goto(f"/wars/{war}/dispatches/{turn}/")
    return page.locator("#ledger").text_content()


def test_both_games_pay_their_bonuses_in_the_next_ledger_and_only_that_one(new_page, site):
    page = new_page(PHONE)
    register_player(page, "Ada")
    war = start_browser_war(page, bots=["easy"], pace={"kind": "epic"})
    bonuses = page.get_by_role("list", name="Today’s bonuses")
    page.locator("summary", has_text="Today’s bonuses").click()
    expect(bonuses.get_by_text("On offer")).to_have_count(3)
    games = get_daily_games(page)

    bonuses.get_by_role("link", name="Find Marco").click()
    for number, clue in enumerate(games["marco"]["clues"]):
        answer_clue(page, number, get_clue_city(clue))
        expect(page.get_by_text("Found:")).to_be_visible()
    page.get_by_role("button", name="Now find Marco").click()
    expect(page.get_by_text("Only one city fits")).to_be_visible()
    [hideout] = set(games["marco"]["cities"]).difference(
        *(clue["fact"]["rules_out"] for clue in get_daily_games(page)["marco"]["clues"])
    )
    expect(page.locator(".marker.highlighted")).to_have_attribute("data-province", hideout)
    page.touchscreen.tap(*get_city_position(page, hideout))
    expect(page.get_by_label("City", exact=True)).to_have_value(hideout)
    page.get_by_role("button", name="He is here").click()
    expect(page.get_by_text("🟩🟩🟩🟩🟩 Found him")).to_be_visible()
    assert find_axe_violations(page) == []

    page.get_by_role("link", name="Call the Bullshit fake").click()
    [fake] = {headline["title"] for headline in games["bullshit"]["headlines"]} & set(load_fakes(is_sample=True))
    page.get_by_label(fake).check()
    assert find_axe_violations(page) == []
    page.get_by_role("button", name="Call bullshit").click()
    expect(page.get_by_role("listitem").filter(has_text=fake)).to_contain_text("Invented for this game")
    assert find_axe_violations(page) == []

    page.goto(f"/wars/{war}/")
    page.locator("summary", has_text="Today’s bonuses").click()
    expect(bonuses.get_by_text("Earned")).to_have_count(3)
    for expected_count in (1, 0):
        ledger = play_turn_and_read_ledger(page, site, war)
        assert {bonus: ledger.count(text) for bonus, text in BONUS_LEDGER_TEXT.items()} == dict.fromkeys(
            BONUS_LEDGER_TEXT, expected_count
        )


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"])
def test_a_stranger_names_themselves_misses_and_keeps_their_place(new_page, device, scheme):
    page = new_page(device, color_scheme=scheme)
    page.goto("/daily/")
    play = page.get_by_role("link", name="Play").first
    expect(play).to_be_visible()
    assert find_axe_violations(page) == []
    play.click()
    hunt = get_daily_games(page)["marco"]
    wrong = next(city for city in hunt["cities"] if city != get_clue_city(hunt["clues"][0]))
    answer_clue(page, 0, wrong)
    page.get_by_role("dialog").get_by_role("textbox").fill(f"Stranger {scheme}")
    page.keyboard.press("Enter")
    miss = page.get_by_text(re.compile(rf"Not {hunt['cities'][wrong]['name']}\. It is [\d,]+ km"))
    expect(miss).to_be_visible()
    page.reload()
    expect(miss).to_be_visible()
    expect(page.get_by_role("button", name="Try it")).to_be_in_viewport()
    assert find_axe_violations(page) == []


def test_a_page_left_open_past_midnight_spends_nothing_and_shows_the_new_day(new_page, site):
    page = new_page()
    register_player(page, "Ben")
    page.goto("/daily/bullshit/")
    page.get_by_role("radio").first.check()
    site.advance(get_daily_games(page)["ends_at"] - site.now() + 1)
    page.get_by_role("button", name="Call bullshit").click()
    expect(page.get_by_role("alert")).to_contain_text("That was for")
    today = get_daily_games(page)["bullshit"]
    assert today["call"] is None
    expect(page.get_by_label(today["headlines"][0]["title"])).not_to_be_checked()


def test_on_a_phone_marcos_map_fills_its_frame_and_names_the_city_chosen(new_page):
    page = new_page(PHONE)
    register_player(page, "Ada")
    page.goto("/daily/marco/")
    board = page.locator(".board.live")
    expect(board.locator(".marker.compact").first).to_be_attached()
    assert board.locator(".name:visible").count() >= 10
    assert board.locator("> svg").bounding_box()["height"] >= board.bounding_box()["height"] - 1
    crowded = board.locator(".marker.compact").first.get_attribute("data-province")
    page.get_by_label("City", exact=True).select_option(crowded)
    expect(board.locator(f"[data-province='{crowded}'] .name")).to_be_visible()


def test_on_a_phone_no_city_comes_into_view_within_a_finger_of_the_zoom_buttons(new_page):
    page = new_page(PHONE)
    page.goto("/daily/marco/")
    buttons = page.locator(".map-tools").bounding_box()
    cities = get_daily_games(page)["marco"]["cities"]
    for city in sorted(cities, key=lambda city: cities[city]["lon"])[::4]:
        page.get_by_label("City", exact=True).select_option(city)
        expect(page.locator(".marker.selected")).to_have_attribute("data-province", city)
        assert 0 < get_city_position(page, city)[0] < buttons["x"] - TOUCH_MARGIN_PX, city
