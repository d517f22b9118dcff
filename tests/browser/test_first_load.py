"""The requests that a seat's page makes before its first order."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from conquest.games.registry import GAME_NAMES
from tests.support.browser_helpers import PAGE_ROUTE, PHONE, post_json, register_player, start_browser_war

# Preact runs effects after a frame or a 35 ms timer. Without either, they stay pending until the next render.
SUSPEND_EFFECTS_SCRIPT = """() => {
    const { requestAnimationFrame, setTimeout } = window;
    window.requestAnimationFrame = () => 0;
    window.setTimeout = (callback, delay, ...rest) => {
        if (delay !== 35) return setTimeout(callback, delay, ...rest);
        const poll = () => (window.areEffectsResumed ? callback() : setTimeout(poll, delay));
        return setTimeout(poll, delay);
    };
    window.resumeEffects = () => Object.assign(window, { requestAnimationFrame, areEffectsResumed: true }) && null;
}"""
# On a slow machine, the prefetched response would otherwise expire before it is used.
DISABLE_LONG_TIMERS_SCRIPT = """{
    const { setTimeout } = window;
    window.setTimeout = (callback, delay, ...rest) => (delay >= 1000 ? 0 : setTimeout(callback, delay, ...rest));
}"""


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_seat_and_its_choices_do_not_wait_for_the_war_document(open_driver, game):
    driver = open_driver(game)
    page, pending_routes = driver.page, []
    page.goto("about:blank")
    page.route("**/war.json", lambda route: pending_routes.append(route), times=1)
    with page.expect_response(PAGE_ROUTE), page.expect_request("**/war.json"):
        page.goto(f"/wars/{driver.war}/")
    expect(page.locator(".board.live")).to_be_visible()
    (route,) = pending_routes
    route.continue_()
    driver.build_draft()


@pytest.fixture
def duel(new_page):
    """Returns Ada's page, which is blank, the war's id, and a function with which Ben sends her a private message."""
    page, rival = new_page(PHONE), new_page()
    register_player(page, "Ada")
    register_player(rival, "Ben")
    war = start_browser_war(page, rival)
    seat = page.request.get(f"/api/wars/{war}/seat").json()["seat"]
    page.goto("about:blank")
    page.add_init_script(DISABLE_LONG_TIMERS_SCRIPT)
    return page, war, lambda text: post_json(rival, f"/api/wars/{war}/messages", recipients=[seat], text=text, key=text)


def open_chat_once_subscribed(page, war):
    page.goto(f"/wars/{war}/")
    expect(page.get_by_role("status").filter(has_text=" left")).to_be_visible()
    # The socket's first acknowledgment causes the second request.
    page.wait_for_function(
        "() => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('/war.json')).length > 1"
    )
    page.get_by_role("tab", name="Talk").click()


def test_a_page_load_makes_one_api_request_and_revalidates_no_asset(duel):
    page, war, send_message = duel
    send_message("A truce?")
    paths = []
    page.on("request", lambda request: paths.append(urlsplit(request.url).path))
    open_chat_once_subscribed(page, war)
    expect(page.get_by_role("button", name="1 unread")).to_be_visible()
    assert [path for path in paths if path.startswith("/api/")] == [f"/api/wars/{war}/page"]
    assert [path for path in paths if path.startswith("/static/") and "/hashed/" not in path] == []


def test_a_message_sent_between_the_prefetch_and_the_subscription_is_shown(duel):
    page, war, send_message = duel
    earlier_response = page.request.get(f"/api/wars/{war}/page").json()
    send_message("A truce?")
    page.route(PAGE_ROUTE, lambda route: route.fulfill(json=earlier_response))
    open_chat_once_subscribed(page, war)
    expect(page.get_by_role("button", name="1 unread")).to_be_visible()


def test_a_failed_prefetch_is_requested_again(open_driver):
    driver = open_driver("domination")
    driver.page.goto("about:blank")
    driver.page.route(PAGE_ROUTE, lambda route: route.fulfill(status=400), times=1)
    driver.page.goto(f"/wars/{driver.war}/")
    driver.build_draft()


def test_a_seat_that_loads_while_the_notices_have_pending_effects_can_draft(open_driver):
    driver = open_driver("cube")
    page, seat_routes, script_routes = driver.page, [], []

    def defer_notices_script(route):
        if "took over your seat" in route.fetch().text():
            script_routes.append(route)
            page.evaluate("window.isScriptDeferred = true")
        else:
            route.continue_()

    page.goto("about:blank")
    page.route(PAGE_ROUTE, lambda route: seat_routes.append(route), times=1)
    page.route("**/static/hashed/*.js", defer_notices_script)
    page.goto(f"/wars/{driver.war}/", wait_until="commit")
    expect(page.get_by_role("log", name="Table talk")).to_be_attached()
    page.wait_for_function("() => window.isScriptDeferred")
    page.evaluate(SUSPEND_EFFECTS_SCRIPT)
    (script_route,), (seat_route,) = script_routes, seat_routes
    script_route.continue_()
    page.evaluate("async url => void (await import(url))", script_route.request.url)
    seat_route.continue_()
    expect(page.get_by_role("button", name="Resign")).to_be_attached()
    page.evaluate("resumeEffects()")
    driver.build_draft()
    expect(page.locator(".match-layout")).to_have_count(1)
