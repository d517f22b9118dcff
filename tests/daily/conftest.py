"""Fixtures for the daily games."""

import pytest

from conquest.core import clock
from conquest.daily.models import get_puzzle_store
from tests.support.handler_harness import invoke_handler


@pytest.fixture
def load_todays_puzzles(stack):
    """Runs the midnight schedule, and returns the day's puzzles with their answers."""

    def load_puzzles():
        invoke_handler("news_daily", {})
        return get_puzzle_store().get(str(clock.today()))

    return load_puzzles
