"""Plays whole wars under injected faults and checks the invariants. Run it with `make faults`."""

import json
import math
import os
import sys
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.progress import Progress

import tests.conftest  # noqa: F401  The settings, which the product reads as it is imported.
from conquest.core import clock
from conquest.games.registry import GAME_NAMES
from conquest.news.daily_job import run_daily_job
from conquest.store import steps, wars
from tests.fault_injection.error_log import CORRUPT_STATE
from tests.fault_injection.faulty_runtime import FaultyRuntime
from tests.fault_injection.tournament_driver import run_tournaments
from tests.fault_injection.war_driver import FEATURE_CYCLE, WarDriver
from tests.support.pinning import pin_entropy

CONCURRENT_WAR_COUNT = 3
MAX_TURNS_PER_WAR = 15
TURNS_PER_TOURNAMENT = 100
DELIVERY_PROBABILITIES = (0.7, 0.3, 0.15)
"""One is drawn for the events between two sweeps. With the lower ones a backlog builds up, and batches are fuller."""


def create_corrupt_war(runtime):
    """Creates a war with a closed turn and an unreadable state, which is due and fails at every sweep."""
    table = WarDriver(runtime, "poisoned")
    runtime.run_sweep()
    war = wars.load_war(table.id)
    for player in table.players_by_seat.values():
        player.submit_orders(table.id).assert_ok()
    steps.cache_step(war, steps.load_latest_step(war).copy_with(state=CORRUPT_STATE))
    steps.build_step_item(war.id, steps.load_latest_step(war)).save()
    return table.id


def fill_tables(runtime, tables, remaining_turns, war_numbers):
    """Opens up to CONCURRENT_WAR_COUNT wars, each in the game with the most turns not yet assigned to a war."""
    while len(tables) < CONCURRENT_WAR_COUNT:
        unassigned_turns = remaining_turns.copy()
        for table in tables:
            unassigned_turns -= Counter({table.game.name: table.turn_limit})
        if not unassigned_turns:
            return
        [(game, turn_count)] = unassigned_turns.most_common(1)
        bots = ["easy"] if runtime.rng.random() < 0.5 else []
        number = next(war_numbers)
        features = FEATURE_CYCLE[number % len(FEATURE_CYCLE)]
        tables.append(WarDriver(runtime, number, game, bots, min(turn_count, MAX_TURNS_PER_WAR), features))


def interrupt_new_war(runtime, tables):
    """Pauses a war and starts a vacation in it, whatever the seed. Returns the names of the interruptions in effect."""
    runtime.run_sweep()
    table = next(table for table in tables if runtime.load_war(table.id).settings.honors_vacation)
    table.interruptions.start_pause_and_vacation()
    runtime.run_sweep()
    return table.interruptions.check_clock()


def send_rare_requests(runtime, table):
    """Sends each kind of message and a prediction in a live war of a club, so that even a short run has them all."""
    war, (seat, player) = runtime.load_war(table.id), min(table.players_by_seat.items())
    table.messages.post_table_message(war, seat, player)
    table.messages.send_private_message(war, seat, player)
    table.club.post_message()
    table.predictions.send_random_request(war)


def run_simulation(turns, seed):
    """Plays `turns` turns, rounded up to the same number in each game, then runs tournaments in proportion."""
    pin_entropy(seed)
    with TemporaryDirectory() as directory, Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task("Playing turns", total=turns)
        runtime = FaultyRuntime(Path(directory), Random(seed))
        run_daily_job()
        corrupt_war_id = create_corrupt_war(runtime)
        runtime.faults_enabled = True
        turns_per_game = math.ceil(turns / len(GAME_NAMES))
        turns_by_game, war_count, war_numbers, tables = Counter(), 0, count(), []
        planned_turns = Counter(dict.fromkeys(GAME_NAMES, turns_per_game))
        fill_tables(runtime, tables, planned_turns, war_numbers)
        interruption_counts = Counter(interrupt_new_war(runtime, tables))
        send_rare_requests(runtime, tables[0])
        while (remaining_turns := planned_turns - turns_by_game) or tables:
            fill_tables(runtime, tables, remaining_turns, war_numbers)
            _run_random_events(runtime, tables)
            runtime.run_sweep()
            for table in list(tables):
                table.check_not_stuck()
                interruption_counts.update(table.interruptions.check_clock())
                if runtime.load_war(table.id).status == "finished":
                    turns_by_game[table.game.name] += table.check_finished()
                    war_count += 1
                    tables.remove(table)
            progress.update(task, completed=turns_by_game.total())
        fixture_counts = run_tournaments(runtime, math.ceil(turns / TURNS_PER_TOURNAMENT), _run_random_events)
        assert wars.load_war(corrupt_war_id).progress.turn == 1
        return {
            "seed": seed,
            "turns": turns_by_game.total(),
            "by_game": turns_by_game,
            "wars": war_count,
            "interruptions": interruption_counts,
            **dict(sorted(runtime.counts.items())),
            "fixtures": fixture_counts,
            "faults": runtime.fault_counts,
            "cpu_seconds": round(time.process_time(), 1),
        }


def _run_random_events(runtime, tables):
    delivery_probability = runtime.rng.choice(DELIVERY_PROBABILITIES)
    for _ in range(runtime.rng.randrange(200)):
        roll = runtime.rng.random()
        if roll < 0.004:
            runtime.clock.advance(15 * clock.MINUTE)
        elif roll < 0.007:
            runtime.enqueue_due_work()
        elif roll > delivery_probability or not runtime.pending:
            runtime.rng.choice(tables).send_random_request()
        else:
            runtime.deliver_batch()


def main(turns, seed=0):
    """Restarts the interpreter with a fixed PYTHONHASHSEED, because the order of a set decides the order of writes."""
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})
    try:
        print(json.dumps(run_simulation(turns, seed)))
    except Exception as error:
        error.add_note(f"Seed {seed} failed. Reproduce it with: make faults TURNS={turns} SEED={seed}")
        raise


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
