"""The handlers' own CPU for a turn of `conquest smoke --seats 5`, without HTTP, threads or any emulated service.

python -m benchmarks.smoke_breakdown
"""

import random
import re
import time
from collections import Counter

from botocore.client import BaseClient

from benchmarks.goals.harness import run_harness

WAR_COUNT, SEAT_COUNT, TURN_COUNT, ROUND_COUNT = 3, 5, 7, 3


def instrument_handlers(harness):
    """Returns a counter of CPU seconds by function or route, from which the time in AWS calls is subtracted."""
    seconds, make_api_call = Counter(), BaseClient._make_api_call

    def time_api_call(*arguments):
        started_at = time.thread_time()
        try:
            return make_api_call(*arguments)
        finally:
            seconds["AWS calls"] += time.thread_time() - started_at

    def instrument_function(function, invoke):
        def time_invocation(event, *arguments):
            started_at = time.thread_time() - seconds["AWS calls"]
            response = invoke(event, *arguments)
            label = re.sub("[0-9a-f]{20}", "ID", event.get("rawPath", function.name))
            seconds[label] += time.thread_time() - seconds["AWS calls"] - started_at
            return response

        function.invoke = time_invocation

    BaseClient._make_api_call = time_api_call
    for function in harness.runtime.functions.values():
        instrument_function(function, function.invoke)
    return seconds


def play_round(harness, round_number):
    """Each turn's submissions, and the deletions, are delivered in one batch: the least work that smoke can cause."""
    from conquest.games.conquest.choices.models import ConquestChoices
    from conquest.games.conquest.choices.random_orders import sample_orders
    from conquest.games.conquest.game import GAME
    from tests.support.handler_harness import ApiClient, generate_salt

    players, rng = [ApiClient() for _ in range(SEAT_COUNT)], random.Random(round_number)
    for seat, player in enumerate(players):
        player.post("/api/players", {"name": f"Smoke {round_number} {seat}"}).assert_ok()
    terms = {"seats": SEAT_COUNT, "pace": {"kind": "blitz", "turns": TURN_COUNT}, "private": True, "practice": True}
    for _ in range(WAR_COUNT):
        table = players[0].post("/api/wars", {"terms": terms, "salt": generate_salt()}).assert_ok()
        for player in players[1:]:
            player.join(table["war"], table["invitation"]).assert_ok()
        for turn in range(1, TURN_COUNT + 1):
            harness.run_until_idle()
            for seat in harness.fetch_war_document(table["war"])["awaited"]:
                preview = players[seat].post_action(table["war"], "choices", orders=[]).assert_ok()
                orders = sample_orders(ConquestChoices.model_validate(preview["choices"]), rng)
                players[seat].submit_orders(table["war"], GAME.orders_codec.dump(orders), turn).assert_ok()
        harness.run_until_idle()
    for player in players:
        player.request("DELETE", "/api/me").assert_ok()
    harness.run_until_idle()


def main():
    with run_harness() as harness:
        seconds = instrument_handlers(harness)
        play_round(harness, 0)  # Loads code and fills caches.
        seconds.clear()
        for round_number in range(1, ROUND_COUNT + 1):
            play_round(harness, round_number)
    del seconds["AWS calls"]
    for label, total in [*seconds.most_common(), ("All handlers", seconds.total())]:
        print(f"{label}: {total * 1000 / (ROUND_COUNT * WAR_COUNT * TURN_COUNT):.1f} ms a turn")


if __name__ == "__main__":
    main()
