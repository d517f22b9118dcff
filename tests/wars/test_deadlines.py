"""Turn deadlines and end times for each pace."""

from datetime import datetime

import pytest

from conquest.core.clock import DAY, HOUR, MINUTE
from conquest.store import daily_bonuses, wars
from tests.support.handler_harness import invoke_handler

WEEKLY = {"kind": "weekly"}
EPIC = {"kind": "epic", "weeks": 1}


def parse_timestamp(iso_time):
    return int(datetime.fromisoformat(iso_time).timestamp())


def get_ending_or_turn(stack, war):
    pointer = stack.read_war_file(war)
    return pointer["ending"] or pointer["turn"]


def test_a_weekly_turn_rolls_without_the_absent_after_24_hours(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=WEEKLY)
    ada.submit_orders(war).assert_ok()
    stack.advance_time(DAY - 1)
    assert get_ending_or_turn(stack, war) == 1
    stack.clock.advance(1)
    assert ben.submit_orders(war).code == "too_late"
    stack.advance_time(0)
    assert get_ending_or_turn(stack, war) == 2
    assert [seat.turns_missed for seat in wars.load_war(war).seats] == [0, 1]


def test_a_whole_week_ends_at_fridays_final_and_the_waiting_turn_never_rolls(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=WEEKLY)  # Monday noon
    for _ in range(5):
        ada.submit_orders(war).assert_ok()
        stack.advance_time(DAY)
    pointer = stack.read_war_file(war)
    assert (pointer["ending"], pointer["step"], pointer["ended_at"]) == (
        "final",
        4,
        parse_timestamp("2027-01-09T00:00Z"),
    )


@pytest.mark.parametrize(
    ("start", "final"),
    [("2027-01-08T00:00Z", "2027-01-09"), ("2027-01-08T00:01Z", "2027-01-16"), ("2027-01-09T00:00Z", "2027-01-16")],
)
def test_a_weekly_war_begun_under_a_day_before_the_final_runs_to_the_next(stack, ada, ben, start, final):
    stack.clock.set(start)
    assert stack.read_war_file(stack.start_war(ada, ben, pace=WEEKLY))["ends_at"] == parse_timestamp(f"{final}T00:00Z")


@pytest.mark.usefixtures("in_new_york")
def test_finals_keep_to_the_wall_clock_across_daylight_saving(stack, ada, ben):
    stack.clock.set("2027-03-13T09:00-05:00")
    weekly, epic = stack.start_war(ada, ben, pace=WEEKLY), stack.start_war(ada, ben, pace=EPIC)
    assert stack.read_war_file(epic)["ends_at"] == parse_timestamp("2027-03-20T09:00-04:00")
    while get_ending_or_turn(stack, weekly) != "final":
        stack.advance_time(DAY)
    assert stack.read_war_file(weekly)["ended_at"] == parse_timestamp("2027-03-20T00:00-04:00")


def test_after_two_days_without_schedules_one_turn_rolls_under_its_own_day_and_the_next_gets_a_full_clock(
    stack, ada, ben
):
    war = stack.start_war(ada, ben, pace=WEEKLY)
    deadline = stack.read_war_file(war)["deadline"]
    stack.advance_time(3 * DAY)
    assert (get_ending_or_turn(stack, war), stack.read_step_file(war, 1)["at"]) == (2, deadline)
    assert stack.read_war_file(war)["deadline"] == stack.clock() + DAY


def test_a_turn_that_closed_before_the_final_still_rolls_when_the_schedules_come_back_after_it(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=WEEKLY)
    stack.advance_time(6 * DAY)
    assert (get_ending_or_turn(stack, war), stack.read_war_file(war)["step"]) == ("final", 1)


def test_a_war_past_its_end_time_rejects_writes_before_the_sweep(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=EPIC)
    ends_at = stack.read_war_file(war)["ends_at"]
    stack.clock.advance(7 * DAY)
    assert ada.submit_orders(war).code == "too_late"
    assert (
        ada.post_action(war, "extend", weeks=1, ends_at=ends_at).code
        == ben.post_action(war, "resign").code
        == "war_over"
    )


def test_an_epic_waits_for_everyone_until_its_weeks_are_up(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=EPIC)
    ada.submit_orders(war).assert_ok()
    stack.advance_time(6 * DAY)
    assert get_ending_or_turn(stack, war) == 1
    stack.advance_time(DAY)
    assert (
        get_ending_or_turn(stack, war),
        stack.read_war_file(war)["step"],
        wars.load_war(war).outcome.stalling_seats,
    ) == (
        "final",
        0,
        [1],
    )


def test_a_blitz_ends_on_its_last_turn(stack, ada, ben):
    war = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 2})
    stack.play_turn(war, ada, ben)
    stack.play_turn(war, ada, ben)
    assert get_ending_or_turn(stack, war) == "last_turn"
    assert ada.submit_orders(war).code == "war_over"
    assert [finished["id"] for finished in stack.read_lobby_file()["finished"]] == [war]


def test_a_blitz_is_abandoned_after_three_silent_turns_running(stack, ada, ben):
    war = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": None, "turn_minutes": 2})
    observed = []
    for turn in range(1, 7):
        if turn == 3:
            ada.submit_orders(war).assert_ok()
        stack.advance_time(2 * MINUTE)
        observed.append(get_ending_or_turn(stack, war))
    assert observed == [2, 3, 4, 5, 6, "abandoned"]


def test_the_sweep_recovers_from_lost_stream_records(stack, ada, ben):
    war = ada.open_table()
    ben.join(war).assert_ok()
    stack.take_stream_records()
    stack.advance_time(MINUTE)
    ada.submit_orders(war).assert_ok()
    ben.submit_orders(war).assert_ok()
    stack.take_stream_records()
    stack.advance_time(MINUTE)
    assert get_ending_or_turn(stack, war) == 2


def test_an_idle_war_costs_the_sweep_nothing(stack, ada, ben):
    stack.start_war(ada, ben)
    stack.advance_time(MINUTE)
    stack.clock.advance(HOUR)
    invoke_handler("sweeper", {})
    assert stack.run_queue("deadline") == 0


def test_once_a_day_events_strike_on_the_days_first_turn_alone(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=EPIC)
    for delay_seconds in (0, HOUR, DAY):
        stack.advance_time(delay_seconds)
        stack.play_turn(war, ada, ben)
    weathers = [stack.read_step_file(war, turn)["scenario"].get("weather", {}) for turn in (1, 2, 3)]
    assert [weather.get("first_turn_today", False) for weather in weathers] == [True, False, True]


def test_a_bonus_is_paid_once_on_the_first_turn_after_it_was_earned(stack, ada, ben):
    daily_bonuses.record_win(ben.id, "fake", stack.clock() - DAY)
    war = stack.start_war(ada, ben, pace=EPIC)
    daily_bonuses.record_win(ada.id, "clues", stack.clock())
    assert ada.get_seat(war)["bonuses"] == ["clues"]
    stack.play_turn(war, ada, ben)
    stack.play_turn(war, ada, ben)
    assert [stack.read_step_file(war, turn)["scenario"].get("bonuses", {}) for turn in (1, 2)] == [{"0": ["clues"]}, {}]
