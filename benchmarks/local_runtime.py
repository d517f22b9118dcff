"""`conquest play`: the time from last orders to new turn, and its start-up with a short and a very long history.

python -m benchmarks.local_runtime
"""

import asyncio
import time

from benchmarks.timing import get_child_cpu_seconds
from conquest_infra.local.database import FILE_NAME, Database
from conquest_infra.smoke.run import run_smoke_test
from tests.support.local_server import run_local_server

COPY_COUNT = 100


def report_startup(site):
    site.kill()
    cpu, wall = get_child_cpu_seconds(), time.perf_counter()
    site.start()
    wall = time.perf_counter() - wall
    site.kill()
    megabytes = (site.data / FILE_NAME).stat().st_size / 1e6
    print(f"start-up with {megabytes:.0f} MB: {get_child_cpu_seconds() - cpu:.2f} s of CPU, {wall:.2f} s")


def duplicate_history(site):
    database = Database(site.data)
    for copy in range(COPY_COUNT):
        database.execute_sql(
            "INSERT INTO items SELECT ? || pk, sk, item FROM items WHERE pk LIKE 'WAR#%' AND sk != 'HEAD'", copy
        )
        database.execute_sql("INSERT INTO files SELECT ? || key, head, body FROM files WHERE key LIKE 'wars/%'", copy)
    database.close()


def main():
    with run_local_server() as site:
        asyncio.run(run_smoke_test(site.url, wars=1, seats=2, turns=7))  # Loads the code that a first turn needs.
        for wars, turns in ((1, 30), (10, 7)):
            summary = asyncio.run(run_smoke_test(site.url, wars, seats=5, turns=turns))
            assert not summary.failures
            print(f"{wars} five-seat wars at once: {summary.turn_ms_p50} ms a turn, {summary.turn_ms_p99} ms at p99")
        report_startup(site)
        duplicate_history(site)
        report_startup(site)


if __name__ == "__main__":
    main()
