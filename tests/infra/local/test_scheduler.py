"""The local scheduler and clock offset."""

from datetime import datetime

from conquest_infra.local.clock import OffsetClock
from conquest_infra.local.database import Database
from conquest_infra.local.scheduler import Scheduler, get_next_run_time


def parse_timestamp(text):
    return datetime.fromisoformat(text).timestamp()


def test_midnight_follows_daylight_saving():
    midnight = {"ScheduleExpression": "cron(0 0 * * ? *)", "ScheduleExpressionTimezone": "Europe/Lisbon"}
    assert get_next_run_time(midnight, parse_timestamp("2027-03-28T00:00Z")) == parse_timestamp("2027-03-28T23:00Z")


def test_a_schedule_fires_at_the_start_and_once_for_a_jump_of_the_clock(clock):
    firings, scheduler = [], Scheduler(clock)
    scheduler.add_job({"ScheduleExpression": "rate(15 minutes)"}, lambda: firings.append(clock.offset_seconds))
    for seconds in (0, 600, 300, 86_400, 0):
        clock.advance(seconds)
        scheduler.run_due_jobs()
    assert firings == [0, 900, 87_300]


def test_clock_offset_is_persisted(clock, tmp_path):
    clock.advance(60)
    clock.advance(3600)
    assert OffsetClock(Database(tmp_path)).offset_seconds == 3660


def test_failed_schedule_is_retried_and_does_not_block_others(clock, database):
    firings, scheduler = [], Scheduler(clock)
    scheduler.add_job({"ScheduleExpression": "rate(1 hour)"}, lambda: clock.advance(1))
    scheduler.add_job({"ScheduleExpression": "rate(1 hour)"}, lambda: firings.append(clock.offset_seconds))
    database.execute_sql("PRAGMA query_only = ON")
    scheduler.run_due_jobs()
    database.execute_sql("PRAGMA query_only = OFF")
    scheduler.run_due_jobs()
    assert (firings, clock.offset_seconds) == ([0], 1)
