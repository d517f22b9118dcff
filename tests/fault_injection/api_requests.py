"""API requests as a browser makes them under fault injection."""

from tests.fault_injection.faulty_runtime import SimulatedKill
from tests.support.handler_harness import ApiClient

MAX_ATTEMPT_COUNT = 50


class RetryingClient(ApiClient):
    """Repeats each request until the response is neither `busy` nor `internal_error`."""

    def request(self, method, url, body=None):
        for _ in range(MAX_ATTEMPT_COUNT):
            try:
                response = super().request(method, url, body)
            except SimulatedKill:
                continue
            self.response_bodies.clear()
            if response.code not in ("busy", "internal_error"):
                return response
        raise AssertionError(f"{method} {url} failed {MAX_ATTEMPT_COUNT} times")


def create_player(runtime, name):
    """Runs without faults, because the request has no idempotency key."""
    player = RetryingClient(address=f"10.{runtime.rng.randrange(256)}.{runtime.rng.randrange(256)}.1")
    with runtime.disable_faults():
        player.id = player.post("/api/players", {"name": f"General {name}"}).assert_ok()["player"]["id"]
    return player
