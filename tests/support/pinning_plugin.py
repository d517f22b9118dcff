"""Pins the clock and the entropy source before every test, and before every fixture that outlives a test."""

import time

import pytest

from conquest.core import clock
from conquest.store import rate_limits
from conquest.wars import bot_limits
from conquest_infra.local import clock as local_clock
from tests.support.pinning import START_TIME, compute_clock_offset, pin_entropy


def pin_sources(seed):
    clock_offset = compute_clock_offset()
    clock.set_source(lambda: START_TIME)
    local_clock.set_source(lambda: time.time() + clock_offset)
    pin_entropy(seed)


def pytest_fixture_setup(fixturedef):
    if fixturedef.scope != "function":
        pin_sources(fixturedef.argname)


@pytest.fixture(autouse=True)
def pinned_sources(request):
    """Tests that share the `site` fixture are seeded by test name, because player names must be unique on a site."""
    pin_sources(request.node.name if "site" in request.fixturenames else "")


@pytest.fixture(autouse=True)
def reset_in_memory_rate_limits():
    """Tests share one address and one minute, so counts would otherwise carry over."""
    rate_limits.instance_counts.clear()
    bot_limits.charge_bot_turns.cache_clear()
