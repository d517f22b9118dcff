"""Chromium against `conquest play`: turn latency in five browsers, a spectator's API calls, and page sizes."""

import gzip
from statistics import median
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect, sync_playwright

import tests.conftest  # noqa: F401  The settings, which the product reads as it is imported.
from benchmarks.goals.release import RELEASE_COMMAND
from benchmarks.goals.report import GoalResult, MarkdownTable
from conquest.games.registry import GAME_NAMES, get_game
from conquest.publish.renderer import TEMPLATE_LOADER
from tests.support import chromium
from tests.support.browser_helpers import PHONE, post_json, register_player, start_browser_war
from tests.support.handler_harness import generate_salt
from tests.support.local_server import LocalServer, run_local_server

TURN_COUNT, PLAYBACK_TURN_COUNT = 15, 7
MAX_TURN_MS, RELEASE_TURN_MS = 50, 92
"""The goal, and the figure of release 0.1.0 on the machine for which the goal was set."""
MAX_ASSET_KB = 35

RECORD_RENDER_TIME_SCRIPT = """turn => {
    window.drawn = new Promise(done => new MutationObserver((_, observer) => {
        const isPlayingBack = document.body.classList.contains("playback-past");
        if (!isPlayingBack && !document.querySelector("h1").textContent.includes(`Turn ${turn}`)) return;
        observer.disconnect();
        done(Date.now());
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] }));
}"""
SUBMIT_SCRIPT = """async ([path, body]) => {
    const sent = Date.now();
    await fetch(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    return sent;
}"""
ASSET_SELECTOR = "script[src], link[rel=stylesheet], link[rel=modulepreload]"


class BrowserWar(NamedTuple):
    site: LocalServer
    war: str
    pages: list[Page]


def start_five_browsers(browser, site):
    """With reduced motion a page skips the turn's playback, which release 0.1.0 does not have."""
    pages = [browser.new_page(base_url=site.url, reduced_motion="reduce", **PHONE) for _ in range(5)]
    for page in pages:
        register_player(page, "Ada")
    war = start_browser_war(*pages, pace={"kind": "blitz", "turns": TURN_COUNT + PLAYBACK_TURN_COUNT + 2})
    for page in pages:
        expect(page.get_by_role("status").filter(has_text=" left")).to_be_visible(timeout=60_000)
    return BrowserWar(site, war, pages)


def measure_turn_latency_ms(browser_war, turn):
    """Returns the time until the first and the last page shows the new turn, or starts its playback."""
    site, war, pages = browser_war
    path = f"/api/wars/{war}/orders"
    for page in pages:
        page.evaluate(RECORD_RENDER_TIME_SCRIPT, turn + 1)
    for page in pages[1:]:
        post_json(page, path, turn=turn, salt=generate_salt(), orders=[])
    site.advance(0)
    pages[0].wait_for_timeout(700)
    sent_at = pages[0].evaluate(SUBMIT_SCRIPT, [path, {"turn": turn, "salt": generate_salt(), "orders": []}])
    pages[0].wait_for_timeout(500)  # Polling the pages immediately would compete with them for CPU.
    latencies = [page.evaluate("drawn") - sent_at for page in pages]
    for page in pages:
        page.keyboard.press("Escape")  # Ends the playback.
    return min(latencies), max(latencies)


def compute_medians(latencies):
    return map(median, zip(*latencies, strict=True))


def measure_five_browsers(current, release):
    # The releases alternate, so that both meet the same load.
    turns = [[measure_turn_latency_ms(war, turn) for war in (current, release)] for turn in range(1, TURN_COUNT + 1)]
    (first_ms, last_ms), (release_first_ms, release_ms) = map(compute_medians, zip(*turns, strict=True))
    label, baseline = "Last submission to the new turn in five browsers", f"Release 0.1.0: {release_ms:.0f} ms"
    measured = f"{last_ms:.0f} ms; {first_ms:.0f} in the first of them"
    yield GoalResult(
        label, measured, f"{baseline}; {release_first_ms:.0f}", f"{MAX_TURN_MS} ms", last_ms <= MAX_TURN_MS
    )
    ratio, max_ratio = last_ms / release_ms, MAX_TURN_MS / RELEASE_TURN_MS
    goal = f"{max_ratio:.0%}, as {MAX_TURN_MS} ms is of {RELEASE_TURN_MS}"
    yield GoalResult("The same, as a share of the baseline", f"{ratio:.0%}", baseline, goal, ratio <= max_ratio)

    for page in current.pages:
        page.emulate_media(reduced_motion="no-preference")
    playback_turns = range(TURN_COUNT + 1, TURN_COUNT + PLAYBACK_TURN_COUNT + 1)
    first_ms, last_ms = compute_medians([measure_turn_latency_ms(current, turn) for turn in playback_turns])
    measured = f"{last_ms:.0f} ms; {first_ms:.0f} in the first of them"
    yield GoalResult(
        "The same, to the start of the turn's playback", measured, "", f"{MAX_TURN_MS} ms", last_ms <= MAX_TURN_MS
    )


