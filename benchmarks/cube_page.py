"""Cube's match page on a phone: its weight, and its frame rate while dragging a crowded collegiate board."""

from playwright.sync_api import expect, sync_playwright

import tests.conftest  # noqa: F401 (sets the stack's variables)
from benchmarks.cube import build_collegiate_state
from benchmarks.match_page import measure_page_weight, measure_pan_frame_rate
from conquest.games.cube.game import GAME
from tests.games.cube.page import seat_players
from tests.support import chromium
from tests.support.browser_helpers import PAGE_ROUTE, PHONE
from tests.support.conquest_page import ConquestPage
from tests.support.local_server import run_local_server


class CubeBoard(ConquestPage):
    def __init__(self, page):
        self.page, self.map = page, page.locator(".board.live")


def load_crowded_view(page, board_count):
    """Replaces the view response with one of 2,000 pieces, since playing a war to that size would take too long."""
    view = GAME.get_view(build_collegiate_state(0, board_count), 0).model_dump(mode="json")
    page.route(PAGE_ROUTE, lambda route: route.fulfill(status=400))  # The page then requests its view separately.
    page.route("**/view?*", lambda route: route.fulfill(json=route.fetch().json() | {"view": view}))
    page.reload()
    page.get_by_role("button", name="▦").click()
    page.get_by_role("region", name="All boards").locator("button:has(svg path.seat-5)").first.click()
    expect(page.locator(".face .piece").nth(10)).to_be_attached(timeout=30_000)


def main():
    with run_local_server() as site, sync_playwright() as playwright:
        page = chromium.launch_browser(playwright).new_page(base_url=site.url, **PHONE)
        [player] = seat_players(page, bots=["easy"] * 5, variant="collegiate")
        print(measure_page_weight(CubeBoard(page)))
        for board_count in (80, 6):
            load_crowded_view(page, board_count)
            for name in ("Cube", "Net"):
                player.get_button(name, exact=True).click()
                # Zoom in: a net that fits the viewport cannot be panned.
                for _ in range(2 if name == "Net" else 0):
                    page.get_by_role("application").press("+")
                page.wait_for_timeout(1000)
                print(
                    f"{name}, {page.locator('.face .piece').count()} of 2,000 pieces on show: "
                    f"{measure_pan_frame_rate(CubeBoard(page))}"
                )
                page.mouse.up()


if __name__ == "__main__":
    main()
