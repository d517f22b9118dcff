"""Posting, publishing and paging chat messages."""

from contextlib import suppress

import pytest

from conquest.chat.messages import post_message
from conquest.core.clock import MINUTE
from conquest.publish import s3
from conquest.store import chat
from tests.support.aws_call_recorder import SimulatedCrash, record_aws_calls
from tests.support.chat_reader import post_chat_message, read_chat_lines, read_player_messages, store_chat_lines
from tests.support.handler_harness import generate_salt
from tests.support.races import inject_before


@pytest.fixture
def table(stack, ada, ben):
    war = ada.open_table(seats=4)
    ben.join(war).assert_ok()
    stack.run_until_idle()
    return war


def test_a_line_is_published_and_watchers_are_notified(stack, ada, table):
    messages = stack.watch_topic(table)
    assert post_chat_message(ada, table, "  Good\r\nluck ").assert_ok() == {"line": 2}
    assert read_player_messages(stack, table) == ["Ada: Good luck"]
    assert (messages[-1]["talk"], [line["words"] for line in messages[-1]["last_said"]["lines"]]) == (
        3,
        [["Good luck"]],
    )


def test_only_the_seated_post_but_they_can_when_out_and_after_the_end(stack, ada, ben, cy):
    war = stack.start_war(ada, ben)
    assert post_chat_message(stack.create_guest(), war, "Hello").status == 401
    assert post_chat_message(cy, war, "Hello").code == "not_seated"
    assert post_chat_message(ada, "0" * 20, "Hello").code == "no_such_war"
    ben.post_action(war, "resign").assert_ok()
    post_chat_message(ben, war, "Well played").assert_ok()
    assert [line["checkpoint"] for line in read_chat_lines(stack, war)][-3:] == ["resigned", "ended", None]


def test_a_retried_post_is_stored_once_even_if_concurrent(stack, ada, ben, table):
    key = generate_salt()
    with inject_before(
        chat, "save_room", by=lambda: [post_message(table, player.id, player.name, key) for player in (ben, ada)]
    ):
        first = post_message(table, ada.id, "Ada", key)
    assert post_chat_message(ada, table, "Ada", key).assert_ok() == {"line": first}
    assert read_player_messages(stack, table) == ["Ben: Ben", "Ada: Ada"]


def test_concurrent_posts_are_both_stored(stack, ada, ben, table):
    with inject_before(chat, "save_room", by=lambda: post_message(table, ben.id, "Me first", generate_salt())):
        post_message(table, ada.id, "No, me", generate_salt())
    assert read_player_messages(stack, table) == ["Ben: Me first", "Ada: No, me"]


def test_the_sweep_publishes_messages_stored_before_a_crash(stack, ada, table):
    stack.advance_time(MINUTE)
    with record_aws_calls() as calls:
        post_message(table, ada.id, "@Ben", generate_salt())
    for crash_index in range(calls.index("TransactWriteItems"), len(calls)):
        with suppress(SimulatedCrash), record_aws_calls(crash_index):
            post_message(table, ada.id, f"@Ben {crash_index}", generate_salt())
        stack.advance_time(MINUTE)
        room = chat.load_room(table)
        assert (len(read_chat_lines(stack, table)), room.backlog) == (room.message_count, None)
    assert len(read_player_messages(stack, table)) == len(calls) - calls.index("TransactWriteItems")


def test_a_stale_publisher_cannot_overwrite_a_newer_line(stack, ada, ben, table):
    with inject_before(s3, "put_if_newer", by=lambda: post_message(table, ben.id, "Later", generate_salt())):
        post_message(table, ada.id, "Earlier", generate_salt())
    assert read_player_messages(stack, table) == ["Ada: Earlier", "Ben: Later"]


def test_history_is_kept_in_pages_and_a_post_costs_the_same_however_long_it_is(stack, ada, table):
    with record_aws_calls() as early:
        post_chat_message(ada, table, "Early").assert_ok()
    store_chat_lines(table, ada.id, 146)
    post_chat_message(ada, table, "This fills the third page").assert_ok()
    with record_aws_calls() as late:
        post_chat_message(ada, table, "Late").assert_ok()
    assert late == [call for call in early if call != "GetParameter"]
    assert [line["number"] for line in read_chat_lines(stack, table)] == list(range(151))


def test_lines_are_limited_in_length_and_rate(stack, ada, ben, table):
    assert post_chat_message(ada, table, "x" * 501).code == "line_too_long"
    keys = [generate_salt() for _ in range(20)]
    for key in keys:
        post_chat_message(ada, table, "x" * 500, key).assert_ok()
    assert post_chat_message(ada, table, "One more").status == 429
    assert post_chat_message(ada, table, "x" * 500, keys[-1]).code is None
    assert post_chat_message(ben, table, "Peace at last").code is None
    stack.clock.advance(MINUTE)
    assert post_chat_message(ada, table, "One more").code is None


def test_a_retry_succeeds_after_the_mentioned_player_is_renamed(stack, ada, ben, table):
    body = {"text": "Your move, @Ben", "key": generate_salt()}
    expected = ada.post(f"/api/wars/{table}/talk", body).assert_ok()
    ben.request("PUT", "/api/me/name", {"name": "Benedict"}).assert_ok()
    stack.run_until_idle()

    assert ada.post(f"/api/wars/{table}/talk", body).assert_ok() == expected
    assert ada.post(f"/api/wars/{table}/talk", body | {"text": "Your move"}).code == "key_reused"
    assert len(read_player_messages(stack, table)) == 1
    assert "Benedict" in read_player_messages(stack, table)[0]