def measure_spectator(browser_war, spectator):
    _, war, pages = browser_war
    turn, api_requests = TURN_COUNT + PLAYBACK_TURN_COUNT + 1, []
    spectator.on(
        "request", lambda request: urlsplit(request.url).path.startswith("/api/") and api_requests.append(request)
    )
    spectator.goto(f"/wars/{war}/", wait_until="networkidle")
    load_request_count = len(api_requests)
    for page in pages:
        post_json(page, f"/api/wars/{war}/orders", turn=turn, salt=generate_salt(), orders=[])
    expect(spectator.get_by_role("heading", level=1)).to_contain_text(f"Turn {turn + 1}", timeout=60_000)
    spectator.wait_for_timeout(500)
    measured = f"{load_request_count} to load the page, {len(api_requests) - load_request_count} for a turn"
    yield GoalResult("A spectator's API calls", measured, "", "None", not api_requests)
    for page in (*pages, spectator):
        page.close()


def measure_page_load(page, path):
    """Returns (load ms with an empty cache, gzipped KB of the HTML, gzipped KB of its scripts and styles)."""
    page.goto(path)
    load_ms = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
    markup = page.request.get(path).body()
    asset_urls = page.evaluate(
        """([markup, assets]) => [...new DOMParser().parseFromString(markup, "text/html").querySelectorAll(assets)]
            .filter(tag => !tag.closest("noscript"))
            .map(tag => tag.getAttribute("src") || tag.getAttribute("href"))""",
        [markup.decode(), ASSET_SELECTOR],
    )
    assets = sum(len(gzip.compress(page.request.get(url).body())) for url in set(asset_urls))
    return load_ms, len(gzip.compress(markup)) / 1000, assets / 1000


def measure_all_pages(site, page, war):
    register_player(page, "Ben")
    page.route("**/no-such-address", lambda route: route.abort())  # Any route turns the browser's cache off.
    games = {}
    for name in GAME_NAMES:
        table = start_browser_war(page, bots=["easy"] * 3, game=name, pace={"kind": "blitz", "turns": None})
        page.goto("about:blank")
        site.advance(0)
        games[f"A war of {get_game(name).title}"] = measure_page_load(page, f"/wars/{table}/")
    static_paths = [
        name[5:].removesuffix("index.html") for name in TEMPLATE_LOADER.list_templates() if name[:6] == "pages/"
    ]
    paths = {
        "A dispatch": f"/wars/{war}/dispatches/1/",
        "A war's dispatches": f"/wars/{war}/dispatches/",
        "A player": f"/players/{page.request.get(f'/wars/{war}/war.json').json()['seats'][0]['player']}/",
    } | {f"`{path}`": path for path in ("/", "/seasons/", *static_paths) if path.endswith("/")}
    weights = games | {name: measure_page_load(page, path) for name, path in paths.items()}
    lines = [(name, f"{ms:.0f}", f"{markup:.1f}", f"{assets:.1f}") for name, (ms, markup, assets) in weights.items()]
    yield MarkdownTable("pages", ("Page", "ms to load", "Page, KB", "Script and styles, KB"), lines)
    min_kb, max_kb = (pick(assets for *_, assets in games.values()) for pick in (min, max))
    measured, baseline = f"{min_kb:.1f} to {max_kb:.1f} KB", "Rally the Troops: 38 KB"
    yield GoalResult(
        "Script and styles of a game's page, gzipped", measured, baseline, f"{MAX_ASSET_KB} KB", max_kb <= MAX_ASSET_KB
    )


def measure_goals():
    with run_local_server() as site, sync_playwright() as playwright:
        browser = chromium.launch_browser(playwright)

        def new_page():
            return browser.new_page(base_url=site.url, **PHONE)

        current = start_five_browsers(browser, site)
        with run_local_server(command=[RELEASE_COMMAND]) as release_site:
            release = start_five_browsers(browser, release_site)
            yield from measure_five_browsers(current, release)
            for page in release.pages:
                page.close()
        yield from measure_spectator(current, new_page())
        yield from measure_all_pages(site, new_page(), current.war)
