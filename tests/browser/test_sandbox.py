"""The sandbox page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import (
    PHONE,
    confirm_if_asked,
    find_axe_violations,
    get_button,
    register_player,
    start_browser_war,
)
from tests.support.conquest_page import ConquestPage
from tests.support.http_client import run_cli

SCENARIO = {
    "borders": [["oslo", "riga"], ["riga", "accra"]],
    "generals": [{"capital": "oslo", "probes": [1]}, {"capital": "accra"}],
    "provinces": {
        "oslo": {"owner": 0, "units": {"soldier": 4, "hacker": 1}},
        "riga": {"units": {"soldier": 2}},
        "accra": {"owner": 1, "units": {"soldier": 1}},
    },
    "orders": {
        "0": [{"type": "cyber", "seat": 1}, {"type": "attack", "from": "oslo", "to": "riga", "count": 3}],
        "1": [{"type": "politick", "province": "accra"}] * 2,
    },
}


def get_moves(page):
    return page.get_by_role("navigation", name="Moves").get_by_role("button")


def get_ledger(page):
    return page.locator(".sandbox-ledger")


def open_file(page, path):
    page.goto("/sandbox/")
    page.get_by_label("Open a file").set_input_files(path)


def read_link(page):
    get_button(page, "Share").click()
    link = page.get_by_role("textbox", name="Link").input_value()
    get_button(page, "Close").click()
    return link


@pytest.mark.parametrize("game", ["Conquest", "Domination", "Realms", "Cube", "Nations"])
def test_the_start_page_opens_a_position_of_each_game(new_page, game):
    page = new_page()
    page.goto("/sandbox/")
    get_button(page, game).click()
    expect(page.locator(".board.live")).to_be_visible()
    expect(get_button(page, "Share")).to_be_visible()


def test_a_real_turn_is_changed_branched_shared_and_downloaded(new_page, tmp_path):
    page, visitor = new_page(), new_page(PHONE)
    register_player(page, "Ada")
    board = ConquestPage(page, start_browser_war(page, bots=["easy"]))
    capital = board.names[board.capital]
    board.post_orders(1, {"type": "build", "province": board.capital, "unit": "soldier", "count": 2})
    board.expect_turn(2)
    page.goto(f"/sandbox/#{board.war}/0")
    count_input = board.draft.get_by_role("spinbutton")
    expect(count_input).to_have_value("2")
    get_button(page, "Submit orders").click()
    expect(get_ledger(page)).to_contain_text(f"recruits two soldiers in {capital}")
    board.expect_turn(2)

    get_button(page, "Undo move").click()
    expect(count_input).to_have_value("2")
    count_input.fill("1")
    get_button(page, "Submit orders").click()
    expect(get_ledger(page)).to_contain_text(re.compile(f"recruits (a|one) soldier in {capital}"))
    expect(get_moves(page)).to_have_count(3)
    ledger_text = get_ledger(page).text_content()
    assert find_axe_violations(page) == []

    visitor.goto(read_link(page))
    expect(visitor.get_by_role("heading", level=1)).to_have_text("Turn 2")
    visitor.get_by_role("tab", name="Sandbox").click()
    expect(get_ledger(visitor)).to_have_text(ledger_text)
    with visitor.expect_download() as download:
        get_button(visitor, "Download").click()
    download.value.save_as(path := tmp_path / "scenario.json")
    events = json.loads(run_cli("resolve", path).stdout)["ledger"]
    assert [event["count"] for event in events if event["type"] == "recruited" and event["seat"] == board.seat] == [1]

    open_file(page, path)
    expect(get_ledger(page)).to_have_text(ledger_text)
    get_moves(page).nth(1).click()
    expect(get_ledger(page)).to_contain_text(f"recruits two soldiers in {capital}")


def test_a_written_scenario_is_opened_edited_and_resolved_200_times(new_page, tmp_path):
    page = new_page()
    (path := tmp_path / "scenario.json").write_text(json.dumps(SCENARIO | {"initiative": 9}))
    open_file(page, path)
    expect(page.get_by_role("alert")).to_contain_text("initiative: there is no seat 9")
    path.write_text(json.dumps(SCENARIO))
    page.get_by_label("Open a file").set_input_files(path)
    draft = page.get_by_role("list", name="Draft orders").get_by_role("listitem")
    expect(draft).to_have_count(2)

    get_button(page, "Resolve 200 times").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile(r"riga.*Seat 1 [\d.]+%"))
    get_button(page, "Close").click()

    get_button(page, "Edit").click()
    for name in ("provinces", "riga", "units"):
        page.get_by_role("dialog").get_by_text(name, exact=True).click()
    garrison_input = page.get_by_label("provinces riga units soldier")
    garrison_input.fill("-1")
    get_button(page, "Apply").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("provinces.riga.units.soldier")
    garrison_input.fill("17")
    unedited_url = page.url
    get_button(page, "Apply").click()
    garrison = page.locator('.marker[data-province="riga"] .garrison')
    expect(garrison).to_have_text("17")
    expect(page).not_to_have_url(unedited_url)
    page.reload()
    expect(garrison).to_have_text("17")
    expect(draft).to_have_count(2)

    get_button(page, "Submit orders").click()
    expect(get_ledger(page)).to_contain_text(re.compile("Wiped: Seat 2’s order to politick in accra"))
    expect(get_ledger(page)).to_contain_text(re.compile("order to politick in accra fizzles because.*no politician"))


@pytest.mark.parametrize("game", ["domination", "realms", "cube", "nations"])
def test_each_game_is_played_in_its_own_form_against_bots(open_driver, game):
    driver = open_driver(game)
    page, submission_count = driver.page, driver.count_submissions()
    page.get_by_role("tab", name="History").click()
    page.get_by_role("link", name="Try it in the sandbox").click()
    expect(page.get_by_label("Whose orders")).to_have_value("0")
    driver.build_draft()
    driver.get_submit_button().click()
    confirm_if_asked(page, "End it" if game == "nations" else "Go ahead")
    expect(get_ledger(page)).to_be_visible()
    get_button(page, "Let a bot move").click()
    expect(get_moves(page).nth(2)).to_be_visible()
    expect(get_button(page, "Let a bot move")).to_be_enabled()
    get_moves(page).first.click()
    driver.expect_edit_count(driver.edit_count)
    assert driver.count_submissions() == submission_count
