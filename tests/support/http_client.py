"""An HTTP client and a CLI runner for tests against a local server."""

import os
import subprocess

import httpx

from tests.support.handler_harness import generate_salt
from tests.support.pinning import PINNED_COMMAND, build_pinned_environment, compute_clock_offset


def run_cli(*arguments):
    environment = os.environ | build_pinned_environment(compute_clock_offset())
    command = [*PINNED_COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


class HttpPlayer:
    def __init__(self, site, name=None, token=None, player_id=None):
        self.site, self.id = site, player_id
        self.http = httpx.Client(base_url=site.url, timeout=60, trust_env=False, cookies=token and {"session": token})
        if name:
            self.id = self.post("/api/players", name=name)["player"]["id"]

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, /, **body):
        return self._send_json("POST", path, body)

    def put(self, path, /, **body):
        return self._send_json("PUT", path, body)

    def _send_json(self, method, path, body):
        response = self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json()

    def start_war(self, *guests, bots=(), **terms):
        terms = {"seats": 1 + len(guests) + len(bots), **terms}
        table = self.post("/api/wars", terms=terms, bots=list(bots), salt=generate_salt())
        for guest in guests:
            guest.post(f"/api/wars/{table['war']}/join", invitation=table["invitation"], salt=generate_salt())
        self.site.advance(0)
        return table["war"]

    def read_war_file(self, war_id):
        return self.get(f"/wars/{war_id}/war.json")

    def submit_orders(self, war_id, orders=()):
        turn = self.get(f"/api/wars/{war_id}/seat")["turn"]
        self.post(f"/api/wars/{war_id}/orders", turn=turn, salt=generate_salt(), orders=list(orders))
        self.site.advance(0)

    def play_suggestion(self, war_id):
        """Posts a practice table's suggested orders to /orders, or to /acts if that is rejected."""
        body = {
            "turn": self.read_war_file(war_id)["turn"],
            "salt": generate_salt(),
            **self.post(f"/api/wars/{war_id}/suggestion"),
        }
        if not self.http.post(f"/api/wars/{war_id}/orders", json=body).is_success:
            self.post(f"/api/wars/{war_id}/acts", **body)
        self.site.advance(0)
