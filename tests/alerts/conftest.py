"""Fixtures for a fake push service, alert preferences and delayed queue messages."""

import pytest

from conquest.alerts import push, queue
from conquest.core import clock
from tests.support.handler_harness import invoke_handler
from tests.support.push_server import FakePushService


@pytest.fixture(autouse=True)
def push_service(monkeypatch):
    """Autouse, so that no test in this directory can reach a real push service."""
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(push, "_transport", None)
    push._build_authorization_header.cache_clear()
    with FakePushService() as service:
        push.set_transport(service.transport)
        yield service
        service.shutdown()


@pytest.fixture
def phone(ada, push_service):
    return push_service.subscribe(ada)


@pytest.fixture
def set_preferences(ada):
    return lambda **preferences: ada.request("PUT", "/api/me/alerts", preferences)


@pytest.fixture
def delayed_messages(monkeypatch):
    """Delayed SQS messages as (due time, war id), captured because moto would time them by the real clock."""
    messages, send_now = [], queue.enqueue_notification

    def enqueue_alert(war, after_seconds=0):
        assert 0 <= after_seconds <= 900
        return messages.append((clock.now() + after_seconds, war)) if after_seconds else send_now(war)

    monkeypatch.setattr(queue, "enqueue_notification", enqueue_alert)
    return messages


@pytest.fixture
def advance_time(stack, delayed_messages):
    """A function that advances the clock, delivers each delayed message when due, and then runs the sweeper."""

    def advance_and_deliver(seconds):
        end = clock.now() + seconds
        while delayed_messages and min(delayed_messages)[0] <= end:
            delayed_messages.sort()
            stack.clock.instant, war = delayed_messages.pop(0)
            invoke_handler("notifier", {"Records": [{"messageId": "1", "body": war}]})
        stack.advance_time(end - clock.now())

    return advance_and_deliver
