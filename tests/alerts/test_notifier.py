"""Which events send an alert, to whom and when."""

from unittest.mock import patch

import pytest

from conquest.alerts.notifier import send_due_alerts
from conquest.alerts.queue import queue_alerts
from conquest.core.clock import DAY, HOUR, MINUTE
from conquest.store import alerts, wars
from conquest.wars.resolver import advance_war
from tests.support.aws_call_recorder import record_aws_calls
from tests.support.chat_reader import post_chat_message
from tests.support.races import inject_before

BEGUN, ONLY_YOU, REMINDER = "The war has begun", "The table is waiting only on you", "Time is running out"
WEEKLY, EPIC = {"kind": "weekly"}, {"kind": "epic"}
NIGHT_IN_TOKYO = {"since": "22:00", "until": "01:00", "zone": "Asia/Tokyo"}  # 13:00 to 16:00 UTC


def test_the_four_triggers(stack, ada, ben, cy, phone, advance_time):
    war = stack.start_war(ada, ben, cy, pace=WEEKLY)
    assert phone.received[0]["text"] == "Your orders for turn 1 of the war with Ben and Cy are due within 24 hours."
    assert phone.received[0]["path"] == f"/wars/{war}/"
    assert phone.received[0]["headers"]["TTL"] == str(DAY)
    assert phone.take_titles() == [BEGUN]

    stack.play_turn(war, ben)
    assert phone.take_titles() == []
    stack.play_turn(war, cy)
    assert phone.take_titles() == [ONLY_YOU]

    post_chat_message(ben, war, "Any day now, @ada <b>&").assert_ok()
    stack.run_until_idle()
    assert (phone.received[0]["text"], phone.received[0]["path"]) == ("Any day now, @Ada <b>&", f"/wars/{war}/#talk")
    assert phone.take_titles() == ["Ben mentioned you"]

    advance_time(22 * HOUR)
    assert phone.take_titles() == [REMINDER]
    advance_time(2 * HOUR)
    assert phone.take_titles() == ["Turn 1 has rolled"]


@pytest.mark.parametrize(("minutes", "warning_seconds"), [(2, 24), (15, 3 * MINUTE), (1440, 2 * HOUR)])
def test_a_forgotten_turn_brings_one_reminder_before_the_deadline(
    stack, ada, ben, phone, push_service, advance_time, minutes, warning_seconds
):
    ben_device = push_service.subscribe(ben)
    war = stack.start_war(ada, ben, pace={"kind": "blitz", "turn_minutes": minutes})
    stack.play_turn(war, ben)
    advance_time(minutes * MINUTE - warning_seconds - 1)
    assert phone.take_titles() == [BEGUN, ONLY_YOU]
    advance_time(1)
    assert phone.take_titles() == [REMINDER]
    advance_time(warning_seconds - 1)
    assert (phone.take_titles(), ben_device.take_titles()) == ([], [BEGUN])


def test_nobody_is_alerted_about_a_board_they_are_looking_at_then_or_later(stack, ada, ben, phone, advance_time):
    war = stack.start_war(ada, ben)
    phone.take_titles()
    stack.watch_topic(war, ada, visible=True)
    stack.play_turn(war, ben)
    post_chat_message(ben, war, "@Ada").assert_ok()
    stack.run_until_idle()
    advance_time(10 * MINUTE)
    send_due_alerts(war)
    assert phone.take_titles() == []


@pytest.mark.parametrize("tab", ["in the background", "gone silent", "on the lobby"])
def test_a_tab_that_nobody_is_looking_at_stops_no_alert(stack, ada, ben, phone, tab):
    war = stack.start_war(ada, ben)
    stack.watch_topic("lobby" if tab == "on the lobby" else war, ada, visible=tab != "in the background")
    stack.clock.advance(5 * MINUTE if tab == "gone silent" else 0)
    stack.play_turn(war, ben)
    assert phone.take_titles() == [BEGUN, ONLY_YOU]


def test_a_fast_blitz_sends_a_few_alerts_and_then_only_the_latest(stack, ada, ben, phone, advance_time):
    war = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 15})
    for _ in range(5):
        stack.play_turn(war, ben)
        stack.play_turn(war, ada)
    assert phone.take_titles() == [BEGUN, ONLY_YOU, "Turn 1 has rolled"]
    advance_time(HOUR)
    assert phone.take_titles() == ["Turn 5 has rolled"]


def test_a_war_with_only_bots_left_sends_no_alert(stack, ada, phone, advance_time):
    war = stack.start_war(ada, bots=["easy", "easy"])
    assert phone.take_titles() == [ONLY_YOU]
    ada.post_action(war, "resign").assert_ok()
    advance_time(DAY)
    assert (stack.read_war_file(war)["status"], phone.take_titles()) == ("finished", [])


