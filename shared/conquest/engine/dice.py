"""Provably fair draws, determined by a committed secret and the players' salts. See docs/fairness.md."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from pydantic import JsonValue

from conquest.core.scalar_types import SeatIndex

SECRET_BYTES = 32
SALT_BYTES = 16

Draw = tuple[str, int, int]
Item = TypeVar("Item")


class Dice(Protocol):
    def roll(self, label: str) -> int:
        """Returns the next die for `label`, from 1 to 6."""

    def pick(self, label: str, option_count: int) -> int:
        """Returns the next draw for `label`, in `range(option_count)`."""


class SeededDice:
    """A draw is the HMAC-SHA256 of "label:draw index" under `seed`, modulo the option count."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self._draw_counts: dict[str, int] = {}
        self._keyed_hmac = hmac.new(seed, digestmod="sha256")

    def roll(self, label: str) -> int:
        return self.pick(label, 6) + 1

    def pick(self, label: str, option_count: int) -> int:
        draw_index = self._draw_counts.get(label, 0)
        self._draw_counts[label] = draw_index + 1
        draw_hmac = self._keyed_hmac.copy()
        draw_hmac.update(f"{label}:{draw_index}".encode())
        return int.from_bytes(draw_hmac.digest()) % option_count


class RecordingDice(SeededDice):
    """Records each draw as (label, option count, result), so that it can be verified without the game's rules."""

    def __init__(self, seed: bytes) -> None:
        super().__init__(seed)
        self.draws: list[Draw] = []

    def pick(self, label: str, option_count: int) -> int:
        drawn = super().pick(label, option_count)
        self.draws.append((label, option_count, drawn))
        return drawn


def shuffle_items(items: Iterable[Item], dice: Dice, label: str) -> list[Item]:
    """Fills each output index in order with a draw from the remaining items."""
    remaining = list(items)
    return [remaining.pop(dice.pick(label, len(remaining))) for _ in range(len(remaining))]


def get_chain_secret(root: bytes, link_count: int) -> bytes:
    """Hashes `root` `link_count` times. The chain is used in reverse, so each secret commits to the next."""
    for _ in range(link_count):
        root = hashlib.sha256(root).digest()
    return root


def compute_commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def compute_seed(secret: bytes, salts: Mapping[SeatIndex, bytes]) -> bytes:
    return hmac.digest(secret, b"".join(salts[seat] for seat in sorted(salts)), "sha256")


def compute_salted_seed(secret: str, salts: Mapping[SeatIndex, str]) -> bytes:
    """Like `compute_seed`, for a `secret` and `salts` in hexadecimal, as they are stored."""
    return compute_seed(bytes.fromhex(secret), {seat: bytes.fromhex(salt) for seat, salt in salts.items()})


def compute_receipt(salt: bytes, orders: JsonValue) -> str:
    """Returns the hash published on submission, which commits to `orders` without revealing them."""
    canonical = json.dumps(orders, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256(salt + canonical.encode()).hexdigest()
