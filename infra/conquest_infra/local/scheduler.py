"""EventBridge Scheduler, for the two kinds of expression that the template uses."""

import logging
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from conquest_infra.local.clock import OffsetClock
from conquest_infra.local.template_loader import Properties

log = logging.getLogger(__name__)

RATE_PATTERN = re.compile(r"rate\((\d+) (minute|hour|day)s?\)")
DAILY_CRON_PATTERN = re.compile(r"cron\((\d+) (\d+) \* \* \? \*\)")


def get_next_run_time(schedule: Properties, after: float) -> float:
    expression = schedule["ScheduleExpression"]
    if rate := RATE_PATTERN.fullmatch(expression):
        return after + timedelta(**{f"{rate[2]}s": int(rate[1])}).total_seconds()
    if daily := DAILY_CRON_PATTERN.fullmatch(expression):
        now = datetime.fromtimestamp(after, ZoneInfo(schedule.get("ScheduleExpressionTimezone", "UTC")))
        today = now.replace(hour=int(daily[2]), minute=int(daily[1]), second=0, microsecond=0)
        return (today if today > now else today + timedelta(days=1)).timestamp()
    raise NotImplementedError(f"The local runtime does not support the schedule expression {expression}.")


@dataclass
class ScheduledJob:
    schedule: Properties
    callback: Callable[[], None]
    due_at: float = 0


class Scheduler:
    """Runs every job at startup, to cover missed runs, and only once after a clock jump of any size."""

    def __init__(self, clock: OffsetClock) -> None:
        self._clock = clock
        self._jobs: list[ScheduledJob] = []
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def add_job(self, schedule: Properties, callback: Callable[[], None]) -> None:
        self._jobs.append(ScheduledJob(schedule, callback))

    def start(self) -> None:
        self.run_due_jobs()
        threading.Thread(target=self._run, name="Scheduler", daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()

    def run_due_jobs(self) -> None:
        with self._lock:
            now = self._clock()
            for job in self._jobs:
                if job.due_at <= now and not self._stopped.is_set():
                    next_due_at = get_next_run_time(job.schedule, now)
                    try:
                        job.callback()
                    except Exception as error:  # noqa: BLE001  The job stays due, so the next tick retries it.
                        log.warning("Schedule %s will retry: %r", job.schedule["ScheduleExpression"], error)
                    else:
                        job.due_at = next_due_at

    def _run(self) -> None:
        while not self._stopped.wait(1):
            self.run_due_jobs()
