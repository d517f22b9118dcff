"""Plays one unlisted blitz war, from creating the table to reading its record."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

from conquest.core import entropy
from conquest.engine.dice import SALT_BYTES
from conquest.games.conquest.choices.models import ConquestChoices
from conquest.games.conquest.choices.random_orders import sample_orders
from conquest.games.conquest.game import GAME
from conquest.publish import paths
from conquest_infra.smoke.client import SiteClient, SmokeTestError


def _generate_salt() -> str:
    return entropy.draw_hex(SALT_BYTES, "salt")


async def create_war(players: Sequence[SiteClient], turns: int) -> str:
    host, *guests = players
    terms = {"seats": len(players), "pace": {"kind": "blitz", "turns": turns}, "private": True, "practice": True}
    table = await host.send_request("POST", "/api/wars", {"terms": terms, "salt": _generate_salt()}, no_retry=True)
    for guest in guests:
        await guest.send_request(
            "POST", f"/api/wars/{table['war']}/join", {"invitation": table["invitation"], "salt": _generate_salt()}
        )
    return str(table["war"])


async def play_war(war_id: str, players: Sequence[SiteClient], on_turn: Callable[[float], None]) -> None:
    """Plays to the end. Calls `on_turn` with the milliseconds from each turn's last submission to the next turn."""
    reader = players[0]
    war = await reader.poll_until(paths.get_war_document_path(war_id), lambda war: war["turn"] > 0, "the war to start")
    while war["status"] == "live":
        war = await _play_turn(war, players, on_turn)
    await reader.send_request("GET", paths.get_war_page_path(war_id))
    await reader.send_request("GET", paths.get_dispatch_path(war_id, war["turn"] - 1))
    if war.get("preparing"):
        await reader.poll_until(paths.get_war_document_path(war_id), lambda war: not war["preparing"], "the record")
    record = await reader.send_request("GET", paths.get_record_path(war_id))
    if len(record["turns"]) != war["turn"] - 1:
        raise SmokeTestError(f"The record has {len(record['turns'])} turns, and {war['turn'] - 1} were played")


async def _play_turn(war: Any, players: Sequence[SiteClient], on_turn: Callable[[float], None]) -> Any:
    api, turn = f"/api/wars/{war['id']}", war["turn"]

    async def submit_orders(player: SiteClient) -> float:
        preview = await player.send_request("POST", f"{api}/choices", {"orders": []})
        orders = GAME.orders_codec.dump(
            sample_orders(ConquestChoices.model_validate(preview["choices"]), random.Random(_generate_salt()))
        )
        sent_at = time.perf_counter()
        await player.send_request("POST", f"{api}/orders", {"turn": turn, "salt": _generate_salt(), "orders": orders})
        return sent_at

    last_sent_at = max(await asyncio.gather(*(submit_orders(players[seat]) for seat in war["awaited"])))
    war = await players[0].poll_until(
        paths.get_war_document_path(war["id"]), lambda war: war["turn"] > turn, f"turn {turn} to roll"
    )
    on_turn((time.perf_counter() - last_sent_at) * 1000)
    return war
