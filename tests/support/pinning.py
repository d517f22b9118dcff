"""A fixed start time and a seeded entropy source. Run as a script, it injects both and then runs `conquest`."""

import hashlib
import json
import os
import sys
import threading
import time
from collections import Counter
from datetime import datetime

from conquest.core import clock, entropy

START_TIME = int(datetime.fromisoformat("2027-01-04T12:00:00Z").timestamp())
PINNED_COMMAND = [sys.executable, "-P", __file__]


class SeededSource:
    """Each (purpose, subject) pair is an independent stream, so the order of draws across streams has no effect."""

    def __init__(self, seed):
        self._seed = seed
        self._draw_counts = Counter()
        self._lock = threading.Lock()

    def __call__(self, byte_count, purpose, subject):
        with self._lock:
            self._draw_counts[purpose, subject] += 1
            key = [self._seed, self._draw_counts[purpose, subject]]
        if purpose == "next_secret":
            # Depends only on the previous secret, since a turn is computed again after a write conflict or a restart.
            key = []
        return hashlib.shake_256(json.dumps([*key, purpose, subject]).encode()).digest(byte_count)


def pin_entropy(seed):
    """The environment variable TEST_SEED selects other dice for the whole suite."""
    entropy.set_source(SeededSource(f"{os.environ.get('TEST_SEED', '')}:{seed}"))


def compute_clock_offset():
    """The seconds to add to the system time for a running clock that reads START_TIME now."""
    return START_TIME - time.time()


def build_pinned_environment(clock_offset):
    """The variables that PINNED_COMMAND reads. Each call has a new seed, so a restarted server repeats no id."""
    return {"TEST_CLOCK_OFFSET": str(clock_offset), "TEST_PROCESS_SEED": entropy.draw_hex(8, "process_seed")}


def run_pinned_command():
    from conquest_infra.cli import app
    from conquest_infra.local import clock as local_clock

    clock_offset = float(os.environ.get("TEST_CLOCK_OFFSET") or compute_clock_offset())
    for module in (clock, local_clock):
        module.set_source(lambda: time.time() + clock_offset)
    pin_entropy(os.environ.get("TEST_PROCESS_SEED", ""))
    app(prog_name="conquest")


if __name__ == "__main__":
    run_pinned_command()
