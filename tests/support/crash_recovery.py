"""Plays wars while killing the local runtime, and checks every acknowledged write against the war records."""

import asyncio
import json
import random
from dataclasses import dataclass

import httpx

from conquest.publish import paths
from conquest_infra.smoke.client import SiteClient
from conquest_infra.smoke.war import create_war, play_war

NAMES = ("Ada", "Bolivar", "Cixi")


@dataclass
class CrashTestResult:
    wars: int
    orders: int
    lost: list[str]


class RecordingTransport(httpx.AsyncHTTPTransport):
    """Retries on transport errors only, and records acknowledged orders and published commitments."""

    def __init__(self):
        super().__init__()
        self.orders = set()
        self.commitments = set()

    async def handle_async_request(self, request):
        while True:
            try:
                response = await super().handle_async_request(request)
                await response.aread()
            except httpx.TransportError:
                await asyncio.sleep(0.1)
            else:
                if response.is_success:
                    self._record_response(request, response)
                return response

    def _record_response(self, request, response):
        *_, war, resource = request.url.path.split("/")
        if resource == "orders":
            body = json.loads(request.content)
            self.orders.add((war, body["turn"], body["salt"]))
        elif resource == "war.json" and (pointer := response.json())["status"] == "live":
            self.commitments.add((war, pointer["turn"], pointer["commitment"]))


def play_with_restarts(site, kill_count, wars):
    return asyncio.run(_play_wars(site, kill_count, wars))


async def _play_wars(site, kill_count, war_count):
    rng, records = random.Random(kill_count), {}
    turn_events = [asyncio.Event() for _ in range(war_count)]

    async def run_restart_loop():
        for _ in range(kill_count):
            # Every war resolves a turn between kills, so a stall means lost data rather than starvation.
            for event in turn_events:
                event.clear()
            for event in turn_events:
                await event.wait()
            await asyncio.sleep(rng.uniform(0, 0.3))
            await asyncio.to_thread(site.restart)

    async def run_war_loop(event):
        while not restart_task.done():
            war = await create_war(players, turns=7)
            await play_war(war, players, lambda milliseconds: event.set())
            records[war] = await players[0].send_request("GET", paths.get_record_path(war))

    async with RecordingTransport() as transport:
        players = [SiteClient(site.url, transport) for _ in NAMES]
        for player, name in zip(players, NAMES, strict=True):
            await player.send_request("POST", "/api/players", {"name": name}, no_retry=True)
        restart_task = asyncio.create_task(run_restart_loop())
        await asyncio.gather(restart_task, *map(run_war_loop, turn_events))

    turns = {(war, number): turn for war, record in records.items() for number, turn in enumerate(record["turns"], 1)}
    lost = [
        f"{war} turn {n}: orders" for war, n, salt in transport.orders if salt not in turns[war, n]["salts"].values()
    ]
    lost += [
        f"{war} turn {n}: dice"
        for war, n, commitment in transport.commitments
        if commitment != turns[war, n]["commitment"]
    ]
    return CrashTestResult(len(records), len(transport.orders), lost)
