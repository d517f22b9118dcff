"""Publishing a war's files under races, gaps and renames."""

import pytest

from conquest.orchestration import change_handler
from conquest.publish import archive, history, s3
from conquest.store import wars
from conquest.user_data import war_seats
from conquest.wars.resolver import advance_war
from tests.support.races import inject_before


def test_a_slow_publisher_never_overwrites_a_newer_page(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    ben.submit_orders(war).assert_ok()
    stale = advance_war(war)

    with inject_before(s3, "put_object", by=lambda: stack.play_turn(war, ada, ben)):
        change_handler.publish_war_and_profiles(stale)
        latest = stack.read_all_files()
    change_handler.publish_war_and_profiles(stale)

    assert stack.read_war_file(war)["turn"] == 3
    assert stack.read_war_file(war)["dispatch"]["path"] in stack.read_file(f"/wars/{war}/")
    assert stack.read_all_files() == latest


def test_turns_that_were_never_published_are_caught_up(stack, ada, ben):
    war = stack.start_war(ada, ben)
    for _ in range(3):
        ada.submit_orders(war).assert_ok()
        ben.submit_orders(war).assert_ok()
        advance_war(war)
    change_handler.publish_war_and_profiles(wars.load_war(war))
    assert [stack.read_step_file(war, number)["turn"] for number in range(4)] == [0, 1, 2, 3]
    assert "Ada" in stack.read_file(f"/wars/{war}/dispatches/1/")


def test_a_new_name_reaches_every_page_of_a_war(stack, ben):
    player = stack.create_player("Quillfeather")
    war = stack.start_war(player, ben, pace={"kind": "blitz", "turns": 2})
    stack.play_turn(war, player, ben)
    stack.play_turn(war, player, ben)
    war_seats.rename_in_wars(player.id, "Inkhorn")
    stack.run_until_idle()
    assert [path for path, text in stack.read_all_files().items() if war in path and "Quillfeather" in text] == []
    assert "Inkhorn" in stack.read_file(f"/wars/{war}/dispatches/1/")


def test_a_closed_socket_is_deleted_and_the_others_are_still_notified(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.watch_topic(war)
    stack.sockets.open.clear()
    messages = stack.watch_topic(war)
    stack.play_turn(war, ada)
    assert messages[-1]["war"] == war
    assert sum(item["pk"]["S"] == f"WATCH#{war}" for item in stack.items()) == 1


def close_turn(war, *players):
    for player in players:
        player.submit_orders(war).assert_ok()
    return advance_war(war)


def crash_after_the_war_document(war, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(history, "publish_step_pages", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            change_handler.publish_war_and_profiles(war)


def test_a_turn_is_announced_before_its_pages_are_written_and_its_dispatch_is_served_meanwhile(
    stack, ada, ben, monkeypatch
):
    war = stack.start_war(ada, ben)
    messages = stack.watch_topic(war)
    crash_after_the_war_document(close_turn(war, ada, ben), monkeypatch)

    dispatch_path = f"/wars/{war}/dispatches/1/index.html"
    assert messages[-1]["pointer"]["turn"] == stack.read_war_file(war)["turn"] == 2
    assert stack.read_step_file(war, 1)["turn"] == 1
    assert s3.find_object_body(dispatch_path[1:]) is None
    served = archive.render_file(dispatch_path)
    assert archive.render_file(f"/wars/{war}/dispatches/2/index.html") is None

    change_handler.process_due_war(war)
    assert s3.find_object_body(dispatch_path[1:]).decode().startswith(served.body)


@pytest.mark.parametrize("next_change", ["none", "submission", "turn", "resignation"])
def test_pages_lost_in_a_crash_are_written_by_the_next_publish(stack, ada, ben, monkeypatch, next_change):
    war = stack.start_war(ada, ben)
    crash_after_the_war_document(close_turn(war, ada, ben), monkeypatch)

    if next_change == "submission":
        ada.submit_orders(war).assert_ok()
    elif next_change == "turn":
        close_turn(war, ada, ben)
    elif next_change == "resignation":
        ada.post(f"/api/wars/{war}/resign").assert_ok()
    change_handler.publish_war_and_profiles(wars.load_war(war))

    files = stack.read_all_files()
    assert s3.find_object_body(f"wars/{war}/dispatches/1/index.html")
    assert "dispatches/1/" in stack.read_file(f"/wars/{war}/dispatches/")
    assert stack.read_war_file(war)["dispatch"]["path"] in stack.read_file(f"/wars/{war}/")
    change_handler.publish_war_and_profiles(wars.load_war(war))
    assert stack.read_all_files() == files
