"""`conquest play` on existing data, from process start to the front page and to the first API response."""

import compileall
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from benchmarks.goals.release import RELEASE_COMMAND, RELEASE_DIRECTORY
from benchmarks.goals.report import GoalResult, MarkdownTable
from conquest.core.clock import DAY, HOUR
from tests.support.local_server import CLI_PATH, run_local_server
from tests.support.reference import ROOT

MAX_PAGE_SECONDS = 1
WAR_COUNTS = (3, 30)
RUN_COUNT = 3
FIRST_MONDAY_NOON = 4 * DAY + 12 * HOUR
"""In epoch seconds. The data starts on a Monday, so that its next day is in the same week of news."""


class StartUpSeconds(NamedTuple):
    page: float
    api: float


@contextmanager
def start_process(command):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def measure_start_up(command, directory, port, cookies):
    """The API request reads a signed-in player's account from the table."""
    with httpx.Client(cookies=cookies, trust_env=False, timeout=60) as client:
        started_at = time.perf_counter()
        with start_process([command, "play", "--no-browser", "--port", port, "--data", directory]) as process:
            url = re.search(r"ready at (\S+)", process.stdout.readline())[1]
            client.get(f"{url}/").raise_for_status()
            page_seconds = time.perf_counter() - started_at
            client.get(f"{url}/api/me").raise_for_status()
            return StartUpSeconds(page_seconds, time.perf_counter() - started_at)


def skip_day(directory):
    with closing(sqlite3.connect(directory / "conquest.db")) as database, database:
        database.execute("INSERT INTO clock_moves VALUES (?)", (DAY,))


def measure_cases(server, cookies):
    """Yields (case, this release's seconds, the baseline's), on copies of the stopped `server`'s data."""
    with TemporaryDirectory() as temporary_directory:
        commands = {Path(temporary_directory, "current"): CLI_PATH, Path(temporary_directory, "old"): RELEASE_COMMAND}
        for directory in commands:
            shutil.copytree(server.data, directory)

        def measure_both():
            return [measure_start_up(command, path, server.port, cookies) for path, command in commands.items()]

        yield "After an upgrade", *measure_both()
        runs = zip(*(measure_both() for _ in range(RUN_COUNT)), strict=True)
        yield "The same day", *(StartUpSeconds(*map(median, zip(*times, strict=True))) for times in runs)
        for directory in commands:
            skip_day(directory)
        yield "The next day", *measure_both()


def measure_goals():
    for root in (ROOT, RELEASE_DIRECTORY):  # As an installer does.
        for name in ("shared", "functions", "infra"):
            compileall.compile_dir(root / name, quiet=1)
    results, stored_war_count = {}, 0
    with run_local_server(command=[RELEASE_COMMAND]) as server:
        server.advance((FIRST_MONDAY_NOON - server.now()) % (7 * DAY))
        sign_up = httpx.post(
            f"{server.url}/api/players", json={"name": "Early Bird"}, headers={"Origin": server.url}, trust_env=False
        )
        cookies = sign_up.raise_for_status().cookies
        for war_count in WAR_COUNTS:
            server.restart()
            smoke = ["smoke", server.url, "--wars", str(war_count - stored_war_count), "--turns", "2"]
            subprocess.run([RELEASE_COMMAND, *smoke], capture_output=True, check=True)
            stored_war_count = war_count
            server.advance(0)
            server.kill()
            results |= {(case, war_count): times for case, *times in measure_cases(server, cookies)}
    yield MarkdownTable(
        "start_up",
        ("Start", "Wars", "Front page, s", "First API response, s", "0.1.0: page, s", "0.1.0: API, s"),
        [
            (case, str(war_count), *(f"{seconds:.2f}" for seconds in (*current, *baseline)))
            for (case, war_count), (current, baseline) in results.items()
        ],
    )
    current, baseline = results["The same day", max(WAR_COUNTS)]
    yield GoalResult(
        "`conquest play` to its first page, on existing data",
        f"{current.page:.2f} s, and {current.api:.2f} s to the first API response",
        f"Release 0.1.0: {baseline.page:.2f} s and {baseline.api:.2f} s",
        f"{MAX_PAGE_SECONDS} s",
        current.page <= MAX_PAGE_SECONDS,
    )
