"""Database and clock fixtures for the local runtime's services."""

import pytest

from conquest_infra.local.clock import OffsetClock
from conquest_infra.local.database import Database


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path)


@pytest.fixture
def clock(database):
    return OffsetClock(database)
