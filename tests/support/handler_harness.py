"""Runs the real Lambda handlers on moto. The stream, the queues and the sweep run only when a test calls them."""

import importlib
import json
import os
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import parse_qsl

import pytest
from botocore.handlers import BUILTIN_HANDLERS
from moto.backends import get_backend
from moto.core import DEFAULT_ACCOUNT_ID

from conquest.alerts.webhooks import transport
from conquest.core import aws, entropy, isolation
from conquest.news.daily_job import run_daily_job
from conquest.publish.paths import get_object_key
from conquest_infra.local.lambda_runtime import LambdaContext
from conquest_infra.local.timeouts import check_timeout, enforce_timeout
from tests.support.iam_checks import FUNCTIONS, STACK, assume_function_role
from tests.support.moto_fixtures import ORIGIN, get_dynamodb_client

FUNCTION_PROPERTIES = STACK.get_functions()
BUILTIN_HANDLERS.append(("before-parameter-build", lambda **_: check_timeout()))
_request_numbers = count(1)
QUEUE_CONSUMERS = {
    "setup": "war_setup_worker",
    "deadline": "deadline_worker",
    "due": "deadline_worker",
    "account_job": "account_worker",
    "history": "history_worker",
    "admin": "admin_worker",
    "lobby": "lobby_publisher",
    "alert": "notifier",
}


def get_moto_backend(service):
    """Lets the harness poll without botocore's overhead."""
    return get_backend(service)[DEFAULT_ACCOUNT_ID][os.environ["AWS_DEFAULT_REGION"]]


def invoke_handler(function, event):
    """Raises FunctionTimeoutError if the handler exceeds its timeout in template.yaml."""
    handler = importlib.import_module(f"conquest_functions.{function}").handler
    name = FUNCTIONS[function]
    properties = FUNCTION_PROPERTIES[name]
    with assume_function_role(function), enforce_timeout(name, properties["Timeout"]) as timer:
        return handler(event, LambdaContext(name, properties["MemorySize"], timer, f"request-{next(_request_numbers)}"))


def generate_salt():
    return entropy.draw_hex(16, "salt")


@dataclass
class ApiResponse:
    status: int
    text: str
    headers: dict

    @property
    def json(self):
        return json.loads(self.text or "null")

    @property
    def code(self):
        """The error code, or None for a successful response."""
        return self.json["code"] if self.status >= 400 else None

    def assert_ok(self):
        assert self.status < 300, self.text
        return self.json


@dataclass
class ApiClient:
    """An API client with its own cookies and source IP address."""

    cookies: dict = field(default_factory=dict)
    address: str = "203.0.113.7"
    id: str | None = None
    name: str | None = None
    response_bodies: list = field(default_factory=list)
    """The body of every response received."""

    def request(self, method, url, body=None, *, raw=None, headers=None):
        path, _, query = url.partition("?")
        event = {
            "version": "2.0",
            "routeKey": "ANY /api/{proxy+}",
            "rawPath": path,
            "rawQueryString": query,
            "queryStringParameters": dict(parse_qsl(query)),
            "cookies": [f"{name}={value}" for name, value in self.cookies.items()],
            "headers": {"content-type": "application/json", "origin": ORIGIN, **(headers or {})},
            "requestContext": {
                "stage": "$default",
                "requestId": "1",
                "http": {"method": method, "path": path, "sourceIp": self.address},
            },
            "body": raw if body is None else json.dumps(body),
            "isBase64Encoded": False,
        }
        response = invoke_handler("orders_api" if path.endswith("/orders") else "api", event)
        self.cookies.update(cookie.split(";")[0].split("=", 1) for cookie in response.get("cookies", []))
        self.response_bodies.append(response["body"] or "")
        return ApiResponse(
            response["statusCode"], response["body"], response["headers"] | {"cookies": response.get("cookies", [])}
        )

    def get(self, url):
        return self.request("GET", url)

    def post(self, url, body=None):
        return self.request("POST", url, body or {})

    def open_table(self, bots=(), **terms):
        return self.post("/api/wars", {"terms": terms, "bots": list(bots), "salt": generate_salt()}).assert_ok()["war"]

    def join(self, war_id, invitation=None):
        return self.post_action(war_id, "join", salt=generate_salt(), invitation=invitation)

    def post_action(self, war_id, action, **body):
        return self.post(f"/api/wars/{war_id}/{action}", body)

    def get_seat(self, war_id):
        return self.get(f"/api/wars/{war_id}/seat").assert_ok()

    def submit_orders(self, war_id, orders=(), turn=None, salt=None):
        turn = self.get_seat(war_id)["turn"] if turn is None else turn
        return self.post_action(war_id, "orders", turn=turn, salt=salt or generate_salt(), orders=list(orders))


class FakeWebSocketApi:
    """A fake API Gateway management client, since moto's never raises GoneException."""

    class GoneException(Exception):  # noqa: N818 The name is botocore's.
        pass

    def __init__(self):
        self.exceptions = self
        self.open = {}

    def post_to_connection(self, ConnectionId, Data):  # noqa: N803
        if ConnectionId not in self.open:
            raise self.GoneException
        self.open[ConnectionId].append(json.loads(Data))


