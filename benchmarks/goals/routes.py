"""Warm latency of every API route through its handler and local storage. Play routes are measured per game."""

import re
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks.goals.group_routes import (
    call_club_routes,
    call_relay_and_prediction_routes,
    call_setting_routes,
    call_team_war_routes,
)
from benchmarks.goals.harness import run_harness
from benchmarks.goals.pages import create_player, generate_salt
from benchmarks.goals.report import GoalResult, MarkdownTable
from conquest.engine.news_inputs import DayInputs
from conquest.games.registry import GAME_NAMES, get_definition, get_game

ROUNDS = 3
MOVES = 40
SEATS = 4
LIMIT_MS = 100
# A Web Push subscription whose key and secret were generated for this benchmark.
DEVICE = {
    "endpoint": "https://fcm.googleapis.com/fcm/send/bench",
    "p256dh": "BGMLPko3i5YejZHQma9Myhu_4sI_FKtNex-NOuF9nAOaf2Inj7dr7tt1s7OkoOwsITS22u2LLRi6Oez7HPbcYrU",
    "auth": "A" * 22,
}


def read_mailed_code(harness):
    return re.search(r"\b[0-9A-Z]{4,}(-[0-9A-Z]{4,})+\b", harness.runtime.outbox.list_emails()[0]["text"])[0]


def call_account_routes(harness):
    ada, ben = create_player(), create_player()
    for path in ("me", "me/account", "me/export", "me/alerts", "me/mutes"):
        ada.get(f"/api/{path}").assert_ok()
    ada.request("PUT", "/api/me/name", {"name": f"Eve {generate_salt()[:8]}"}).assert_ok()
    ada.post("/api/me/recovery-code").assert_ok()
    ada.post("/api/sign-in", {"code": ada.post("/api/me/device-code").assert_ok()["code"]}).assert_ok()
    ada.request(
        "DELETE", f"/api/me/tokens/{ada.post('/api/me/tokens', {'label': 'bot'}).assert_ok()['id']}"
    ).assert_ok()
    address = {"address": f"{generate_salt()}@example.com"}
    ada.request("PUT", "/api/me/mail", address).assert_ok()
    ada.post("/api/me/mail/confirmation", {"code": read_mailed_code(harness)}).assert_ok()
    ada.post("/api/sign-in/mail", address).assert_ok()
    ada.request("DELETE", "/api/me/mail").assert_ok()
    ada.request("PUT", "/api/me/alerts", {"kinds": ["rolled"]}).assert_ok()
    ada.request("PUT", "/api/me/alerts/device", DEVICE).assert_ok()
    ada.request("DELETE", "/api/me/alerts/device").assert_ok()
    for method in ("PUT", "DELETE"):
        ada.request(method, f"/api/me/mutes/{ben.id}").assert_ok()
    ada.post("/api/sign-out").assert_ok()
    ben.request("DELETE", "/api/me").assert_ok()


def call_daily_routes(harness):
    from conquest.core import clock
    from conquest.news.queries import get_week

    ada, day = create_player(), {"day": str(clock.today())}
    city = next(iter(get_week(clock.now()).cities))
    ada.get("/api/daily").assert_ok()
    ada.post("/api/daily/marco/tries", day | {"city": city, "clue": 0}).assert_ok()
    ada.post("/api/daily/marco/guess", day | {"city": city}).assert_ok()
    ada.post("/api/daily/bullshit/call", day | {"headline": 0}).assert_ok()


def call_table_routes(harness):
    ada, ben = create_player(), create_player()
    war = ada.open_table(seats=4, pace={"kind": "weekly"})
    ben.join(war).assert_ok()
    ben.post_action(war, "leave").assert_ok()
    ada.post_action(war, "invitation").assert_ok()
    ada.post_action(war, "bots", level="easy").assert_ok()
    harness.run_until_idle()
    ada.post_action(war, "remove", name=harness.fetch_war_document(war)["seats"][1]["name"]).assert_ok()
    ben.join(war).assert_ok()
    ada.post_action(war, "start").assert_ok()
    harness.run_until_idle()
    ada.get("/api/me/wars").assert_ok()
    ada.post_action(war, "extend", weeks=1, ends_at=harness.fetch_war_document(war)["ends_at"]).assert_ok()
    line = ada.post_action(war, "talk", text="Good luck.", key=generate_salt()).assert_ok()["line"]
    ben.post_action(war, f"talk/{line}/report").assert_ok()
    for away in (True, False):
        ben.post_action(war, "away", away=away).assert_ok()
    lesson = ada.get("/api/lessons/conquest/attack").assert_ok()
    ada.post("/api/lessons/conquest/attack/attempts", {"moves": lesson["solution"]}).assert_ok()
    sandbox_request = {"game": "conquest", "scenario": ada.get(f"/api/wars/{war}/sandbox").assert_ok()["scenario"]}
    ada.post("/api/sandbox/choices", sandbox_request | {"seat": 0, "orders": []}).assert_ok()
    ada.post("/api/sandbox/turn", sandbox_request | {"orders_by_seat": {}}).assert_ok()
    ada.post("/api/sandbox/play", sandbox_request | {"moves": [{}]}).assert_ok()
    ada.post("/api/sandbox/advice", sandbox_request | {"seat": 0}).assert_ok()
    ada.post("/api/sandbox/spread", sandbox_request).assert_ok()
    ada.post("/api/sandbox/board", sandbox_request | {"war": war}).assert_ok()
    ben.post_action(war, "resign").assert_ok()
    harness.run_until_idle()
    ada.post_action(war, "analysis").assert_ok()
    ada.post_action(war, "rematch", salt=generate_salt()).assert_ok()

    stalled = ada.open_table(seats=2, pace={"kind": "epic"})
    ben.join(stalled).assert_ok()
    harness.run_until_idle()
    ada.submit_orders(stalled).assert_ok()
    harness.runtime.clock.advance(25 * 3600)
    harness.runtime.functions["NewsDaily"].invoke({})
    ada.post_action(stalled, "call-off").assert_ok()


