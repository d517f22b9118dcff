"""WebSocket update messages and connection cleanup."""

import json

from conquest.core.clock import DAY
from conquest.publish import websocket


def filter_war_updates(messages):
    return [message for message in messages if "version" in message]


def test_a_submission_sends_a_delta_and_a_new_turn_sends_the_war_file(stack, ada, ben):
    war = stack.start_war(ada, ben)
    initial, messages = stack.read_war_file(war), stack.watch_topic(war)
    receipt = ada.submit_orders(war).assert_ok()["receipt"]
    stack.run_until_idle()
    stack.play_turn(war, ben)

    submission_update, turn = filter_war_updates(messages)
    assert submission_update == {
        "war": war,
        "version": initial["version"] + 1,
        "checkmarks": {"epoch": 1, "since": initial["version"], "awaited": [1], "receipts": [receipt, None]},
    }
    assert turn["pointer"] == stack.read_war_file(war)


def test_the_new_days_weather_reaches_an_open_page(stack, ada, ben):
    war = stack.start_war(ada, ben, pace={"kind": "epic"})
    expired = stack.watch_topic(war)
    stack.clock.advance(DAY)
    messages = stack.watch_topic(war)
    stack.advance_time(0)
    assert filter_war_updates(expired) == []
    assert [message["pointer"] for message in filter_war_updates(messages)] == [stack.read_war_file(war)]


def test_a_change_too_large_for_a_frame_is_left_for_the_page_to_fetch(stack, ada, ben, monkeypatch):
    war = stack.start_war(ada, ben)
    messages = stack.watch_topic(war)
    monkeypatch.setattr(websocket, "MAX_FRAME_BYTES", 1000)
    stack.play_turn(war, ada, ben)
    assert filter_war_updates(messages) == [{"war": war, "version": stack.read_war_file(war)["version"]}]


def test_a_heartbeat_is_answered_unless_it_declines(stack, ada, ben):
    war = stack.start_war(ada, ben)
    messages = stack.watch_topic(war)
    [socket] = stack.sockets.open
    stack.send_socket_event(socket, "$default", body=json.dumps({"watch": war, "answer": False}))
    assert messages == [{"watching": war}]


def test_an_acknowledgment_counts_only_the_callers_private_messages(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    ada.post_action(war, "messages", recipients=[ben.get_seat(war)["seat"]], text="A truce?", key="1").assert_ok()
    assert stack.watch_topic(war, ben) == [{"watching": war, "message_count": 1}]
    assert stack.watch_topic(war, cy) == [{"watching": war}]
    assert stack.watch_topic(war) == [{"watching": war}]


def test_a_socket_leaves_nothing_behind_after_a_change_of_topic_and_closing(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.watch_topic(war, ada)
    [socket] = stack.sockets.open
    stack.send_socket_event(socket, "$default", body=json.dumps({"watch": "lobby"}))
    stack.send_socket_event(socket, "$disconnect")
    assert [item for item in stack.items() if socket in item["pk"]["S"] + item["sk"]["S"]] == []


def test_the_last_submission_is_not_sent_before_its_turn_resolves(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.play_turn(war, ada)
    messages = stack.watch_topic(war)
    ben.submit_orders(war).assert_ok()
    stack.run_until_idle()
    assert [message["pointer"]["turn"] for message in filter_war_updates(messages)] == [2]
