"""Distinct integer types, so that mypy rejects a seat where a turn, a step or a time is expected.

At run time and in JSON each is a plain `int`. Arithmetic gives an `int`, so its result must be wrapped again.
"""

from typing import NewType

SeatIndex = NewType("SeatIndex", int)
"""An index into a war's seats, from 0."""
TurnNumber = NewType("TurnNumber", int)
"""From 1. It is 0 before the war starts."""
StepNumber = NewType("StepNumber", int)
"""An index into a war's log of steps. The setup is step 0."""
Timestamp = NewType("Timestamp", int)
"""Seconds since the Unix epoch."""

SETUP_STEP = StepNumber(0)
