"""The playback of a turn, and the battle report."""

import json
import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.support.action_drivers import PACE
from tests.support.browser_helpers import (
    PHONE,
    find_axe_violations,
    get_button,
    post_json,
    register_player,
    start_browser_war,
)
from tests.support.conquest_page import ConquestPage, list_available_targets
from tests.support.handler_harness import generate_salt

# Pauses each playback on its first frame, so that no assertion depends on a timer.
PAUSE_SCRIPT = """new MutationObserver(() => {
    const card = document.querySelector(".playback:not([data-seen])");
    card?.toggleAttribute("data-seen");
    card?.querySelector("[aria-label=Pause]").click();
}).observe(document, { childList: true, subtree: true })"""
COUNT_TONES_SCRIPT = """window.toneCount = 0;
OscillatorNode.prototype.start = () => window.toneCount++;
OscillatorNode.prototype.stop = () => {};"""
MAX_MOVE_COUNT = 20


@pytest.fixture
def page(new_page):
    page = new_page(PHONE, reduced_motion="no-preference")
    page.add_init_script(PAUSE_SCRIPT)
    register_player(page, "Ada")
    return page


def read_war(page, war):
    return page.request.get(f"/wars/{war}/war.json").json()


def read_step(page, war, number):
    return page.request.get(f"{read_war(page, war)['steps']}{number}.json").json()


def expect_points(page, step):
    standings = sorted(step["standings"], key=lambda row: row["seat"])
    expect(page.locator(".seats .points")).to_have_text([re.compile(rf"^{row['points']} pt") for row in standings])


def seek_to_end(page):
    slider = page.get_by_role("slider", name="Position")
    slider.fill(slider.get_attribute("max"))


def prepare_attack(page):
    """Starts a war of Conquest, and returns its board and the orders of an attack from the capital."""
    board = ConquestPage(page, start_browser_war(page, bots=["easy"]))
    target = next(
        target for source, target in list_available_targets(board.get_choices(), "attack") if source == board.capital
    )
    recruit = {"type": "build", "province": board.capital, "unit": "soldier", "count": 5}
    return board, [recruit, {"type": "attack", "from": board.capital, "to": target["to"], "count": 8}]


def test_the_page_keeps_the_old_position_until_it_is_played_and_a_tap_acts_at_once(page):
    board, orders = prepare_attack(page)
    expect(page.locator(".playback-overlay")).to_be_attached()
    board.post_orders(1, *orders)
    expect(get_button(page, "Resume")).to_be_visible()
    opening = read_step(page, board.war, 0)
    soldier_count = opening["view"]["provinces"][board.capital]["units"]["soldier"]
    expect_points(page, opening)
    expect(board.map.locator(f"[data-province='{board.capital}'] .garrison")).to_have_text(str(soldier_count))
    expect(page.locator(".dispatch-link")).to_be_hidden()
    board.expect_turn(1)
    frame = board.map.bounding_box()
    assert page.locator(".playback").bounding_box()["y"] >= frame["y"] + frame["height"]
    assert find_axe_violations(page) == []

    page.emulate_media(reduced_motion="reduce")
    board.get_button("Center on me").evaluate("button => button.click()")
    (x, y), (dx, dy) = board.get_map_center(), board.get_marker_offset(board.capital)
    page.touchscreen.tap(x + dx, y + dy)
    expect(board.get_province_card(board.capital)).to_be_visible()
    expect_points(page, read_step(page, board.war, 1))
    board.expect_turn(2)


def test_on_a_phone_each_clip_is_in_view_and_the_bars_omit_the_next_turn(page):
    board, orders = prepare_attack(page)
    expect(page.locator(".playback-overlay")).to_be_attached()
    board.post_orders(1, *orders)
    expect(get_button(page, "Resume")).to_be_visible()
    expect(page.locator(".news-summary")).to_be_hidden()
    expect(page.locator(".action-bar .primary")).to_be_hidden()

    page.emulate_media(reduced_motion="reduce")
    for _ in range(2):
        board.get_button("Zoom in").evaluate("button => button.click()")
    animations = [scene["animation"] for scene in read_step(page, board.war, 1)["log"]["scenes"]]
    clips = groupby(animations, key=lambda animation: animation.get("batch") or object())
    targets = [next(clip).get("target") for _, clip in clips]
    assert orders[1]["to"] in targets
    for index, target in enumerate(targets):
        page.get_by_role("slider", name="Position").fill(str(index))
        if target:
            expect(board.map.locator(f"[data-province='{target}'] .garrison")).to_be_in_viewport(ratio=0.9)
    get_button(page, "Skip").click()
    expect(board.get_button("Submit orders")).to_be_visible()


