"""Evaluates quiet hours in the player's time zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from conquest.core.scalar_types import Timestamp
from conquest.store.models.alerts import QuietHours


def find_quiet_period(quiet_hours: QuietHours | None, timestamp: Timestamp) -> range | None:
    """Returns the range of epoch seconds of the quiet period that contains `timestamp`, or None."""
    if quiet_hours is None:
        return None
    zone = ZoneInfo(quiet_hours.zone)
    today = datetime.fromtimestamp(timestamp, zone).date()
    for day in (today - timedelta(days=1), today):
        last_day = day + timedelta(days=quiet_hours.until < quiet_hours.since)
        since, until = (
            datetime.combine(day, quiet_hours.since, zone),
            datetime.combine(last_day, quiet_hours.until, zone),
        )
        if timestamp in (period := range(int(since.timestamp()), int(until.timestamp()))):
            return period
    return None
