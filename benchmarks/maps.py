"""CPU time and size of a drawn map, starts included."""

import gzip
import time
from functools import partial
from itertools import product
from statistics import median

from conquest.maps.weekly_board import build_world_map
from tests.support.map_parser import build_test_map
from tests.support.week_factory import DISTRIBUTIONS, build_random_week, build_test_week, build_week_from_rows


def report_draw_cost(name, draws):
    times, sizes = [], []
    for draw in draws:
        started_at = time.process_time()
        map_ = draw()
        times.append(1000 * (time.process_time() - started_at))
        sizes.append(len(gzip.compress(map_.model_dump_json().encode())) / 1000)
    print(f"{name:24} median {median(times):4.0f} ms, worst {max(times):4.0f} ms; up to {max(sizes):4.1f} KB gzipped")


def main():
    report_draw_cost("first map of a process", [partial(build_world_map, build_test_week())])
    weeks = [build_random_week(seed, spread) for seed, spread in product(range(10), DISTRIBUTIONS)]
    report_draw_cost("world of 60", [partial(build_world_map, week) for week in weeks])
    for seats in range(2, 6):
        wars = [partial(build_test_map, week, seats, n % 3 > 0, bytes([n])) for n, week in enumerate(weeks)]
        report_draw_cost(f"war for {seats}", wars)
    grid = product(range(-40, 60, 5), range(-60, 90, 5))
    large = build_week_from_rows([(f"c{n}-xx", f"City {n}", lat, lon) for n, (lat, lon) in enumerate(grid)])
    report_draw_cost("world of 600", [partial(build_world_map, large)])
    report_draw_cost("war for 5, cut from 600", [partial(build_test_map, large, 5)])


if __name__ == "__main__":
    main()
