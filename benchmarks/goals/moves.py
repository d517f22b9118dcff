"""The Lambda invocations that one move causes, with two players' pages open in Chromium, here and in release 0.1.0."""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

import tests.conftest  # noqa: F401  The settings, which the product reads as it is imported.
from benchmarks.goals.release import RELEASE_COMMAND
from benchmarks.goals.report import GoalResult, MarkdownTable
from conquest.games.registry import get_game
from tests.support import chromium
from tests.support.browser_helpers import DESKTOP
from tests.support.local_server import run_local_server
from tests.support.move_table import MOVES, MoveTable

MAX_INVOCATION_COUNT = 3
GOAL_GAMES = ("domination", "cube", "nations")
LAUNCHER_PATH = Path(__file__).with_name("logged_play.py")


@dataclass(frozen=True)
class MoveCost:
    invocations: Counter
    mover_request_count: int

    def describe(self):
        functions = ", ".join(f"{name} {count}" for name, count in self.invocations.items())
        return f"{self.invocations.total()}: {functions}"


def take_invocations(log_path):
    invocations = Counter(log_path.read_text().split())
    log_path.write_text("")
    return invocations


def measure_release(browser, python):
    """Returns the cost of each move by (game, label), and the invocations of the sweep's next visit to one war."""
    costs = {}
    with TemporaryDirectory() as directory:
        log_path, flag_path = Path(directory, "invocations"), Path(directory, "sweep")
        environment = {"INVOCATION_LOG": str(log_path), "SWEEP_FLAG": str(flag_path)}
        with run_local_server(command=[python, "-P", LAUNCHER_PATH], **environment) as site:
            for game, moves in MOVES.items():
                pages = [browser.new_page(base_url=site.url, reduced_motion="no-preference", **DESKTOP) for _ in "ab"]
                table = MoveTable(site, game, pages)
                for move in moves:
                    button = table.prepare_move(move)
                    take_invocations(log_path)
                    mover_requests, _ = table.send_move(move, button)
                    costs[game, move.label] = MoveCost(take_invocations(log_path), len(mover_requests))
                for page in pages:
                    page.close()
            flag_path.touch()
            site.advance(0)
            take_invocations(log_path)
            site.advance(60)
            invocations = take_invocations(log_path)
    # The sweep refreshes the lobby with or without a move, and advancing the clock closes any remaining socket.
    counts = {name: count // len(MOVES) for name, count in invocations.items() if "Lobby" not in name}
    return costs, MoveCost(+Counter(counts), 0)


def measure_goals():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = chromium.launch_browser(playwright)
        costs, sweep_cost = measure_release(browser, sys.executable)
        release_python = RELEASE_COMMAND.with_name("python")
        release_costs, release_sweep_cost = (
            measure_release(browser, release_python) if release_python.exists() else ({}, None)
        )

    def summarize(costs, get_count):
        maximums = {
            get_game(game).title: max(get_count(cost) for (name, _), cost in costs.items() if name == game)
            for game in (GOAL_GAMES if costs else ())
        }
        return ", ".join(f"{title} {count}" for title, count in maximums.items()), max(maximums.values(), default=0)

    for label, get_count, goal in (
        ("Lambda invocations for a move", lambda cost: cost.invocations.total(), MAX_INVOCATION_COUNT),
        ("API calls by the mover's page for a move", lambda cost: cost.mover_request_count, 1),
    ):
        (measured, max_count), (baseline, _) = summarize(costs, get_count), summarize(release_costs, get_count)
        yield GoalResult(label, measured, baseline and f"0.1.0: {baseline}", str(goal), max_count <= goal)
    rows = [(f"{get_game(key[0]).title}: {key[1]}", cost, release_costs.get(key)) for key, cost in costs.items()]
    rows.append(("The next sweep, for all of a war's moves in that minute", sweep_cost, release_sweep_cost))
    lines = [(label, cost.describe(), release.describe() if release else "") for label, cost, release in rows]
    yield MarkdownTable("moves", ("Move", "Invocations", "In 0.1.0"), lines)
