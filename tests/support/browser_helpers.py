"""Browser test helpers. Setup goes through the API, with the page's cookies."""

import json

from conquest.core import entropy
from tests.support.handler_harness import generate_salt
from tests.support.reference import ROOT

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PAGE_ROUTE = "**/api/wars/*/page*"
"""The API request with which a seated player's page loads."""
MAX_START_POLL_COUNT = 1200
START_POLL_INTERVAL_MS = 50
MAX_TAB_PRESSES = 40


def open_context(browser, site, **options):
    """A browser context for `site` with the site's start time, a fixed time zone and locale, and seeded salts."""
    context = browser.new_context(base_url=site.url, **{"timezone_id": "UTC", "locale": "en-US", **options})
    seed = int.from_bytes(entropy.draw_bytes(4, "browser_seed"))
    arguments = json.dumps({"clockOffsetMs": round(site.clock_offset * 1000), "seed": seed})
    context.add_init_script(f"{(ROOT / 'tests/support/pinning.js').read_text()}pinBrowser({arguments});")
    return context


def post_json(page, path, **body):
    response = page.request.post(path, data=body or "{}", headers={"content-type": "application/json"})
    assert response.ok, response.text()
    return response.json()


def register_player(page, name):
    """Appends a number to `name`, since names are unique on a site, and returns the registered name."""
    suffix = int.from_bytes(entropy.draw_bytes(4, "name_suffix")) % 10**6
    return post_json(page, "/api/players", name=f"{name} {suffix}")["player"]["name"]


def start_browser_war(host, *guests, bots=(), **terms):
    """Starts a war between pages with registered players, opens it in each page, and returns the war id."""
    terms = {"seats": 1 + len(guests) + len(bots), **terms}
    table = post_json(host, "/api/wars", terms=terms, bots=list(bots), salt=generate_salt())
    for guest in guests:
        post_json(guest, f"/api/wars/{table['war']}/join", invitation=table["invitation"], salt=generate_salt())
    if terms["seats"] == 1 + len(guests) + len(bots):
        _wait_for_start(host, table["war"])
    for page in (host, *guests):
        page.goto(f"/wars/{table['war']}/")
    return table["war"]


def _wait_for_start(page, war_id):
    """A page opened before the war starts reloads itself, which would interrupt the test at an arbitrary point."""
    for _ in range(MAX_START_POLL_COUNT):
        if page.request.get(f"/wars/{war_id}/war.json").json()["step"] >= 0:
            return
        page.wait_for_timeout(START_POLL_INTERVAL_MS)
    raise TimeoutError(f"War {war_id} did not start")


def get_button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def click_button(scope, name):
    get_button(scope, name).click()


def wait_for_frame(page):
    page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


def wait_for_cooldown(page):
    """Waits until the double-tap guard is idle. `Locator.click` waits by itself; raw mouse and key input does not."""
    page.locator("html:not([data-tap-guard])").wait_for(state="attached")


def focus_by_tab(control):
    """Presses Tab until `control` has the focus, and returns the number of key presses."""
    for press_count in range(MAX_TAB_PRESSES):
        if control.evaluate("element => element === document.activeElement"):
            return press_count
        control.page.keyboard.press("Tab")
    raise AssertionError(f"{control} does not have the focus after {MAX_TAB_PRESSES} presses of Tab")


def activate_by_keyboard(control):
    """Unlike `Locator.press`, moves the focus with Tab, which resets the double-tap guard."""
    if focus_by_tab(control) == 0:
        wait_for_cooldown(control.page)
    control.page.keyboard.press("Enter")


def confirm_if_asked(page, label):
    """The dialog, if there is one, opens synchronously with the click that precedes this call."""
    if page.get_by_role("dialog").is_visible():
        page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()


def find_axe_violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    violations = page.evaluate("tags => axe.run({runOnly: tags})", tags)["violations"]
    return [f"{violation['id']}: {node['html'][:120]}" for violation in violations for node in violation["nodes"]]
