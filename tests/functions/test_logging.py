"""Request and war ids in log lines, and the reply to an unexpected exception."""

import importlib
import io
import json
import threading

import pytest
from aws_lambda_powertools import Logger

from conquest.core.logs import get_log_context, log_context, with_request_id
from conquest.store import wars
from conquest_functions.openapi import build_openapi_document
from tests.support.iam_checks import FUNCTIONS


@pytest.fixture
def read_log_lines(monkeypatch):
    stream = io.StringIO()
    monkeypatch.setattr(Logger().registered_handler, "stream", stream)
    return lambda: [json.loads(line) for line in stream.getvalue().splitlines()]


@pytest.mark.parametrize("module", FUNCTIONS)
def test_every_handler_adds_the_request_id(module):
    handler = importlib.import_module(f"conquest_functions.{module}").handler
    assert handler.__code__ is with_request_id(print).__code__


def test_lines_of_a_turn_have_request_and_war_ids(stack, ada, ben, read_log_lines):
    war = stack.start_war(ada, ben)
    stack.play_turn(war, ada, ben)
    assert {(line["request_id"].split("-")[0], line["war"]) for line in read_log_lines()} == {("request", war)}
    assert get_log_context() == {}


def test_threads_do_not_share_keys(read_log_lines):
    barrier = threading.Barrier(2)

    def write_line(war_id):
        with log_context(war=war_id):
            barrier.wait()
            Logger().warning(war_id)
            barrier.wait()

    (thread := threading.Thread(target=write_line, args=["first"])).start()
    write_line("second")
    thread.join()
    assert {line["message"]: line["war"] for line in read_log_lines()} == {"first": "first", "second": "second"}


@pytest.mark.parametrize("action", ["orders", "acts"])
def test_unexpected_exception_is_a_typed_500(ada, action, read_log_lines, monkeypatch):
    monkeypatch.setattr(wars, "load_war", lambda war_id: 1 / 0)
    response = ada.post_action("a" * 20, action, turn=1, salt="ab" * 16, orders=[])
    [line] = read_log_lines()
    assert (line["level"], line["war"], line["exception_name"]) == ("ERROR", "a" * 20, "ZeroDivisionError")
    assert (response.status, response.code, response.json["request_id"]) == (500, "internal_error", line["request_id"])
    assert "division" not in response.text


def test_every_operation_documents_the_500():
    spec = build_openapi_document()
    assert spec["components"]["schemas"]["InternalErrorResponse"]["required"] == ["code", "message", "request_id"]
    assert all("500" in operation["responses"] for path in spec["paths"].values() for operation in path.values())
