"""Two players' pages at one table, and the moves whose requests are counted. The labels are also release 0.1.0's."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.action_drivers import PACE
from tests.support.browser_helpers import post_json, register_player, start_browser_war
from tests.support.handler_harness import generate_salt

SETUP_STAGES = ("deploy", "homes", "setup", "choosing")
QUIET_MS = 1100
"""Longer than the delay after which a page saves its draft, or reads the saved one."""
RECORD_SUBSCRIPTION_SCRIPT = """window.subscribed = new Promise(done => {
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); this.addEventListener("message", () => done()); }
    };
})"""


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str)).first


def prepare_placement(_table, page):
    get_button(page, "All").click()
    page.get_by_role("tabpanel").get_by_role("button", name=re.compile(r"^\D+ \d+$")).first.click()
    return get_button(page, "Place battalions")


def prepare_seal(table, page):
    sector = table.get_json(page, "view")["view"]["realms"][0]["home"][1]
    page.get_by_label("Territory", exact=True).select_option(f"F{sector}")
    get_button(page, re.compile("A1: Invade")).click()
    return get_button(page, "Seal 1 order")


@dataclass(frozen=True)
class Move:
    label: str
    prepare: Callable
    """Given the table and the mover's page, composes the move and returns the button that sends it."""
    next_button: str | re.Pattern
    """Is enabled once play can continue: in the other player's page if the move `ends_turn`."""
    ends_turn: bool = True


MOVES = {
    "domination": [
        Move("a placement", prepare_placement, "End turn", ends_turn=False),
        Move("the end of a turn", lambda _, page: get_button(page, "End turn"), re.compile(r"^\D+ \d+$")),
    ],
    "cube": [Move("a turn", lambda _, page: get_button(page, "Pass"), "Pass")],
    "nations": [Move("a turn", lambda _, page: get_button(page, "End turn"), "End turn")],
    "realms": [Move("sealing an order", prepare_seal, "Done with Summer", ends_turn=False)],
}


class MoveTable:
    """After construction the setup is over, `mover` has the move, and `other` has the next turn."""

    def __init__(self, site, game, pages):
        self.site, self.pages = site, pages
        self.requests = {page: [] for page in pages}
        """Each page's API calls since `wait_until_quiet`, as the method and the last segment of the path."""
        for page in pages:
            register_player(page, "Ada")
        self.war = start_browser_war(*pages, game=game, pace=PACE, practice=True)
        for page in pages:
            page.goto("about:blank")
        self._play_setup(game)
        self.mover, self.other = pages if 0 in self._list_awaited_seats() else reversed(pages)
        for page in pages:
            page.on("request", lambda request, page=page: self._record_request(page, request))
            page.add_init_script(RECORD_SUBSCRIPTION_SCRIPT)
            self.open_war(page)

    def open_war(self, page):
        page.goto(f"/wars/{self.war}/")
        page.evaluate("subscribed")
        # The chat is the last part of the page to load, and to call the API.
        expect(page.get_by_label("Say something")).to_be_visible()

    def get_json(self, page, resource):
        return page.request.get(f"/api/wars/{self.war}/{resource}").json()

    def prepare_move(self, move):
        button = move.prepare(self, self.mover)
        expect(button).to_be_enabled()
        self.wait_until_quiet()
        return button

    def send_move(self, move, button):
        """Returns the API calls of the mover's page, and those of the other player's."""
        with self.mover.expect_response("**/acts*"):
            button.click()
            if self.mover.get_by_role("dialog").is_visible():
                self.mover.get_by_role("dialog").get_by_role("button").first.click()
        expect(get_button(self.other if move.ends_turn else self.mover, move.next_button)).to_be_enabled()
        requests = self.wait_until_quiet()
        return requests[self.mover], requests[self.other]

    def wait_until_quiet(self):
        """Waits until the server is idle and no page has called it for QUIET_MS. Returns and resets `requests`."""
        request_count = None
        while request_count != (request_count := sum(map(len, self.requests.values()))):
            self.site.advance(0)
            self.other.evaluate("ms => { window.quiet = new Promise(done => setTimeout(done, ms)) }", QUIET_MS)
            self.mover.evaluate("ms => new Promise(done => setTimeout(done, ms))", QUIET_MS)
            self.other.evaluate("quiet")
        requests, self.requests = self.requests, {page: [] for page in self.pages}
        return requests

    def _record_request(self, page, request):
        if (path := urlsplit(request.url).path).startswith("/api/"):
            self.requests[page].append(f"{request.method} {path.rpartition('/')[2]}")

    def _list_awaited_seats(self):
        self.site.advance(0)
        return self.pages[0].request.get(f"/wars/{self.war}/war.json").json()["awaited"]

    def _play_setup(self, game):
        """Sends suggested orders until the first ordinary turn."""
        while True:
            page = self.pages[self._list_awaited_seats()[0]]
            position = self.get_json(page, "view")
            choices = post_json(page, f"/api/wars/{self.war}/choices", orders=[])["choices"]
            if (choices | position["view"]).get("stage") not in SETUP_STAGES:
                return
            orders = post_json(page, f"/api/wars/{self.war}/suggestion")["orders"]
            path = f"/api/wars/{self.war}/{'orders' if game == 'domination' else 'acts'}"
            post_json(page, path, turn=position["turn"], salt=generate_salt(), orders=orders)
