"""Builds a deterministic record of a war played in memory."""

import json
import random
from functools import cache
from types import SimpleNamespace

from conquest.engine.dice import SeededDice, compute_commitment, compute_receipt, compute_seed
from conquest.games.conquest.definitions.options import ConquestOptions
from conquest.games.conquest.game import GAME
from conquest.games.conquest.scenarios.scenario_format import SCENARIO_FORMAT
from conquest.maps.war_setup import create_map_and_state
from conquest.publish.record import DeckSecret, WarRecord, build_record
from conquest.store.models.war_settings import WarSettings
from tests.games.conquest.random_wars import create_random_day, create_random_draft
from tests.support.week_factory import build_test_week

SEATS, TURNS, RESIGNATION_TURN = 3, 8, 3


def build_sample_record():
    return json.loads(_play_record_json(GAME.rules_version))


def recompute_checksums(record):
    """Returns `record` with valid checksums. They are unkeyed, so a forger could recompute them too."""
    return record | {"checksums": WarRecord.model_validate(record).compute_input_checksums()}


def _generate_proof(rng, seats):
    secret, salts = rng.randbytes(32), {seat: rng.randbytes(16) for seat in seats}
    hex_salts = {seat: salt.hex() for seat, salt in salts.items()}
    return {"commitment": compute_commitment(secret), "secret": secret.hex(), "salts": hex_salts}, compute_seed(
        secret, salts
    )


def _choose_orders(state, seat, day, rng):
    """Each general recruits a hacker and then uses it, so that the record has wipes to verify."""
    capital, rival = state.generals[seat].capital, next(other for other in state.get_living_seats() if other != seat)
    if state.count_units(seat, "hacker"):
        first = [{"type": "cyber", "seat": rival}]
    else:
        first = (
            [{"type": "build", "province": capital, "unit": "hacker"}] if capital in state.get_provinces(seat) else []
        )
    return (GAME.orders_codec.load(first) + create_random_draft(state, seat, day, rng))[: state.terms.orders_a_turn]


@cache
def _play_record_json(rules_version):
    rng = random.Random(1)
    proof, seed = _generate_proof(rng, range(SEATS))
    _, state = create_map_and_state(GAME, ConquestOptions(), SEATS, build_test_week(), seed)
    steps = [{"kind": "setup", "rules_version": rules_version, **proof}]
    for turn in range(1, TURNS + 1):
        if turn == RESIGNATION_TURN:
            state = GAME.resign_seat(state, 2).state
            outcome = {"rules_version": rules_version, "events": [], "standings": GAME.get_standings(state)}
            steps.append({"kind": "resignation", "turn": turn, "resigned": 2} | outcome)
        day = create_random_day(state, rng)
        orders = {seat: _choose_orders(state, seat, day, rng) for seat in state.get_living_seats()}
        proof, seed = _generate_proof(rng, orders)
        step = GAME.resolve_turn(state, orders, day, SeededDice(seed))
        receipts = {
            seat: compute_receipt(bytes.fromhex(salt), GAME.orders_codec.dump(orders[seat]))
            for seat, salt in proof["salts"].items()
        }
        transcript = dict(SCENARIO_FORMAT.build_transcript(state, orders, day, seed, step))
        steps.append(
            {"kind": "turn", "turn": turn, "rules_version": rules_version, "receipts": receipts} | proof | transcript
        )
        state = step.state
    war = SimpleNamespace(
        id="war",
        terms=WarSettings(),
        seats=range(SEATS),
        turn=TURNS + 1,
        ending="last_turn",
        standings=GAME.get_standings(state),
    )
    return build_record(
        war, build_test_week(), DeckSecret(commitment=compute_commitment(seed), secret=seed.hex()), steps
    ).model_dump_json()
