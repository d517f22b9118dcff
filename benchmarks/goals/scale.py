"""Every route, page and job whose work depends on stored data, on a usual site and on one with ten times the data."""

import time
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import sync_playwright

import tests.conftest  # noqa: F401  The settings, which the product reads as it is imported.
from benchmarks.goals.populated_site import populate_site
from benchmarks.goals.report import GoalResult, MarkdownTable
from conquest.core.clock import DAY
from tests.support import chromium
from tests.support.browser_helpers import PHONE
from tests.support.handler_harness import generate_salt
from tests.support.http_client import run_cli
from tests.support.local_server import run_local_server

SCALES = (1, 10)
REPEAT_COUNT = 5


@contextmanager
def record_duration(durations_ms, label):
    started_at = time.perf_counter()
    yield
    durations_ms.setdefault(label, []).append(1000 * (time.perf_counter() - started_at))


def time_routes(data, durations_ms):
    player, war, club = data.player, f"/api/wars/{data.war}", f"/api/clubs/{data.club}"
    read_paths = {
        "me/wars": "/api/me/wars",
        "me/export": "/api/me/export",
        "wars/ID/seat": f"{war}/seat",
        "wars/ID/view": f"{war}/view?after={data.turn_count - 1}",
        "wars/ID/step": f"{war}/step?number={data.turn_count}",
        "wars/ID/messages": f"{war}/messages",
        "wars/ID/prediction": f"{war}/prediction",
        "wars/ID/sandbox": f"{war}/sandbox",
        "wars/ID/board.png": f"{war}/board.png",
        "clubs/ID": club,
        "clubs/ID/wars": f"{club}/wars?status=live",
        "clubs/ID/talk": f"{club}/talk",
        "clubs/ID/tournaments": f"{club}/tournaments",
        "tournaments/ID": f"/api/tournaments/{data.tournament}",
    }
    for _ in range(REPEAT_COUNT):
        for label, path in read_paths.items():
            with record_duration(durations_ms, f"`GET {label}`"):
                player.http.get(path).raise_for_status()
        for label, path, body in (
            ("wars/ID/choices", f"{war}/choices", {"orders": []}),
            ("wars/ID/talk", f"{war}/talk", {"text": "Good luck.", "key": generate_salt()}),
            ("wars/ID/messages", f"{war}/messages", {"recipients": [1], "text": "A truce?", "key": generate_salt()}),
            ("clubs/ID/talk", f"{club}/talk", {"text": "Friday?", "key": generate_salt()}),
        ):
            with record_duration(durations_ms, f"`POST {label}`"):
                player.post(path, **body)
            data.site.advance(0)


def time_pages(data, browser, durations_ms):
    """Each load ends when the page shows an element that needs its API responses, or else its heading."""
    pages = {
        "Page: Your wars": ("/", "div.thumbnail"),
        "Page: a war": (f"/wars/{data.war}/", "[role=status]:has-text(' left')"),
        "Page: its dispatches": (f"/wars/{data.war}/dispatches/", "h1"),
        "Page: a club": (f"/clubs/club/?id={data.club}", "h1:has-text('Fridays')"),
        "Page: a tournament": (f"/clubs/tournament/?id={data.tournament}", "h1:has-text('Cup')"),
    }
    with browser.new_context(base_url=data.site.url, **PHONE) as context:
        cookies = data.player.http.cookies.items()
        context.add_cookies([{"name": name, "value": value, "url": data.site.url} for name, value in cookies])
        for label, (path, selector) in list(pages.items()) * 3:
            with context.new_page() as page, record_duration(durations_ms, label):
                page.goto(path, wait_until="commit")
                page.locator(selector).first.wait_for(state="attached")


def time_jobs(data, durations_ms):
    """Each duration runs from the request until no queued work is left."""
    site, player = data.site, data.player

    @contextmanager
    def record_job(label):
        with record_duration(durations_ms, f"Job: {label}"):
            yield
            site.advance(0)

    with record_job("end the war, with its record and predictions"):
        for opponent in data.opponents:
            opponent.post(f"/api/wars/{data.war}/resign")
    with record_job("analyse it"):
        while (status := player.post(f"/api/wars/{data.war}/analysis")["status"]) == "running":
            site.advance(0)
    assert status == "complete"
    with record_job("rename the player"):
        player.http.put("/api/me/name", json={"name": "Eve"}).raise_for_status()
    with record_job("`conquest admin republish`"):
        run_cli("admin", "--port", site.port, "--data", site.data, "republish").check_returncode()
    with record_job("three days pass: timeouts, midnight and compaction"):
        site.advance(3 * DAY + 1)
    with record_duration(durations_ms, "A dispatch of the compacted war"):
        player.http.get(f"/wars/{data.war}/dispatches/{data.turn_count}/").raise_for_status()
    with record_job("delete the player"):
        player.http.delete("/api/me").raise_for_status()


def measure_scale(scale, browser):
    """Returns the median milliseconds by label."""
    durations_ms = {}
    with run_local_server() as site:
        data = populate_site(site, scale)
        with record_duration(durations_ms, "Job: start the knockout"):
            data.player.post(f"/api/tournaments/{data.tournament}/start")
            site.advance(0)
        time_routes(data, durations_ms)
        time_pages(data, browser, durations_ms)
        time_jobs(data, durations_ms)
    return {label: median(durations) for label, durations in durations_ms.items()}


def measure_goals():
    with sync_playwright() as playwright:
        browser = chromium.launch_browser(playwright)
        usual, large = (measure_scale(scale, browser) for scale in SCALES)
    growth = {label: large[label] / usual[label] for label in usual}
    lines = [(label, f"{usual[label]:,.0f}", f"{large[label]:,.0f}", f"{growth[label]:.1f}") for label in usual]
    yield MarkdownTable("scale", ("What", "Usual, ms", "Ten times the data, ms", "Growth"), lines)
    worst = max(growth, key=growth.get)
    measured = f"{growth[worst]:.1f} times. {worst}"
    yield GoalResult("Largest growth in time, with ten times the data", measured, "", "10 times", growth[worst] <= 10)
