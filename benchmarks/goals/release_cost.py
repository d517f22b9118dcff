"""Runs the priced workload against release 0.1.0, and prints its usage and its prices as JSON.

`cost` starts it with the release's interpreter and directory, so the imports below are the release's modules.
"""

import gzip
import json

from tests.benchmarks.goals.meter import PRICES
from tests.benchmarks.goals.pages import GAME, Choices, new_player, random_orders
from tests.benchmarks.goals.rig import ORIGIN, running_rig

from benchmarks.goals.workload import SimulatedPage, Workload

FUNCTION_NAMES = {"websocket_api": "Sockets", "news_daily": "NewsDaily"}


class ReleaseHarness:
    """Adapts the release's benchmark rig to the interface of `harness.Harness`."""

    origin = ORIGIN

    def __init__(self, rig):
        self._rig, self.meter = rig, rig.meter
        self.fetch, self.fetch_war_document, self.open_socket = rig.fetch, rig.pointer, rig.open_socket
        self.run_until_idle, self.run_sweep = rig.settle, rig.sweep
        self.advance_clock = rig.cloud.clock.advance

    def get_time(self):
        return int(self._rig.cloud.clock())

    def invoke(self, name, event):
        return self._rig.cloud.functions[FUNCTION_NAMES[name]].invoke(event)


class ReleasePage(SimulatedPage):
    """Modelled on the release's site/src/table/table.ts. It has no saved drafts, private messages or list of wars."""

    def request_seat_data(self):
        for _ in ("icons.svg", "favicon.svg"):
            self.revalidate_file(reaches_bucket=False)
        for _ in ("at the start", "once subscribed"):
            self.call_api("GET", f"{self.path}/seat")
        self.harness.fetch(f"/wars/{self.id}/talk.json")
        self.call_api("GET", "/api/me/mutes")
        return self.request_choices()

    def request_preview(self, orders):
        self.call_api("POST", f"{self.path}/choices", {"orders": orders})

    def close(self):
        self.send_heartbeat(answer=True, visible=False)  # A page becomes hidden as it closes.
        super().close()

    def call_api(self, method, url, body=None):
        """The rig meters a response as if it were gzipped, but the release's API sends it uncompressed."""
        response = super().call_api(method, url, body)
        sent = self.client.heard[-1].encode()
        self.harness.meter.used["CloudFront MB"] += (len(sent) - len(gzip.compress(sent, 5))) / 1e6
        return response


class ReleaseWorkload(Workload):
    page_class = ReleasePage

    def create_player(self):
        return new_player()

    def sample_orders(self, choices, rng):
        return GAME.orders.dump(random_orders(Choices.model_validate(choices), rng))


def main():
    with running_rig() as rig:
        usage = ReleaseWorkload(ReleaseHarness(rig)).measure_turn_usage()
    print(json.dumps({"usage": usage, "prices": PRICES}))


if __name__ == "__main__":
    main()
