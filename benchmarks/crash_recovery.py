"""Kills `conquest play` repeatedly under load, and counts acknowledged orders that were lost.

python -m benchmarks.crash_recovery [KILLS]    (default: 50)
"""

import sys

from tests.support.crash_recovery import play_with_restarts
from tests.support.local_server import run_local_server


def main():
    kill_count = int(sys.argv[1]) if sys.argv[1:] else 50
    with run_local_server() as site:
        outcome = play_with_restarts(site, kill_count, wars=4)
    print(
        f"{kill_count} kills, {outcome.wars} wars finished, {outcome.orders} orders acknowledged, "
        f"{len(outcome.lost)} lost"
    )
    if outcome.lost:
        sys.exit("\n".join(outcome.lost))


if __name__ == "__main__":
    main()