class HandlerHarness:
    def __init__(self, clock):
        self.clock = clock
        self.sockets = FakeWebSocketApi()
        self.isolated_failures = []
        """The name of each part that failed. A test that expects failures clears the list."""
        self._streamed_heads = {}

    def create_guest(self):
        return ApiClient()

    def create_player(self, name):
        client = ApiClient(name=name)
        client.id = client.post("/api/players", {"name": name}).assert_ok()["player"]["id"]
        return client

    def start_war(self, *players, bots=(), **terms):
        """Returns the id of a live war. The seat order is the first player (the host), `bots`, then the others."""
        host, *guests = players
        war_id = host.open_table(bots, seats=len(players) + len(bots), **terms)
        invitation = host.get_seat(war_id)["invitation"]
        for guest in guests:
            guest.join(war_id, invitation).assert_ok()
        self.run_until_idle()
        return war_id

    def play_turn(self, war_id, *players):
        for player in players:
            player.submit_orders(war_id).assert_ok()
        self.run_until_idle()

    def watch_topic(self, topic, client=None, visible=True):
        """Subscribes a new WebSocket to `topic`, and returns the list that collects its messages."""
        connection_id = entropy.draw_hex(4, "socket_id")
        messages = self.sockets.open[connection_id] = []
        cookie = "; ".join(f"{name}={value}" for name, value in (client.cookies if client else {}).items())
        self.send_socket_event(connection_id, "$connect", headers={"Origin": ORIGIN, "Cookie": cookie})
        self.send_socket_event(connection_id, "$default", body=json.dumps({"watch": topic, "visible": visible}))
        return messages

    def send_socket_event(self, connection_id, route, **event):
        return invoke_handler(
            "websocket_api", {"requestContext": {"connectionId": connection_id, "routeKey": route}, **event}
        )

    def run_until_idle(self):
        """Delivers stream records and queue messages until none remain."""
        for _ in range(30):
            if not self.run_stream() + sum(map(self.run_queue, QUEUE_CONSUMERS)):
                return
        raise AssertionError("The stream and queues were not empty after 30 delivery rounds")

    def advance_time(self, seconds):
        """Advances the clock by `seconds`, runs the sweeper, and delivers the resulting messages."""
        self.clock.advance(seconds)
        invoke_handler("sweeper", {})
        self.run_until_idle()

    def take_stream_records(self):
        """Removes and returns the pending stream records. Discarding the result simulates lost records."""
        table = get_moto_backend("dynamodb").get_table(os.environ["TABLE_NAME"])
        heads = {item.hash_key.value: item.to_json() for item in table.all_items() if item.range_key.value == "HEAD"}
        changed = [key for key, item in heads.items() if self._streamed_heads.get(key) != item]
        self._streamed_heads = heads
        return [
            {"eventSource": "aws:dynamodb", "dynamodb": {"Keys": {"pk": {"S": key}}, "SequenceNumber": str(number)}}
            for number, key in enumerate(changed)
        ]

    def run_stream(self):
        records = self.take_stream_records()
        if records:
            self._deliver_records("resolver", records)
        return len(records)

    def run_queue(self, queue):
        if not get_moto_backend("sqs").get_queue(queue).messages:
            return 0
        url = os.environ[f"{queue.upper()}_QUEUE_URL"]
        messages = (
            aws.get_sqs_client()
            .receive_message(QueueUrl=url, MaxNumberOfMessages=1 if queue == "account_job" else 10)
            .get("Messages", [])
        )
        if messages:
            records = [{"eventSource": "aws:sqs", "messageId": m["MessageId"], "body": m["Body"]} for m in messages]
            self._deliver_records(QUEUE_CONSUMERS[queue], records)
        for message in messages:
            aws.get_sqs_client().delete_message(QueueUrl=url, ReceiptHandle=message["ReceiptHandle"])
        return len(messages)

    def items(self):
        pages = get_dynamodb_client().get_paginator("scan").paginate(TableName=os.environ["TABLE_NAME"])
        return [item for page in pages for item in page["Items"]]

    def read_file(self, path):
        return (
            aws.get_s3_client()
            .get_object(Bucket=os.environ["SITE_BUCKET"], Key=get_object_key(path))["Body"]
            .read()
            .decode(errors="replace")
        )

    def read_all_files(self):
        listing = aws.get_s3_client().list_objects_v2(Bucket=os.environ["SITE_BUCKET"]).get("Contents", [])
        return {f"/{entry['Key']}": self.read_file(entry["Key"]) for entry in listing}

    def read_war_file(self, war_id):
        return json.loads(self.read_file(f"/wars/{war_id}/war.json"))

    def read_step_file(self, war_id, number):
        return json.loads(self.read_file(f"/wars/{war_id}/e{self.read_war_file(war_id)['epoch']}/steps/{number}.json"))

    def read_lobby_file(self):
        return json.loads(self.read_file("/lobby.json"))

    def _deliver_records(self, function, records):
        response = invoke_handler(function, {"Records": records})
        assert not (response or {}).get("batchItemFailures"), f"The {function} failed: see its log"


@pytest.fixture
def stack(aws, fake_clock, monkeypatch):
    stack = HandlerHarness(fake_clock)
    monkeypatch.setattr("conquest.core.aws.get_websocket_client", lambda: stack.sockets)
    monkeypatch.setattr(transport, "_transport", transport.discard_request)
    report_failure = isolation.report_failure

    def record_failure(part, subject_id):
        stack.isolated_failures.append(part)
        report_failure(part, subject_id)

    monkeypatch.setattr(isolation, "report_failure", record_failure)
    run_daily_job()
    yield stack
    assert not stack.isolated_failures, "Unexpected isolated failures: see the log"


@pytest.fixture
def ada(stack):
    return stack.create_player("Ada")


@pytest.fixture
def ben(stack):
    return stack.create_player("Ben")


@pytest.fixture
def cy(stack):
    return stack.create_player("Cy")
