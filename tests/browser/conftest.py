"""Fixtures for a `conquest play` server and Chromium pages."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.support import chromium
from tests.support.action_drivers import DRIVERS
from tests.support.browser_helpers import DESKTOP, open_context
from tests.support.local_server import run_local_server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright is open, no other test can start an event loop."""
    with sync_playwright() as playwright:
        yield chromium.launch_browser(playwright)


@pytest.fixture(scope="module")
def site():
    """One server per test module, so that advancing its clock affects no other module.

    The rate limit applies: a module can register at most 60 players per hour of the server's clock.
    """
    with run_local_server() as server:
        yield server


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a new browser context. A script error or a CSP violation fails the test."""
    contexts, errors = [], []

    def open_page(device=DESKTOP, **options):
        context = open_context(browser, site, **{"reduced_motion": "reduce", **device, **options})
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return context.new_page()

    yield open_page
    for context in contexts:
        # Closing can hang on a page that is reloading itself, as one does when its war starts.
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank", timeout=5000)
        context.close()
    assert errors == []


@pytest.fixture
def open_driver(site, new_page):
    """Starts a war and returns the `ActionDriver` that `DRIVERS` has for `name`."""
    return lambda name: DRIVERS[name](site, new_page({**DESKTOP, "has_touch": True}), new_page)
