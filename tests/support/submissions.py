"""Submits the draft of an `ActionDriver`, and asserts that the server applied it exactly once."""

import re

from playwright.sync_api import expect

from tests.support.browser_helpers import confirm_if_asked

WRITE_URL = re.compile(r"/api/wars/\w+/(acts|orders|withdraw|talk)$")


def record_salts(page):
    """Returns a set that collects the idempotency key of every write request."""
    salts = set()

    def record_request(request):
        if WRITE_URL.search(request.url):
            salts.add(request.post_data_json.get("salt") or request.post_data_json.get("key"))

    page.on("request", record_request)
    return salts


def submit_draft(driver):
    driver.get_submit_button().click()
    confirm_if_asked(driver.page, "End it")


def expect_applied_once(driver, salts):
    driver.expect_submitted()
    driver.page.wait_for_function("() => !Object.keys(localStorage).some(key => key.includes('outbox'))")
    expect(driver.page.get_by_role("alert")).to_have_count(0)
    expect(driver.page.get_by_role("dialog")).to_have_count(0)
    assert (driver.count_submissions(), len(salts)) == (1, driver.requests_per_submission)
