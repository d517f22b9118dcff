"""Calls every route in the OpenAPI document as every kind of caller, so a new route is covered automatically."""

import json
import re

import pytest

from conquest.admin import bans
from conquest.store import wars
from conquest_functions.openapi import build_openapi_document
from tests.support.handler_harness import generate_salt

SPEC = build_openapi_document()
ROUTES = [(method.upper(), path) for path, operations in SPEC["paths"].items() for method in operations]

PUBLIC_ROUTES = {
    "GET /api/clubs",
    "GET /api/daily",
    "GET /api/health",
    "GET /api/lessons/{game}/{lesson_id}",
    "POST /api/lessons/{game}/{lesson_id}/attempts",
    "GET /api/players/{other}/honours",
    "POST /api/clubs/{club_id}/preview",
    "GET /api/me",
    "GET /api/me/account",
    "GET /api/wars/{war_id}/board.png",
    "GET /api/wars/{war_id}/prediction",
    "GET /api/wars/{war_id}/seat",
    "GET /api/wars/{war_id}/sandbox",
    "GET /api/wars/{war_id}/step",
    "GET /api/wars/{war_id}/thumbnail",
    "POST /api/wars/{war_id}/analysis",
    "POST /api/outlook",
    "POST /api/sandbox/choices",
    "POST /api/sandbox/turn",
    "POST /api/sandbox/play",
    "POST /api/sandbox/advice",
    "POST /api/sandbox/spread",
    "POST /api/sandbox/board",
    "POST /api/players",
    "POST /api/sign-in",
    "POST /api/sign-in/mail",
    "POST /api/sign-out",
}
# A banned player can still export and delete their data.
BANNED_PLAYER_ROUTES = PUBLIC_ROUTES | {"GET /api/me/export", "DELETE /api/me"}
SPECTATOR_ACTIONS = {"seat", "report", "sandbox", "step", "thumbnail", "board.png"}
ELIMINATED_ACTIONS = SPECTATOR_ACTIONS | {
    "messages",
    "page",
    "read",
    "view",
    "talk",
    "resign",
    "join",
    "ready",
    "start",
}
HOST_ACTIONS = {"name", "webhook", "bots", "remove", "invitation", "extend", "call-off"}

FIELD_VALUES = {
    "address": "someone@example.com",
    "auth": "A" * 22,
    "away": True,
    "city": "lima-pe",
    "code": "ABCD-EFGH",
    "day": "2027-01-04",
    "days": 1,
    "endpoint": "https://updates.push.services.mozilla.com/wpush/v2/a",
    "ends_at": 0,
    "fixture": 1,
    "format": "knockout",
    "ranks": [1, 2],
    "role": "admin",
    "round": 1,
    "game": "conquest",
    "orders_by_seat": {},
    "scenario": {"generals": [{}]},
    "key": "k" * 16,
    "kind": "pause",
    "label": "bot",
    "level": "easy",
    "moves": [],
    "name": "Somebody",
    "orders": [],
    "p256dh": "A" * 87,
    "numbers": [0],
    "recipients": [0],
    "salt": generate_salt(),
    "terms": {},
    "text": "Hello",
    "turn": 1,
    "url": "https://other.example/",
    "weeks": 1,
}
DEFAULT_VALUES_BY_TYPE = {"integer": 0, "number": 0, "string": "a", "boolean": False}


def build_body(method, path):
    request = SPEC["paths"][path][method.lower()].get("requestBody")
    if request is None:
        return None
    schema = SPEC["components"]["schemas"][request["content"]["application/json"]["schema"]["$ref"].split("/")[-1]]
    required = {name: schema["properties"][name] for name in schema.get("required", [])}
    return {
        name: FIELD_VALUES[name] if name in FIELD_VALUES else DEFAULT_VALUES_BY_TYPE[field["type"]]
        for name, field in required.items()
    }


