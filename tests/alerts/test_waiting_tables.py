"""The idle timeout of waiting tables, and rematch offers."""

import pytest

from conquest.admin.migrations import migrate_wars
from conquest.alerts.notifier import send_due_alerts
from conquest.core.clock import DAY
from conquest.store import wars
from tests.support.chat_reader import post_chat_message
from tests.support.handler_harness import generate_salt

IDLE_WARNING = "Your table is about to close"


def get_status(stack, war_id):
    return stack.read_war_file(war_id)["status"]


def store_as_earlier_release(stack, war_id, *missing_names):
    head = wars.HeadItem.find(wars.build_war_key(war_id), wars.HEAD_SORT_KEY)
    stored = {name: value for name, value in head.war.model_dump().items() if name not in missing_names}
    head.war, head.due_at = wars.War.model_validate(stored), None
    head.save()
    stack.take_stream_records()


def finish_war(stack, war_id, *resigning):
    for player in resigning:
        player.post_action(war_id, "resign").assert_ok()
    stack.run_until_idle()
    return war_id


def request_rematch(stack, player, war_id):
    table_id = player.post_action(war_id, "rematch", salt=generate_salt()).assert_ok()["war"]
    stack.run_until_idle()
    return table_id


def get_rematch_flags(stack, war_id):
    pointer = stack.read_war_file(war_id)
    return pointer["rematch_offered"], pointer["rematch_started"]


@pytest.mark.parametrize("private", [False, True])
def test_an_idle_table_warns_after_11_days_and_closes_after_14(stack, ada, ben, phone, advance_time, private):
    war_id = ada.open_table(seats=3, private=private)
    assert stack.read_war_file(war_id)["deadline"] == stack.clock() + 14 * DAY
    advance_time(11 * DAY - 1)
    assert phone.take_titles() == []
    advance_time(1)
    assert "closes in 3 days" in phone.received[0]["text"]
    advance_time(3 * DAY - 1)
    assert (phone.take_titles(), get_status(stack, war_id)) == ([IDLE_WARNING], "waiting")
    advance_time(1)
    assert (get_status(stack, war_id), stack.read_lobby_file()["waiting"]) == ("closed", [])
    assert ada.get("/api/me/wars").assert_ok()["wars"] == []
    assert ben.join(war_id).code == "table_closed"


@pytest.mark.parametrize("activity", ["join", "talk"])
def test_activity_restarts_the_idle_timeout_and_its_warning(stack, ada, ben, phone, advance_time, activity):
    war_id = ada.open_table(seats=3)
    advance_time(13 * DAY)
    (ben.join(war_id) if activity == "join" else post_chat_message(ada, war_id, "Anyone?")).assert_ok()
    advance_time(14 * DAY - 1)
    assert (phone.take_titles(), get_status(stack, war_id)) == ([IDLE_WARNING] * 2, "waiting")
    advance_time(1)
    assert get_status(stack, war_id) == "closed"


def test_a_table_from_an_earlier_release_gets_the_full_warning_period(stack, ada, phone, advance_time):
    war_id = ada.open_table(private=True)
    stack.run_until_idle()
    store_as_earlier_release(stack, war_id, "deadline")
    advance_time(100 * DAY)
    assert [migrate_wars(timeout_seconds=600).changed for _ in range(2)] == [1, 0]
    advance_time(3 * DAY - 1)
    assert (phone.take_titles(), get_status(stack, war_id)) == ([IDLE_WARNING], "waiting")
    advance_time(1)
    assert get_status(stack, war_id) == "closed"


def test_a_rematch_alerts_each_other_player_once_even_one_who_resigned(stack, ada, ben, phone, push_service):
    war_id = finish_war(stack, stack.start_war(ada, ben), ada)
    phone.take_titles()
    host_phone = push_service.subscribe(ben)
    request_rematch(stack, ben, war_id)
    send_due_alerts(war_id)
    assert phone.received[0]["path"] == f"/wars/{war_id}/"
    assert (phone.take_titles(), host_phone.take_titles()) == (["Ben wants a rematch"], ["The war is over"])


def test_a_rematch_is_offered_only_while_its_table_is_waiting(stack, ada, ben):
    war_id = finish_war(stack, stack.start_war(ada, ben), ada)
    ada.post_action(request_rematch(stack, ada, war_id), "leave").assert_ok()
    stack.run_until_idle()
    assert get_rematch_flags(stack, war_id) == (False, False)
    table_id = request_rematch(stack, ada, war_id)
    assert get_rematch_flags(stack, war_id) == (True, False)
    request_rematch(stack, ben, war_id)
    assert (get_rematch_flags(stack, war_id), ada.get_seat(war_id)["rematch"]) == ((False, True), table_id)
    finish_war(stack, table_id, ada)
    assert get_rematch_flags(stack, war_id) == (False, False)


def test_a_started_rematch_from_an_earlier_release_is_no_longer_offered(stack, ada, ben):
    war_id = finish_war(stack, stack.start_war(ada, ben), ada)
    table_id = request_rematch(stack, ada, war_id)
    store_as_earlier_release(stack, table_id, "rematch_of")
    request_rematch(stack, ben, war_id)
    store_as_earlier_release(stack, war_id)
    assert get_rematch_flags(stack, war_id) == (True, False)
    migrate_wars(timeout_seconds=600)
    stack.run_until_idle()
    assert get_rematch_flags(stack, war_id) == (False, True)


@pytest.mark.parametrize("pace", [{"kind": "weekly"}, {"kind": "epic", "weeks": 2}])
@pytest.mark.parametrize("is_from_earlier_release", [False, True])
def test_the_rematch_of_an_extended_war_has_the_original_pace(stack, ada, ben, pace, is_from_earlier_release):
    war_id = stack.start_war(ada, ben, pace=pace)
    for _ in range(2):
        ada.post_action(war_id, "extend", weeks=1, ends_at=wars.load_war(war_id).schedule.ends_at).assert_ok()
    finish_war(stack, war_id, ada)
    if is_from_earlier_release:
        store_as_earlier_release(stack, war_id, "extended_from_weekly")
    assert stack.read_war_file(request_rematch(stack, ada, war_id))["terms"]["pace"] == pace