def call_play_routes(harness, name):
    from conquest.store import steps, wars

    game, rng, clients = get_game(name), Random(0), [create_player() for _ in range(SEATS)]
    war_id = clients[0].open_table(game=name, seats=SEATS, practice=True, pace={"kind": "blitz", "turns": None})
    for guest in clients[1:]:
        guest.join(war_id).assert_ok()
    for move in range(MOVES):
        harness.run_until_idle()
        war = wars.load_war(war_id)
        if war.status != "live":
            break
        seat = (war.clock.active_seats or war.awaited_seats)[0]
        client, state = clients[seat], game.state_codec.load(steps.load_latest_step(war).state)
        orders = game.orders_codec.dump(get_definition(name).load_random_bot()(state, seat, DayInputs(), rng))
        client.get_seat(war_id)
        client.get(f"/api/wars/{war_id}/view?after={max(0, war.progress.step - 1)}").assert_ok()
        client.get(f"/api/wars/{war_id}/step?number={war.progress.step}").assert_ok()
        client.post_action(war_id, "choices", orders=[]).assert_ok()
        if move % 10 == 0:
            client.post_action(war_id, "suggestion").assert_ok()
        client.post_action(
            war_id,
            "acts" if seat in war.clock.active_seats else "orders",
            turn=war.progress.turn,
            salt=generate_salt(),
            orders=orders,
        )
        if not game.reports_are_final and move % 10 == 0:
            client.post_action(war_id, "orders", turn=war.progress.turn, salt=generate_salt(), orders=[])
            client.post_action(war_id, "withdraw", turn=war.progress.turn)


ROUTE_CALLERS = (
    call_account_routes,
    call_daily_routes,
    call_table_routes,
    call_setting_routes,
    call_team_war_routes,
    call_relay_and_prediction_routes,
    call_club_routes,
)


def collect_median_ms(harness, routes):
    """Returns each route's median latency in milliseconds since the last call."""
    durations = defaultdict(list)
    for (method, path), seconds in harness.route_seconds.items():
        route = next(
            (
                candidate
                for candidate in routes
                if re.fullmatch(re.sub(r"{\w+}", "[^/]+", candidate), f"{method} {path}")
            ),
            "",
        )
        durations[route] += seconds
    harness.route_seconds.clear()
    return {route: median(seconds) * 1e3 for route, seconds in durations.items()}


def measure_goals():
    with run_harness() as harness:
        yield from _measure_with_harness(harness)


def _measure_with_harness(harness):
    from conquest_functions.openapi import build_openapi_document

    routes = [
        f"{method.upper()} {path}" for path, methods in build_openapi_document()["paths"].items() for method in methods
    ]
    for _ in range(ROUNDS):
        for call_routes in ROUTE_CALLERS:
            call_routes(harness)
    general = collect_median_ms(harness, routes)
    by_game = {}
    for name in GAME_NAMES:
        call_play_routes(harness, name)
        by_game[name] = collect_median_ms(harness, routes)
    play_routes = [
        route for route in routes if re.search(r"}/(seat|view|step|choices|orders|acts|withdraw|suggestion)$", route)
    ]
    other_routes = [route for route in routes if route not in play_routes]
    assert all(route in general for route in other_routes), set(other_routes) - set(general)

    def format_cell(times, route):
        return f"{times[route]:.0f}" if route in times else ""

    yield MarkdownTable(
        "play",
        ("Route, in ms", *(get_game(name).title for name in GAME_NAMES)),
        [(f"`{route}`", *(format_cell(times, route) for times in by_game.values())) for route in play_routes],
    )
    yield MarkdownTable(
        "routes", ("Route", "ms"), [(f"`{route}`", format_cell(general, route)) for route in other_routes]
    )
    timings = [
        timing for times in (general, *by_game.values()) for timing in times.items() if "suggestion" not in timing[0]
    ]
    route, slowest = max(timings, key=lambda timing: timing[1])
    measured = f"{slowest:.0f} ms, `{route}`"
    yield GoalResult(
        f"Slowest of {len(routes)} routes, warm, bots apart", measured, "", f"{LIMIT_MS} ms", slowest <= LIMIT_MS
    )
