"""Outbox entries that outlive the tab or the turn in which they were created."""

from playwright.sync_api import expect

from tests.support.action_drivers import DRIVERS

ORDERS_URL = "**/api/wars/*/orders"


def prepare_outage(site, new_page):
    """Returns a Conquest driver with a draft, whose page cannot post orders, and a second tab of the same war."""
    driver = DRIVERS["conquest"](site, new_page(), new_page)
    other_tab = driver.page.context.new_page()
    other_tab.goto(driver.page.url)
    expect(other_tab.get_by_role("button", name="Submit orders")).to_be_visible()
    driver.build_draft()
    driver.page.route(ORDERS_URL, lambda route: route.abort())
    return driver, other_tab


def test_another_tab_sends_the_entry_of_a_closed_tab(site, new_page):
    driver, other_tab = prepare_outage(site, new_page)
    with driver.page.expect_request(ORDERS_URL):
        driver.get_submit_button().click()
    with other_tab.expect_response(ORDERS_URL) as response:
        driver.page.close()
    assert response.value.ok
    driver.page = other_tab
    assert driver.count_submissions() == 1


def test_undo_is_disabled_while_a_submission_is_pending(site, new_page):
    driver, other_tab = prepare_outage(site, new_page)
    other_tab.close()
    driver.get_submit_button().click()
    expect(driver.page.get_by_text("cannot be reached")).to_be_visible()
    expect(driver.get_button("Undo")).to_be_disabled()


def test_an_entry_that_expires_unconfirmed_is_reported(site, new_page):
    driver, other_tab = prepare_outage(site, new_page)
    other_tab.close()
    page, war_url = driver.page, driver.page.url
    with page.expect_request(ORDERS_URL):
        driver.get_submit_button().click()
    page.goto("/privacy/")
    for turn in (1, 2):
        driver.board.post_orders(turn)
        site.advance(0)
    page.goto(war_url)
    expect(page.get_by_role("alert")).to_contain_text("Your orders for Turn 1 were never confirmed")
