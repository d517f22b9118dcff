"""Estimated AWS cost of a five-player turn: early in a war, and late with a long chat and many other wars."""

import json
import os
import subprocess
import time
from collections import Counter

from benchmarks.goals.harness import run_harness
from benchmarks.goals.pages import FivePlayerWar
from benchmarks.goals.release import RELEASE_COMMAND, RELEASE_DIRECTORY
from benchmarks.goals.report import GoalResult, MarkdownTable
from benchmarks.goals.usage_counter import PRICES
from tests.support.reference import ROOT

MAX_DOLLARS = 0.20
SAMPLE_COUNT = 7
LATE_TURN, CHAT_LINES, WAR_COUNT = 300, 5000, 10_000
LINES_PER_WRITE = 50
REQUEST_FEES = ("invocations", "API calls", "socket messages", "socket minutes", "S3 PUTs", "CloudFront requests")
"""The resources whose price does not depend on what a handler computes, reads or returns."""


def calculate_price(usage, prices=PRICES, resources=PRICES):
    return sum(prices[resource] * usage.get(resource, 0) for resource in resources)


def sum_activities(usage_by_activity):
    return sum(map(Counter, usage_by_activity.values()), Counter())


def measure_release():
    """Returns the usage by activity and the prices of release 0.1.0, or None if it is not installed."""
    if not RELEASE_COMMAND.exists():
        return None
    command = [RELEASE_COMMAND.with_name("python"), "-m", "benchmarks.goals.release_cost"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    output = subprocess.check_output(command, cwd=RELEASE_DIRECTORY, env=environment, text=True)
    report = json.loads(output.splitlines()[-1])  # The handlers' log lines precede it.
    return report["usage"], report["prices"]


def measure_resolve_seconds(war):
    """Returns (CPU seconds, seconds in storage calls) from the last submission to the published turn.

    Each is the minimum over the samples, because other load on the machine can only increase it.
    """
    meter = war.harness.meter

    def measure_once():
        for page in war.pages:
            war.run_until_idle()
            orders, started_at, storage_seconds = war.choose_orders(page), time.process_time(), meter.seconds_in_calls
            page.client.submit_orders(war.id, orders, page.war["turn"]).assert_ok()
        war.harness.run_until_idle("Resolver")
        seconds = time.process_time() - started_at, meter.seconds_in_calls - storage_seconds
        war.run_until_idle()
        return seconds

    return tuple(map(min, zip(*(measure_once() for _ in range(SAMPLE_COUNT)), strict=True)))


def grow_history(war):
    from conquest.chat.publisher import publish_backlog
    from conquest.core import clock
    from conquest.store import chat
    from conquest.store.models.chat import ChatMessage

    for turn in range(war.pages[0].war["turn"], LATE_TURN):
        for page in war.pages:
            page.client.submit_orders(war.id, [], turn).assert_ok()
        war.harness.run_until_idle()
    for _ in range(CHAT_LINES // LINES_PER_WRITE):
        room, line = (
            chat.load_room(war.id),
            ChatMessage(at=clock.now(), author=0, segments=["Your flank is open, general."]),
        )
        publish_backlog(chat.save_room(room, room, [line] * LINES_PER_WRITE))
    war.harness.run_sweep()
    # The copies are never due, so that the midnight sweep's cost is that of one war.
    copy = (
        "INSERT INTO items SELECT pk || ?1, sk, json_set(item, '$.pk.S', pk || ?1, '$.due_at.N', '9999999999') "
        "FROM items WHERE pk = ? AND sk = ?"
    )
    for number in range(1, WAR_COUNT):
        war.harness.runtime.database.execute_sql(copy, f"-{number}", f"WAR#{war.id}", "HEAD")
    for page in war.pages:
        page.notifications.clear()


def report_turn_cost(usage_by_activity, release):
    release_usage, release_prices = release or ({}, PRICES)
    total, release_total = sum_activities(usage_by_activity), sum_activities(release_usage)

    def format_release_price(usage, resources=PRICES):
        return f"{calculate_price(usage, release_prices, resources):.0f}" if release else ""

    def format_activity(label, usage, baseline):
        price, fees = calculate_price(usage), calculate_price(usage, resources=REQUEST_FEES)
        return label, f"{price:.0f}", f"{fees:.0f}", format_release_price(baseline)

    activities = [format_activity(name, usage, release_usage.get(name)) for name, usage in usage_by_activity.items()]
    yield MarkdownTable(
        "activities",
        ("For one turn", "Millionths of a dollar", "Of which, fees for requests", "Release 0.1.0"),
        [*activities, format_activity("**A turn**", total, release_total)],
    )
    resources = [
        (name, f"{total[name]:.3g}", f"{price * total[name]:.0f}", format_release_price(release_total, [name]))
        for name, price in PRICES.items()
    ]
    yield MarkdownTable("bill", ("For one turn", "Used", "Millionths of a dollar", "Release 0.1.0"), resources)
    dollars, fee_dollars = calculate_price(total) / 1000, calculate_price(total, resources=REQUEST_FEES) / 1000
    yield GoalResult(
        "AWS cost of 1,000 five-general turns as people play them",
        f"${dollars:.2f}, of which ${fee_dollars:.2f} is fees for requests",
        f"Release 0.1.0: ${calculate_price(release_total, release_prices) / 1000:.2f}" if release else "",
        f"${MAX_DOLLARS:.2f}",
        dollars <= MAX_DOLLARS,
    )


def measure_goals():
    release = measure_release()
    with run_harness() as harness:
        yield from _measure_with_harness(harness, release)


def _measure_with_harness(harness, release):
    war = FivePlayerWar(harness)
    usage = war.measure_turn_usage()
    yield from report_turn_cost(usage, release)
    cpu, storage_seconds = measure_resolve_seconds(war)
    early = calculate_price(sum_activities(usage)), cpu
    baseline = f"The same storage calls alone: {storage_seconds * 1e3:.0f} ms"
    yield GoalResult(
        "Last submission to the published turn",
        f"{cpu * 1e3:.0f} ms of CPU",
        baseline,
        "Twice",
        cpu <= 2 * storage_seconds,
    )
    grow_history(war)
    late = calculate_price(sum_activities(war.measure_turn_usage())), measure_resolve_seconds(war)[0]
    yield GoalResult(
        f"Turn {LATE_TURN}, with {CHAT_LINES:,} chat lines, among {WAR_COUNT:,} wars",
        f"${late[0] / 1000:.3f} a thousand; {late[1] * 1e3:.0f} ms of CPU",
        f"Early in the only war: ${early[0] / 1000:.3f}; {early[1] * 1e3:.0f} ms",
        "Within 20%",
        all(late_value <= 1.2 * early_value for late_value, early_value in zip(late, early, strict=True)),
    )
