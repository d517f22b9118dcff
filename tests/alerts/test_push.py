"""Web Push subscriptions, endpoint validation and delivery failures."""

import pytest

from conquest.alerts import push
from conquest.players.sign_in import sign_out_everywhere
from conquest.store import alerts
from conquest.store.models.alerts import Subscription
from tests.support.finished_war_factory import dump_table
from tests.support.handler_harness import invoke_handler
from tests.support.push_server import PushDevice, encode_base64url

INVALID_ENDPOINTS = [
    "http://fcm.googleapis.com/a",
    "https://push.example/a",
    "https://fcm.googleapis.com.push.example/a",
    "https://fcm.googleapis.com@push.example/a",
    "https://fcm.googleapis.com:443@push.example/a",
    "https://push.example\\@fcm.googleapis.com/a",
    "https://push.example/.push.apple.com/a",
    "https://push.example#.push.apple.com/a",
    "https://notpush.apple.com/a",
    "https://fcm.googleapis.com:8443/a",
    "https://fcm.googleapis.com/a\n",
    "",
]


def run_notifier(war):
    return invoke_handler("notifier", {"Records": [{"messageId": "1", "body": war}]})["batchItemFailures"]


def get_alert_settings(client):
    return client.get("/api/me/alerts").assert_ok()


def test_every_real_service_gets_a_token_of_its_own(stack, ada, ben, push_service):
    hosts = ("fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com", "a-1.notify.windows.com")
    players = [stack.create_player(name) for name in ("Dee", "Eve", "Flo", "Gus")]
    devices = [push_service.subscribe(player, f"https://{host}") for player, host in zip(players, hosts, strict=True)]
    stack.start_war(*players)
    assert [device.take_titles() for device in devices] == [["The war has begun"]] * 4


@pytest.mark.parametrize(
    ("host", "has_topic"),
    [("fcm.googleapis.com", False), ("jmt17.google.com", False), ("web.push.apple.com", True)],
)
def test_only_a_service_that_stores_every_topic_is_sent_one(ada, host, has_topic):
    sent = []
    push.set_transport(lambda request: sent.append(request) or 201)
    subscription = PushDevice().subscription | {"endpoint": f"https://{host}/fcm/send/a:b"}
    ada.request("PUT", "/api/me/alerts/device", subscription).assert_ok()
    assert push.send_push(Subscription(**subscription, credential=""), {"title": "Hello"}, "topic", 60) == "sent"
    assert [("Topic" in request.headers) for request in sent] == [has_topic]


def test_an_unlisted_endpoint_is_refused_on_save_and_on_send(ada):
    sent = []
    push.set_transport(sent.append)
    for endpoint in INVALID_ENDPOINTS:
        subscription = PushDevice().subscription | {"endpoint": endpoint}
        assert ada.request("PUT", "/api/me/alerts/device", subscription).code == "unknown_push_service"
        assert push.send_push(Subscription(**subscription, credential=""), {"title": "Hello"}, "topic", 60) == "gone"
    assert sent == []


def test_invalid_subscription_keys_are_refused(ada):
    for overrides in (
        {"p256dh": encode_base64url(b"\4" + b"\1" * 64)},
        {"p256dh": "A"},
        {"auth": encode_base64url(b"short")},
    ):
        assert (
            ada.request("PUT", "/api/me/alerts/device", PushDevice().subscription | overrides).code == "bad_push_keys"
        )


@pytest.mark.parametrize(("status", "is_retained"), [(404, False), (410, False), (403, True), (307, True)])
def test_only_a_dead_subscription_is_dropped_and_no_redirect_is_followed(stack, ada, ben, phone, status, is_retained):
    phone.status = status
    stack.start_war(ada, ben)
    assert (phone.attempts, get_alert_settings(ada)["this_device"] is not None) == (1, is_retained)


def test_a_transient_failure_is_retried_for_that_player_only(stack, ada, ben, push_service):
    war = stack.start_war(ada, ben)
    ada_device, ben_device = push_service.subscribe(ada), push_service.subscribe(ben)
    ada_device.status = 503
    assert run_notifier(war) == [{"itemIdentifier": "1"}]
    ada_device.status = 201
    assert run_notifier(war) == run_notifier(war) == []
    assert ada_device.take_titles() == ben_device.take_titles() == ["The war has begun"]


def test_signing_out_removes_the_push_subscription(stack, ada, ben, phone):
    war = ada.open_table()
    sign_out_everywhere(ada.id)
    ben.join(war).assert_ok()
    stack.run_until_idle()
    assert (stack.read_war_file(war)["status"], phone.attempts) == ("live", 0)


def test_a_browser_has_one_subscription_and_can_turn_it_off(ada, push_service):
    push_service.subscribe(ada)
    second = push_service.subscribe(ada)
    assert (get_alert_settings(ada)["this_device"], get_alert_settings(ada)["other_devices"]) == (
        second.subscription["endpoint"],
        0,
    )
    ada.request("DELETE", "/api/me/alerts/device").assert_ok()
    assert alerts.load_contact(ada.id).subscriptions == []


def test_alerts_are_exported_and_erased_with_the_account(stack, ada, ben, phone):
    stack.start_war(ada, ben)
    assert phone.name in ada.get("/api/me/export").text
    ada.request("DELETE", "/api/me").assert_ok()
    stack.run_until_idle()
    assert phone.name not in dump_table(stack)
    assert f"ALERTS#{ada.id}" not in dump_table(stack)