def call_routes(client, war, line=0, path_filter=lambda path: True):
    """Returns the response by route. The sign-out and delete routes are called last."""
    path_parameters = {"war_id": war, "club_id": "0" * 20, "tournament_id": "0" * 20, "line": line}
    path_parameters |= {"game": "conquest", "lesson_id": "attack"}
    responses = {}
    cookies = dict(client.cookies)
    for method, path in sorted(ROUTES, key=lambda route: route in (("POST", "/api/sign-out"), ("DELETE", "/api/me"))):
        if path_filter(path):
            client.cookies = dict(cookies)
            url = re.sub(r"{(\w+)}", lambda name: str(path_parameters.get(name[1], "0" * 16)), path)
            responses[f"{method} {path}"] = client.request(method, url, build_body(method, path))
    assert {
        route: response.text
        for route, response in responses.items()
        if response.status in (403, 422) or response.status >= 500
    } == {}
    return responses


def list_allowed_actions(responses):
    return {route.rpartition("/")[2] for route, response in responses.items() if response.status < 300}


def is_war_route(path):
    return path.startswith("/api/wars/{war_id}")


@pytest.fixture(params=["waiting", "live"])
def table(request, stack, ada, ben, cy):
    """Ada hosts a private table. If it is live, she has submitted orders and Cy has resigned."""
    war = ada.open_table(seats=4, private=True, pace={"kind": "epic"})
    invitation = ada.get_seat(war)["invitation"]
    for guest in (ben, cy):
        guest.join(war, invitation).assert_ok()
    if request.param == "live":
        ada.post_action(war, "start").assert_ok()
        stack.run_until_idle()
        ada.submit_orders(war).assert_ok()
        cy.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    line = ada.post_action(war, "talk", text="Good luck", key="a" * 16).assert_ok()["line"]
    return wars.load_war(war), line


def find_leaks(responses, war, *extra_secrets):
    secrets = [
        war.secrets.next_secret,
        war.secrets.root,
        war.secrets.deck_secret,
        *(report.salt for report in war.submissions.values()),
    ]
    response_text = json.dumps([response.text for response in responses.values()])
    return [secret for secret in (*secrets, *extra_secrets) if secret in response_text]


def test_an_anonymous_caller_gets_401_except_on_public_routes(stack, table):
    war, line = table
    responses = call_routes(stack.create_guest(), war.id, line)
    assert {route for route, response in responses.items() if response.status != 401} <= PUBLIC_ROUTES
    assert wars.load_war(war.id) == war
    assert find_leaks(responses, war, war.lobby.invitation) == []


def test_a_banned_player_can_do_nothing_but_leave(stack, table, ben):
    bans.ban_player(ben.id)
    war = wars.load_war(table[0].id)
    responses = call_routes(ben, war.id, table[1])
    assert {route for route, response in responses.items() if response.status < 300} <= BANNED_PLAYER_ROUTES
    assert find_leaks(responses, war, war.lobby.invitation) == []


def test_a_spectator_changes_nothing(stack, table):
    war, line = table
    responses = call_routes(stack.create_player("Dee"), war.id, line, is_war_route)
    assert list_allowed_actions(responses) | {"sandbox", "step", "thumbnail", "board.png"} == SPECTATOR_ACTIONS
    assert wars.load_war(war.id) == war
    assert find_leaks(responses, war, war.lobby.invitation) == []


@pytest.mark.parametrize("table", ["live"], indirect=True)
def test_an_eliminated_general_can_only_watch_and_talk(table, cy):
    war, line = table
    responses = call_routes(cy, war.id, line, is_war_route)
    assert list_allowed_actions(responses) == ELIMINATED_ACTIONS
    assert wars.load_war(war.id) == war
    assert find_leaks(responses, war) == []


def test_a_rival_has_none_of_the_hosts_powers_or_secrets(table, ben):
    war, line = table
    responses = call_routes(ben, war.id, line, is_war_route)
    refused = {route.rpartition("/")[2] for route, response in responses.items() if response.code == "not_host"}
    assert refused == HOST_ACTIONS
    assert find_leaks(responses, war) == []
    assert wars.load_war(war.id).find_seat(war.host) == 0


def test_no_write_is_taken_from_another_site(stack, ada):
    before = stack.items()
    for method, path in [route for route in ROUTES if route[0] != "GET"]:
        response = ada.request(method, path, build_body(method, path), headers={"origin": "https://elsewhere.example"})
        assert response.code == "foreign_origin"
    assert stack.items() == before
