"""The failures and the server's memory while `conquest smoke` plays many five-seat wars against `conquest play`.

python -m benchmarks.smoke_load [WAR_COUNT]    (default: 200, which takes several minutes)
"""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

from tests.support.local_server import CLI_PATH, run_local_server

MAX_MEMORY_GROWTH = 1.15


def get_resident_megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1000


def main(war_count=200):
    with run_local_server() as site, ThreadPoolExecutor() as pool:
        memory_mb, started_at = [get_resident_megabytes(site.process)], time.perf_counter()
        command = [CLI_PATH, "smoke", site.url, "--wars", str(war_count), "--seats", "5"]
        smoke = pool.submit(subprocess.run, command, stdout=subprocess.PIPE, check=False)
        while wait([smoke], timeout=1).not_done:
            memory_mb.append(get_resident_megabytes(site.process))
        elapsed_seconds = time.perf_counter() - started_at
    summary, midpoint_mb, peak_mb = json.loads(smoke.result().stdout), memory_mb[len(memory_mb) // 2], max(memory_mb)
    print(f"{summary['failures']} failures, {summary['turns']:,} turns in {elapsed_seconds:.0f} s")
    print(f"{midpoint_mb:.0f} MB half-way, {peak_mb:.0f} at most")
    sys.exit(bool(summary["failures"]) or peak_mb > MAX_MEMORY_GROWTH * midpoint_mb)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