def test_an_eliminated_general_gets_one_alert(stack, ada, ben, cy, phone):
    war = stack.start_war(ada, ben, cy)
    head = wars.load_war(war)
    head = head.copy_with(standings=[row.copy_with(alive=row.seat != 0) for row in head.standings]).with_clock(
        clocked_seats=[1, 2]
    )
    for turn in (2, 3):
        with patch.object(wars, "load_war", return_value=head.with_progress(turn=turn)):
            send_due_alerts(war)
    assert phone.take_titles() == [BEGUN, "You have been eliminated"]


def test_the_end_of_the_war_alerts_once(stack, ada, ben, phone):
    war = stack.start_war(ada, ben)
    ben.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    assert phone.received[-1]["text"].startswith(
        "Ada wins. Ben resigned. No other general is left on the map. You finished first with "
    )
    stack.clock.advance(200 * DAY)
    send_due_alerts(war)
    assert phone.take_titles() == [BEGUN, "The war is over"]


def test_a_turn_alerts_even_if_its_first_version_was_never_processed(stack, ada, ben, cy, phone):
    war = stack.start_war(ada, ben, cy)
    for player in (ada, ben, cy):
        player.submit_orders(war).assert_ok()
    advance_war(war)
    stack.play_turn(war, ben)
    assert phone.take_titles() == [BEGUN, "Turn 1 has rolled"]


def test_two_notifiers_at_once_send_one_alert(stack, ada, ben, phone):
    war = stack.start_war(ada, ben)
    ben.submit_orders(war).assert_ok()
    with inject_before(alerts, "save_sent_alerts", by=lambda: send_due_alerts(war)):
        send_due_alerts(war)
    stack.run_until_idle()
    assert phone.take_titles() == [BEGUN, ONLY_YOU]


def test_a_submission_that_changes_no_alert_costs_one_read(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    ada.submit_orders(war).assert_ok()
    head = wars.load_war(war)
    with record_aws_calls() as calls:
        queue_alerts(head)
    assert calls == ["GetItem"]


def test_a_disabled_alert_kind_falls_back_to_the_next(stack, ada, ben, phone, set_preferences):
    set_preferences(kinds=["rolled"]).assert_ok()
    war = stack.start_war(ada, bots=["easy"])
    stack.play_turn(war, ada)
    assert phone.take_titles() == [BEGUN, "Turn 1 has rolled"]


def test_muted_and_self_mentions_send_no_alert(stack, ada, ben, phone):
    war = stack.start_war(ada, ben)
    ada.request("PUT", f"/api/me/mutes/{ben.id}").assert_ok()
    post_chat_message(ben, war, "@Ada").assert_ok()
    post_chat_message(ada, war, "@Ada").assert_ok()
    stack.run_until_idle()
    assert phone.take_titles() == [BEGUN]


def test_a_mention_reaches_a_waiting_table_and_the_longest_line_fits_a_push(stack, ada, ben, phone):
    war = ada.open_table(seats=3)
    ben.join(war).assert_ok()
    post_chat_message(ben, war, "@Ada " + "🏰" * 495).assert_ok()
    stack.run_until_idle()
    assert phone.take_titles() == ["Ben mentioned you"]


def test_a_line_of_nothing_but_long_names_fits_a_push(stack, ada, push_service):
    short = stack.create_player("Jo")
    device = push_service.subscribe(short)
    war = ada.open_table(seats=3)
    short.join(war).assert_ok()
    post_chat_message(ada, war, "@Jo " * 125).assert_ok()
    short.request("PUT", "/api/me/name", {"name": "城" * 24}).assert_ok()
    stack.run_until_idle()
    assert device.take_titles() == ["Ada mentioned you"]


def test_quiet_hours_hold_alerts_until_morning_in_the_players_zone(
    stack, ada, ben, phone, set_preferences, advance_time, delayed_messages
):
    set_preferences(quiet=NIGHT_IN_TOKYO).assert_ok()
    stack.clock.set("2027-01-04T13:00:00Z")
    war = stack.start_war(ada, ben, pace=EPIC)
    stack.play_turn(war, ben)
    post_chat_message(ben, war, "@Ada wake up").assert_ok()
    stack.run_until_idle()
    advance_time(3 * HOUR - 1)
    assert (phone.take_titles(), len(delayed_messages)) == ([], 1)
    advance_time(1)
    assert (phone.take_titles(), delayed_messages) == ([ONLY_YOU, "Ben mentioned you"], [])


def test_a_deadline_in_quiet_hours_sends_its_reminder_before_them(
    stack, ada, ben, phone, set_preferences, advance_time
):
    stack.clock.set("2027-01-04T15:30:00Z")
    war = stack.start_war(ada, ben, pace=WEEKLY)
    set_preferences(quiet=NIGHT_IN_TOKYO).assert_ok()
    stack.clock.set("2027-01-05T11:00:00Z")
    stack.play_turn(war, ben)
    advance_time(90 * MINUTE - 1)
    assert phone.take_titles() == [BEGUN, ONLY_YOU]
    advance_time(1)
    assert phone.take_titles() == [REMINDER]
