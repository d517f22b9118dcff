"""The vectors of docs/fairness.md, against the game's dice and against a checker written from that page alone."""

import hashlib
import hmac
import json
import re

import pytest

from conquest.engine.dice import SeededDice, compute_commitment, compute_receipt, compute_seed
from tests.support.reference import ROOT

VECTORS = dict(re.findall(r"^\| ([\w :]+) \| `([^`]+)` \|$", (ROOT / "docs/fairness.md").read_text(), re.MULTILINE))
SECRET = bytes.fromhex(VECTORS["secret"])
SALTS = {seat: bytes.fromhex(VECTORS[f"salt {seat}"]) for seat in (2, 0)}
SEED = bytes.fromhex(VECTORS["seed"])


def compute_draw(label, index, option_count):
    return int(hmac.new(SEED, f"{label}:{index}".encode(), "sha256").hexdigest(), 16) % option_count


def test_the_commitment_and_seeds():
    assert VECTORS["commitment"] == hashlib.sha256(SECRET).hexdigest() == compute_commitment(SECRET)
    assert SEED == hmac.digest(SECRET, SALTS[0] + SALTS[2], "sha256") == compute_seed(SECRET, SALTS)
    assert VECTORS["seed with no submissions"] == compute_seed(SECRET, {}).hex()


def test_the_receipts():
    for seat, salt in SALTS.items():
        orders = VECTORS[f"orders {seat}"]
        expected = hashlib.sha256(salt + orders.encode()).hexdigest()
        assert VECTORS[f"receipt {seat}"] == expected == compute_receipt(salt, json.loads(orders))


@pytest.mark.parametrize("seed_length", [0, 4, 32, 64, 65, 200])
def test_a_draw_is_the_standard_hmac_for_a_seed_of_any_length(seed_length):
    seed = bytes(range(seed_length))
    dice = SeededDice(seed)
    expected = [int.from_bytes(hmac.digest(seed, f"é:{index}".encode(), "sha256")) for index in range(3)]
    assert [dice.pick("é", 2**256) for _ in expected] == expected


def test_the_draws():
    dice = SeededDice(SEED)
    expected = [compute_draw("attack:0:1", index, 6) + 1 for index in range(10)]
    assert (
        json.loads(VECTORS["first ten dice of attack:0:1"]) == expected == [dice.roll("attack:0:1") for _ in expected]
    )
    assert int(VECTORS["draw below 3 of cyber:2"]) == compute_draw("cyber:2", 0, 3) == dice.pick("cyber:2", 3)
