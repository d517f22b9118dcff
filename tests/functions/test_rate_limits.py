"""Every route has a rate limit, and the limits are enforced."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

from conquest.core.errors import RateLimitError
from conquest.store import wars
from conquest.store.base import ConditionFailedError
from conquest.store.rate_limits import BatchedRateLimit, instance_counts
from conquest.wars import actions, bot_limits, previews
from conquest_functions import api
from conquest_functions.http import rate_limits
from conquest_functions.http.rate_limits import ROUTE_LIMITS
from conquest_infra.local.template_loader import Stack
from tests.support.aws_call_recorder import record_aws_calls
from tests.support.gameplay_helpers import play_until_turn
from tests.support.handler_harness import generate_salt
from tests.support.moto_fixtures import ORIGIN


def test_every_route_has_a_stated_limit():
    http_routes = {f"{route.method} {route.path}" for route in api.app._static_routes + api.app._dynamic_routes}
    socket_routes = {route["RouteKey"] for route in Stack().get_resources("AWS::ApiGatewayV2::Route").values()}
    assert set(ROUTE_LIMITS) == http_routes | socket_routes - {"$disconnect"}


def test_export_limit_is_per_player_and_resets(stack, ada, ben):
    assert [ada.get("/api/me/export").status for _ in range(11)] == [200] * 10 + [429]
    assert ben.get("/api/me/export").status == 200
    stack.clock.advance(3600)
    assert ada.get("/api/me/export").status == 200


def test_away_is_limited(stack, ada, ben):
    war = stack.start_war(ada, ben)
    statuses = [ada.post_action(war, "away", away=False).status for _ in range(31)]
    assert statuses.index(429) == 30


def test_forged_token_does_not_spend_its_players_limit(stack, ada):
    headers = {"authorization": f"Bearer {ada.id}.{'0' * 48}"}
    statuses = [
        stack.create_guest().request("POST", "/api/me/recovery-code", headers=headers).status for _ in range(31)
    ]
    assert statuses == [401] * 30 + [429]
    assert ada.post("/api/me/recovery-code").status == 200


def test_orders_write_only_the_report(stack, ada, ben):
    war = stack.start_war(ada, ben)
    with record_aws_calls() as operations:
        ada.submit_orders(war, turn=1).assert_ok()
    assert [operation for operation in operations if not operation.startswith("Get")] == ["UpdateItem"]


def test_socket_connections_and_messages_are_limited(stack):
    connect_limit, message_limit = ROUTE_LIMITS["$connect"].max_count, rate_limits.SOCKET_MESSAGE_LIMIT.max_count
    responses = [stack.send_socket_event("1", "$connect", headers={"Origin": ORIGIN}) for _ in range(connect_limit + 1)]
    assert [response["statusCode"] for response in responses] == [200] * connect_limit + [429]
    responses = [
        stack.send_socket_event("1", "$default", body=json.dumps({"watch": "lobby"})) for _ in range(message_limit + 1)
    ]
    assert [response["statusCode"] for response in responses] == [200] * message_limit + [429]


def test_empty_acts_are_limited(stack, ada, ben):
    war = stack.start_war(ada, ben, game="realms")
    turn = ada.get_seat(war)["turn"]
    responses = [
        ada.post_action(war, "acts", turn=turn, salt=generate_salt(), orders=[])
        for _ in range(actions.EMPTY_ACTION_LIMIT.max_count + 1)
    ]
    assert [response.status for response in responses] == [200] * actions.EMPTY_ACTION_LIMIT.max_count + [429]


def test_hard_bots_are_charged_per_seat(stack, ada):
    bot_limits.HARD_BOT_SEAT_LIMIT.consume_quota(ada.id, bot_limits.HARD_BOT_SEAT_LIMIT.max_count - 3)
    assert ada.post("/api/wars", {"terms": {"seats": 5}, "bots": ["hard"] * 4, "salt": generate_salt()}).status == 429
    war = ada.open_table(["hard"] * 3, seats=5)
    assert [ada.post_action(war, "bots", level=level).status for level in ("hard", "easy")] == [429, 200]


@pytest.mark.parametrize(("level", "expected_status"), [("hard", 429), ("easy", 200)])
def test_hard_bots_are_charged_per_turn(stack, ada, level, expected_status):
    war = stack.start_war(ada, bots=[level])
    limit = bot_limits.HARD_BOT_TURN_LIMITS[0]
    limit.consume_quota(ada.id, limit.max_count - 1)
    stack.play_turn(war, ada)
    assert ada.submit_orders(war).status == expected_status


def test_passes_in_cube_are_not_limited_as_empty_acts(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(actions, "EMPTY_ACTION_LIMIT", replace(actions.EMPTY_ACTION_LIMIT, max_count=1))
    war_id = stack.start_war(ada, ben, game="cube")
    play_until_turn(stack, war_id, [ada, ben], 2)
    for _ in range(4):
        war_document = stack.read_war_file(war_id)
        player = (ada, ben)[war_document["awaited"][0]]
        player.post_action(war_id, "acts", turn=war_document["turn"], salt=generate_salt(), orders=[]).assert_ok()
        stack.run_until_idle()


def test_changing_the_war_id_does_not_evade_the_limits(stack, ada, monkeypatch):
    guest = stack.create_guest()
    statuses = [guest.post_action(f"{index:020x}", "away", away=True).status for index in range(31)]
    assert statuses == [401] * 30 + [429]

    stack.clock.advance(60)
    monkeypatch.setattr(rate_limits, "CALLER_LIMIT", replace(rate_limits.CALLER_LIMIT, max_count=3))
    assert [ada.get(f"/api/wars/{index:020x}/seat").status for index in range(4)] == [404] * 3 + [429]


def inject_write_conflict(monkeypatch):
    save_war = wars.save_war

    def raise_once(*args, **kwargs):
        monkeypatch.setattr(wars, "save_war", save_war)
        raise ConditionFailedError

    monkeypatch.setattr(wars, "save_war", raise_once)


def test_a_write_conflict_charges_an_empty_act_once(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(actions, "EMPTY_ACTION_LIMIT", replace(actions.EMPTY_ACTION_LIMIT, max_count=1))
    war = stack.start_war(ada, ben, game="realms")
    turn = ada.get_seat(war)["turn"]
    inject_write_conflict(monkeypatch)
    statuses = [ada.post_action(war, "acts", turn=turn, salt=generate_salt(), orders=[]).status for _ in range(2)]
    assert statuses == [200, 429]


def test_a_write_conflict_charges_a_hard_bot_seat_once(ada, monkeypatch):
    bot_limits.HARD_BOT_SEAT_LIMIT.consume_quota(ada.id, bot_limits.HARD_BOT_SEAT_LIMIT.max_count - 1)
    war = ada.open_table([], seats=5)
    inject_write_conflict(monkeypatch)
    assert [ada.post_action(war, "bots", level="hard").status for _ in range(2)] == [200, 429]


def test_a_preview_writes_nothing(stack, ada, ben):
    war = stack.start_war(ada, ben)
    with record_aws_calls() as operations:
        ada.post_action(war, "choices", orders=[]).assert_ok()
    assert [operation for operation in operations if "Get" not in operation] == []


def test_previews_are_limited(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(previews, "PREVIEW_LIMIT", replace(previews.PREVIEW_LIMIT, max_count=4, batch_size=2))
    war = stack.start_war(ada, ben)
    assert [ada.post_action(war, "choices", orders=[]).status for _ in range(6)] == [200] * 4 + [429] * 2
    assert ben.post_action(war, "choices", orders=[]).status == 200
    stack.clock.advance(60)
    assert ada.post_action(war, "choices", orders=[]).status == 200


def count_admitted_requests(limit, request_count):
    admitted_count = 0
    for _ in range(request_count):
        with suppress(RateLimitError):
            limit.consume_quota("caller")
            admitted_count += 1
    return admitted_count


def test_a_batched_limit_is_shared_between_instances(stack):
    limit = BatchedRateLimit("requests", 12, 60, batch_size=4)
    assert count_admitted_requests(limit, 8) == 8
    instance_counts.clear()
    assert count_admitted_requests(limit, 20) == 4 + 3
    instance_counts.clear()
    assert count_admitted_requests(limit, 20) == 3
