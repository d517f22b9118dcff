"""The match page's weight, and its frame rate while panning with the CPU slowed four times."""

from itertools import pairwise
from statistics import median

from playwright.sync_api import expect, sync_playwright

import tests.conftest  # noqa: F401 (sets the stack's variables)
from tests.support import chromium
from tests.support.browser_helpers import DESKTOP, PHONE, register_player, start_browser_war
from tests.support.conquest_page import ConquestPage
from tests.support.local_server import run_local_server

FRAME_COUNT = 240
SLOWDOWN = 4

# One pointer move per frame, as in a touch drag, wrapping around the map several times.
PAN_SCRIPT = """async (board, frames) => {
    const times = [];
    for (let frame = 0; frame < frames; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        const at = { clientX: 200 + 12 * frame, clientY: 300 + 40 * Math.sin(frame / 20) };
        board.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    }
    return times;
}"""


def measure_page_weight(board):
    initial_kb = board.measure_gzip_kilobytes(board.list_referenced_assets())
    board.page.wait_for_timeout(2500)
    idle_kb, markup_kb = (
        board.measure_gzip_kilobytes(board.list_fetched_assets()),
        board.measure_gzip_kilobytes([board.page.url]),
    )
    return f"script and styles {initial_kb:.1f} KB, {idle_kb:.1f} once idle; page {markup_kb:.1f} KB"


def measure_pan_frame_rate(board):
    session = board.page.context.new_cdp_session(board.page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def get_busy_ms():
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    board.page.mouse.move(*board.get_map_center())
    board.page.mouse.down()
    before = get_busy_ms()
    intervals = [later - earlier for earlier, later in pairwise(board.map.evaluate(PAN_SCRIPT, FRAME_COUNT))]
    busy_ms = (get_busy_ms() - before) / FRAME_COUNT
    frame_rate = 1000 * len(intervals) / sum(intervals)
    return f"{frame_rate:.0f} frames/s, median frame {median(intervals):.1f} ms, script thread {busy_ms:.1f} ms"


def main():
    expect.set_options(timeout=60_000)
    with run_local_server() as site, sync_playwright() as playwright:
        browser = chromium.launch_browser(playwright)
        for name, device, bots in [("phone", PHONE, 1), ("phone", PHONE, 4), ("desktop", DESKTOP, 4)]:
            page = browser.new_page(base_url=site.url, **device)
            register_player(page, "Ada")
            board = ConquestPage(page, start_browser_war(page, bots=["easy"] * bots))
            print(
                f"{name}, {len(board.names)} provinces: {measure_page_weight(board)}; {measure_pan_frame_rate(board)}"
            )
            page.close()


if __name__ == "__main__":
    main()
