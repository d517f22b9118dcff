"""Measures every goal and rewrites the tables in docs/performance.md.

python -m benchmarks.goals [PART…]    (with PART, prints those results and does not update the document)
"""

import os
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.goals.report import GoalResult, MarkdownTable, build_goals_table, measure_part
from tests.support.reference import ROOT

PERFORMANCE_DOC_PATH = ROOT / "docs/performance.md"
PARTS = ("orders", "smoke", "cost", "moves", "browsers", "cold_start", "start_up", "routes", "scale", "commands")


def main():
    parts, results, loads = sys.argv[1:] or PARTS, [], []
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"No part is called {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    for number, part in enumerate(parts, 1):
        print(f"[{number}/{len(parts)}] {part}…", flush=True)
        started_at = time.perf_counter()
        # One process per part: the local runtime permanently patches boto3 and the environment.
        with ProcessPoolExecutor(1, get_context("spawn")) as executor:
            results += executor.submit(measure_part, part).result()
        loads.append(os.getloadavg()[0])
        print(f"  {time.perf_counter() - started_at:.0f} s, load average {loads[-1]:.1f}")

    listings = [build_goals_table(result for result in results if isinstance(result, GoalResult))]
    listings += [result for result in results if isinstance(result, MarkdownTable)]
    blocks = {listing.name: listing.to_markdown() for listing in listings}
    blocks["goals"] += f"\nOn {os.cpu_count()} cores, at a load average of {min(loads):.1f} to {max(loads):.1f}.\n"
    print(*blocks.values(), sep="\n")
    if parts == PARTS:
        block_pattern = re.compile(r"(<!-- bench: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
        PERFORMANCE_DOC_PATH.write_text(
            block_pattern.sub(lambda match: f"{match[1]}{blocks[match[2]]}{match[3]}", PERFORMANCE_DOC_PATH.read_text())
        )


if __name__ == "__main__":
    main()
