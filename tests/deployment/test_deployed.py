"""One stack, deployed once and then over itself. The tests run in this order."""

import asyncio
import json
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from conquest.publish import paths
from conquest_infra.smoke.client import SiteClient
from conquest_infra.smoke.war import create_war, play_war
from tests.deployment.emulator import STACK_NAME
from tests.deployment.gateway_stub import ORIGIN, CloudFrontTransport, add_routes


@pytest.fixture(scope="module")
def stack(built, emulator):
    emulator.deploy(built)
    add_routes(emulator)
    yield emulator
    print(emulator.log.read_text())


class PlayInterruptedError(Exception):
    pass


def read_secret_keys(stack):
    names = [f"/conquest/{STACK_NAME}/{name}" for name in ("vapid", "signing")]
    return [
        stack.create_client("ssm").get_parameter(Name=name, WithDecryption=True)["Parameter"]["Value"] for name in names
    ]


def invoke_function(stack, function, **event):
    response = stack.create_client("lambda").invoke(
        FunctionName=stack.get_physical_id(function), Payload=json.dumps(event)
    )
    return response.get("FunctionError"), response["Payload"].read().decode()


def list_logged_errors(stack):
    pages = (
        stack.create_client("logs")
        .get_paginator("filter_log_events")
        .paginate(logGroupName=stack.get_physical_id("Logs"))
    )
    lines = [event["message"] for page in pages for event in page["events"]]
    assert any("TurnDelay" in line for line in lines)
    return [line for line in lines if "ERROR" in line or "AccessDenied" in line]


def test_a_deploy_with_no_parameters_has_a_front_page_with_a_board(stack):
    cloudfront = CloudFrontTransport(stack)
    page = cloudfront.get_file("/")
    assert "<svg" in page.text
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert cloudfront.get_file("/sw.js").headers["cache-control"] == "no-cache"
    assert cloudfront.get_file("/404.html").is_success


def test_a_war_is_played_through_a_second_deploy(stack, built):
    def stop_after_the_first_turn(milliseconds):
        raise PlayInterruptedError

    async def play():
        async with CloudFrontTransport(stack) as cloudfront:
            players = [SiteClient(ORIGIN, cloudfront) for _ in range(3)]
            for player, name in zip(players, ("Ada", "Bolivar", "Cixi"), strict=True):
                await player.send_request("POST", "/api/players", {"name": name}, no_retry=True)
            war = await create_war(players, turns=7)
            with pytest.raises(PlayInterruptedError):
                await play_war(war, players, stop_after_the_first_turn)
            before, keys_before = cloudfront.get_file(paths.get_war_document_path(war)).json(), read_secret_keys(stack)

            stack.deploy(built, TimeZone="Europe/Lisbon", MailFrom="marco@conquest.example")
            add_routes(stack)

            after = cloudfront.get_file(paths.get_war_document_path(war)).json()
            assert (after["turn"], after["commitment"]) == (2, before["commitment"])
            assert read_secret_keys(stack) == keys_before
            await play_war(war, players, lambda milliseconds: None)
            return cloudfront.get_file(paths.get_record_path(war)).json()

    assert len(asyncio.run(play())["turns"]) == 7


@pytest.mark.parametrize("function", ["Sweeper", "NewsDaily", "LobbyPublisher"])
def test_a_scheduled_job_runs_with_its_own_role(stack, function):
    error, response = invoke_function(stack, function)
    assert error is None, response


@pytest.mark.parametrize("function", ["DeadlineWorker", "AccountWorker"])
def test_a_queued_job_runs_with_its_own_role(stack, function):
    files = stack.create_client("s3").list_objects_v2(Bucket=stack.get_physical_id("SiteBucket"), Prefix="wars/")[
        "Contents"
    ]
    [pointer] = [file["Key"] for file in files if file["Key"].endswith("/war.json")]
    war = CloudFrontTransport(stack).get_file(f"/{pointer}").json()
    body = war["id"] if function == "DeadlineWorker" else war["seats"][0]["player"]
    error, response = invoke_function(stack, function, Records=[{"messageId": "1", "body": body}])
    assert error is None, response
    assert "itemIdentifier" not in response


def test_an_operator_republishes_the_site(stack):
    error, response = invoke_function(stack, "Admin", task="republish")
    assert error is None, response
    assert "result" in json.loads(response)


def test_a_socket_opens_for_the_sites_own_pages_alone(stack):
    def open_from(origin):
        address = f"ws://{stack.get_physical_id('SocketApi')}.execute-api.localhost:{stack.port}/ws"
        with connect(address, sock=socket.create_connection(("127.0.0.1", stack.port)), origin=origin, open_timeout=60):
            return True

    assert open_from(
        stack.create_client("ssm").get_parameter(Name=f"/conquest/{STACK_NAME}/origin")["Parameter"]["Value"]
    )
    with pytest.raises(InvalidStatus):
        open_from("https://stranger.example")


def test_no_errors_or_dead_letters_were_recorded(stack):
    assert list_logged_errors(stack) == []
    dead_letters = stack.create_client("sqs").receive_message(QueueUrl=stack.get_physical_id("DeadLetters"))
    assert dead_letters.get("Messages", []) == []


def test_the_dashboard_is_json_with_every_name_filled_in(stack):
    body = stack.create_client("cloudwatch").get_dashboard(DashboardName=f"{STACK_NAME}-us-east-1")["DashboardBody"]
    assert json.loads(body)["widgets"]
    assert "${" not in body


def test_iam_was_being_enforced(stack):
    stack.create_client("lambda").update_function_configuration(
        FunctionName=stack.get_physical_id("OrdersApi"), Handler="conquest_functions.sweeper.handler"
    )
    error, response = invoke_function(stack, "OrdersApi")
    assert error
    assert "AccessDenied" in response