def test_an_unseen_turn_plays_once_and_silently_until_sound_is_turned_on(page, site):
    page.add_init_script(COUNT_TONES_SCRIPT)
    board, orders = prepare_attack(page)
    expect(page.locator(".playback-overlay")).to_be_attached()
    page.goto("about:blank")
    board.post_orders(1, *orders)
    site.advance(0)
    page.goto(f"/wars/{board.war}/")
    get_button(page, "Speed 1×").click()
    get_button(page, "Speed 2×").click()
    get_button(page, "Resume").click()
    board.expect_turn(2)
    assert page.evaluate("toneCount") == 0

    page.reload()
    get_button(page, "Battles").click()
    board.expect_turn(2)
    page.get_by_role("checkbox", name="Sound").check()
    assert page.evaluate("toneCount") > 0


def test_one_tap_explains_a_battle_from_a_step_file_of_an_earlier_release(page):
    def remove_explanations(route):
        step = route.fetch().json()
        route.fulfill(body=json.dumps(step | {"log": {"sections": []}}), content_type="application/json")

    page.emulate_media(reduced_motion="reduce")
    page.route("**/steps/1.json", remove_explanations)
    board, orders = prepare_attack(page)
    board.post_orders(1, *orders, orders[1])
    board.expect_turn(2)
    get_button(page, "Battles").click()
    log = read_step(page, board.war, 1)["log"]
    battle = next(
        scene["line"]["battle"]
        for scene in log["scenes"]
        if scene["animation"]["effect"] == "battle" and scene["animation"]["side"] == board.seat
    )
    expect(page.locator(".battle-item").first.locator(".dice-pairs").first).to_have_accessible_name(
        battle["rounds"][0]["text"]
    )
    outcomes = page.get_by_role("list", name="Your orders").locator(".tag")
    expect(outcomes).to_have_text(["Done", re.compile("Done|Failed"), "Fizzled"])
    assert find_axe_violations(page) == []

    get_button(page, "Close").click()
    page.get_by_role("tab", name="History").click()
    expect(page.locator("#ledger").get_by_role("img", name=battle["rounds"][0]["text"]).first).to_be_attached()


@pytest.mark.parametrize("game", ["domination", "cube"])
def test_a_dispatch_links_to_the_playback_of_its_turn(page, site, game):
    terms = {"seats": 2, "game": game, "pace": PACE, "practice": True}
    war = post_json(page, "/api/wars", terms=terms, bots=["easy"], salt=generate_salt())["war"]
    site.advance(0)
    for _ in range(MAX_MOVE_COUNT):
        if read_war(page, war)["dispatch"]:
            break
        orders = post_json(page, f"/api/wars/{war}/suggestion")["orders"]
        endpoint = "acts" if orders and game != "domination" else "orders"
        post_json(page, f"/api/wars/{war}/{endpoint}", turn=1, salt=generate_salt(), orders=orders)
        site.advance(0)
    page.goto(read_war(page, war)["dispatch"]["path"])
    link = page.get_by_role("link", name="Watch the replay")
    number = link.get_attribute("href").rpartition("=")[2]
    link.click()

    expect(get_button(page, "Resume")).to_be_visible()
    seek_to_end(page)
    expect_points(page, read_step(page, war, number))
    get_button(page, "Skip").click()
    expect(page.get_by_role("slider", name="Replay")).to_have_value(number)
    get_button(page, "Battles").click()
    expect(page.get_by_role("list", name="Your orders")).to_contain_text("Done")
