"""Reports, mutes, and the effect of renames and deletions on chat."""

import json

import pytest

from conquest.chat import moderation
from conquest.core.errors import NotFoundError
from tests.support.chat_reader import (
    post_chat_message,
    read_chat_file,
    read_chat_lines,
    read_player_messages,
    store_chat_lines,
)
from tests.support.finished_war_factory import dump_table


def dump_storage(stack):
    return dump_table(stack) + json.dumps(stack.read_all_files(), ensure_ascii=False)


def test_a_reported_line_reaches_the_operator_who_can_remove_it_from_an_old_page(stack, ada, ben, cy):
    war = stack.start_war(ada, ben)
    line = post_chat_message(ben, war, "Something vile, @Ada").assert_ok()["line"]
    store_chat_lines(war, ada.id, 50)
    for reporter, reason in ((ada, "first thought"), (ada, "abuse"), (cy, "")):
        reporter.post_action(war, f"talk/{line}/report", reason=reason).assert_ok()

    (reported,) = moderation.list_open_reports()
    assert (reported.author.player, reported.text) == (ben.id, "Something vile, @Ada")
    assert (reported.reports, reported.reasons) == (2, ["abuse"])

    moderation.remove_message(reported.war, reported.line)
    assert (moderation.list_open_reports(), read_chat_file(stack, war)["removals"]) == ([], 1)
    assert "vile" not in dump_storage(stack)


def test_only_a_players_standing_line_can_be_reported(stack, ada):
    war = ada.open_table()
    stack.run_until_idle()
    assert ada.post_action(war, "talk/0/report").code == "nothing_to_report"
    assert ada.post_action(war, "talk/9/report").code == "no_such_line"
    with pytest.raises(NotFoundError):
        moderation.remove_message(war, 9)


def test_mutes_are_the_players_own_and_can_be_undone(ada, ben):
    assert ada.request("PUT", f"/api/me/mutes/{ben.id}").assert_ok() == {"players": [ben.id]}
    assert ben.get("/api/me/mutes").assert_ok() == {"players": []}
    assert ada.request("PUT", f"/api/me/mutes/{ada.id}").code == "own_name"
    assert ada.request("PUT", f"/api/me/mutes/{'0' * 16}").code == "no_such_player"
    assert ada.request("DELETE", f"/api/me/mutes/{ben.id}").assert_ok() == {"players": []}


@pytest.fixture
def zenobia(stack):
    return stack.create_player("Zenobia")


@pytest.fixture
def rooms(stack, zenobia, ben, cy):
    """The ids of a live war, a waiting table that Zenobia is seated at, and a table that she has left."""
    live, waiting, left = stack.start_war(zenobia, ben, cy), ben.open_table(seats=3), ben.open_table(seats=3)
    for war in (live, waiting, left):
        zenobia.join(war).assert_ok()
        post_chat_message(zenobia, war, "Hello").assert_ok()
        post_chat_message(ben, war, "Hello, @zenobia").assert_ok()
    zenobia.post_action(left, "leave").assert_ok()
    stack.play_turn(live, zenobia, ben, cy)
    return live, waiting, left


def test_a_new_name_reaches_every_line(stack, zenobia, rooms):
    zenobia.request("PUT", "/api/me/name", {"name": "Queen Zee"}).assert_ok()
    stack.run_until_idle()
    for war in rooms:
        assert read_player_messages(stack, war) == ["Queen Zee: Hello", "Ben: Hello, @Queen Zee"]
    assert "zenobia" not in dump_storage(stack).lower()


def test_a_deleted_account_leaves_neither_name_nor_words(stack, zenobia, ben, rooms):
    line = post_chat_message(zenobia, rooms[0], "I am Zenobia of Palmyra").assert_ok()["line"]
    ben.post_action(rooms[0], f"talk/{line}/report", reason="Zenobia boasts").assert_ok()
    assert "of Palmyra" in zenobia.get("/api/me/export").text
    zenobia.request("DELETE", "/api/me").assert_ok()
    stack.run_until_idle()
    for war in rooms:
        assert read_player_messages(stack, war)[:2] == ["Departed General: ", "Ben: Hello, @Departed General"]
        assert zenobia.id not in json.dumps(read_chat_file(stack, war))
    assert read_chat_lines(stack, rooms[0])[-1]["text"].startswith("Departed General resigns")
    assert "zenobia" not in dump_storage(stack).lower()
    assert f"TALKER#{zenobia.id}" not in dump_table(stack)
