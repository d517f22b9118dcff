"""In every game and in chat, the second activation of a double tap has no effect."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.action_drivers import DRIVERS, GAME_DRIVERS
from tests.support.double_tap import DoubleTap
from tests.support.submissions import WRITE_URL, expect_applied_once, record_salts, submit_draft


@pytest.mark.parametrize(
    ("input_type", "interval_ms", "is_delayed"), [("touch", 700, False), ("keyboard", 400, False), ("mouse", 120, True)]
)
@pytest.mark.parametrize("name", DRIVERS)
def test_a_double_tap_submits_once(open_driver, name, input_type, interval_ms, is_delayed):
    driver = open_driver(name)
    page, pending_routes = driver.page, []
    driver.build_draft()
    salts = record_salts(page)
    if is_delayed:
        page.route(WRITE_URL, lambda route: pending_routes.append(route), times=1)

    with page.expect_request(WRITE_URL):
        taps = DoubleTap(driver.get_submit_button(), input_type)
        if page.get_by_role("dialog").is_visible():
            taps = DoubleTap(driver.get_button("End it"), input_type)
    if not is_delayed:
        driver.expect_submitted()
    taps.send_second_tap(interval_ms)
    for route in pending_routes:
        route.continue_()
    expect_applied_once(driver, salts)


@pytest.mark.parametrize("name", GAME_DRIVERS)
def test_a_pass_asks_first_and_a_second_tap_does_not_answer(open_driver, name):
    driver = open_driver(name)
    if name == "domination":
        driver.build_draft()
        submit_draft(driver)
    expect(driver.get_button(driver.pass_label)).to_be_enabled()
    salts = record_salts(driver.page)
    DoubleTap(driver.get_button(driver.pass_label), "keyboard").send_second_tap(300)
    driver.page.get_by_role("dialog").get_by_role("button", name=re.compile("Keep planning|Go back")).click()
    assert salts == set()


def test_a_double_tap_on_recruit_adds_one_order(open_driver):
    board = open_driver("conquest").board
    board.tap_province(board.capital)
    recruit = board.get_button(f"Recruit soldier in {board.names[board.capital]}")
    with board.page.expect_response("**/choices"):
        taps = DoubleTap(recruit, "mouse")
    expect(recruit).to_be_enabled()
    taps.send_second_tap(500)
    expect(board.draft).to_have_count(1)
