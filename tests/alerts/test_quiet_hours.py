"""Quiet hours across time zones, and their validation."""

from datetime import datetime, time

import pytest

from conquest.alerts.quiet_hours import find_quiet_period
from conquest.core.clock import HOUR
from conquest.store.models.alerts import QuietHours

NIGHT = QuietHours(since=time(22), until=time(8), zone="Europe/Paris")
AFTERNOON = QuietHours(since=time(14), until=time(16), zone="Europe/Paris")


@pytest.mark.parametrize(
    ("quiet", "iso_time", "hours_left"),
    [
        (NIGHT, "2027-01-04T21:59+01:00", None),
        (NIGHT, "2027-01-04T22:00+01:00", 10),
        (NIGHT, "2027-01-05T07:00+01:00", 1),
        (NIGHT, "2027-01-05T08:00+01:00", None),
        (NIGHT, "2027-03-27T22:00+01:00", 9),
        (NIGHT, "2027-10-30T22:00+02:00", 11),
        (AFTERNOON, "2027-01-04T15:00+01:00", 1),
        (AFTERNOON, "2027-01-04T23:00+01:00", None),
    ],
)
def test_quiet_hours_follow_the_wall_clock(quiet, iso_time, hours_left):
    timestamp = int(datetime.fromisoformat(iso_time).timestamp())
    interval = find_quiet_period(quiet, timestamp)
    assert (interval and (interval.stop - timestamp) / HOUR) == hours_left


def test_invalid_quiet_hours_are_refused_by_name(set_preferences):
    quiet_hours = {"since": "22:00", "until": "08:00", "zone": "Asia/Calcutta"}
    assert set_preferences(quiet=quiet_hours).code is None
    assert set_preferences(quiet=quiet_hours | {"zone": "Mars/Olympus"}).code == "unknown_zone"
    assert set_preferences(quiet=quiet_hours | {"until": "22:00"}).code == "no_quiet_hours"
    assert set_preferences(quiet=quiet_hours | {"until": "08:00Z"}).code == "malformed"
    assert set_preferences(quiet=quiet_hours | {"until": "25:00"}).code == "malformed"
