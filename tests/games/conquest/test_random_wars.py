"""Properties that must hold in every turn of every war."""

import json
import math
from fractions import Fraction
from typing import get_args

import pytest
from pydantic import ValidationError

from conquest.engine.dice import SeededDice
from conquest.engine.protocol import InvariantError, Transition
from conquest.games.conquest.choices.random_orders import list_offered_orders
from conquest.games.conquest.events import Event, Fizzled
from conquest.games.conquest.game import GAME
from conquest.games.conquest.invariants import check_invariants
from conquest.games.conquest.rules.turn_order import PHASES
from conquest.games.conquest.scenarios.scenario_format import SCENARIO_FORMAT
from tests.games.conquest.random_wars import play_random_war


@pytest.fixture(scope="module")
def turns():
    return [
        turn for seed in range(12) for turn in play_random_war(seed, seats=2 + seed % 4, turns=30 if seed % 4 else 40)
    ]


def round_trip_json(value):
    return json.loads(json.dumps(value, sort_keys=True))


def test_the_wars_reach_every_kind_of_entry(turns):
    steps = [turn.step for turn in turns] + [turn.resignation[1] for turn in turns if turn.resignation]
    assert {type(entry) for step in steps for entry in step.events} == set(get_args(get_args(Event)[0]))


def test_every_step_passes_the_ledger_invariants(turns):
    steps = [(turn.before, turn.step) for turn in turns] + [turn.resignation for turn in turns if turn.resignation]
    for before, step in steps:
        check_invariants(before, step)


@pytest.mark.parametrize("type_", ["earned", "recruited", "moved", "assaulted", "captured", "probed", "initiative"])
def test_the_audit_notices_a_missing_entry(turns, type_):
    turn = next(turn for turn in turns if any(entry.type == type_ for entry in turn.step.events))
    with pytest.raises(InvariantError):
        check_invariants(
            turn.before, Transition(turn.step.state, [entry for entry in turn.step.events if entry.type != type_])
        )


def test_the_ledgers_arithmetic_can_be_redone_by_hand(turns):
    for entry in (entry for turn in turns for entry in turn.step.events):
        for earning in (entry.money, entry.energy) if entry.type == "earned" else ():
            exact = earning.base * math.prod(Fraction(str(factor.value)) for factor in earning.factors)
            assert earning.paid == math.floor(exact + Fraction(1, 2))
        for dice in entry.rounds if entry.type == "assaulted" else ():
            attack_dice, defense_dice = sorted(dice.attack, reverse=True), sorted(dice.defense, reverse=True)
            attack_dice[0] += sum(modifier.value for modifier in entry.attack_modifiers)
            defense_dice[0] += sum(modifier.value for modifier in entry.defense_modifiers)
            wins = [
                attack_die > defense_die for attack_die, defense_die in zip(attack_dice, defense_dice, strict=False)
            ]
            assert (dice.attackers_lost, dice.defenders_lost) == (wins.count(False), wins.count(True))


def test_the_ledger_is_in_phase_order_and_tells_of_every_order_once(turns):
    names = [phase.name for phase in PHASES]
    for turn in turns:
        ledger = turn.step.events
        phases = [entry.phase for entry in ledger]
        assert phases == sorted(phases, key=names.index)
        order_keys = [
            (entry.seat, entry.index) for entry in ledger if hasattr(entry, "index") and entry.type != "captured"
        ]
        order_keys += [(entry.rival, entry.wipe.index) for entry in ledger if entry.type == "breached" and entry.wipe]
        assert sorted(order_keys) == [
            (seat, index) for seat, orders in turn.orders.items() for index in range(len(orders))
        ]


def test_a_stored_war_goes_on_exactly_as_one_kept_in_memory(turns):
    for turn in turns:
        stored = GAME.state_codec.load(round_trip_json(GAME.state_codec.dump(turn.before)))
        orders = {
            seat: GAME.orders_codec.load(round_trip_json(GAME.orders_codec.dump(seat_orders)))
            for seat, seat_orders in turn.orders.items()
        }
        assert stored == turn.before
        assert GAME.resolve_turn(stored, orders, turn.day, SeededDice(turn.seed)) == turn.step
        assert GAME.events_codec.load(round_trip_json(GAME.events_codec.dump(turn.step.events))) == turn.step.events


def test_the_events_codec_agrees_with_the_published_schema(turns):
    codec = GAME.events_codec
    for turn in turns:
        expected = codec.adapter.dump_json(turn.step.events, by_alias=True)
        assert codec.dump_json(turn.step.events) == expected
        assert codec.dump(turn.step.events) == json.loads(expected)


@pytest.mark.parametrize("stored", [[{"type": "unknown"}], [{}], [{"type": []}], [{"type": "won"}], [7], None])
def test_the_events_codec_refuses_a_malformed_ledger(stored):
    with pytest.raises(ValidationError):
        GAME.events_codec.load(stored)


def test_a_transcript_replays_to_its_own_result_and_holds_no_headline(turns):
    for turn in turns:
        transcript = SCENARIO_FORMAT.build_transcript(turn.before, turn.orders, turn.day, turn.seed, turn.step)
        assert SCENARIO_FORMAT.resolve_scenario(round_trip_json(transcript.scenario)) == transcript
        assert "Something happened" not in transcript.model_dump_json()


def test_every_offered_order_is_accepted_and_fizzles_only_with_a_warning(turns):
    for turn in turns[::9]:
        for seat, seat_orders in turn.orders.items():
            draft = [] if turn.resignation else seat_orders[:3]
            for order in list(list_offered_orders(GAME.get_choices(turn.before, seat, draft, turn.day)))[::4]:
                GAME.validate_orders(turn.before, seat, [*draft, order])
                step = GAME.resolve_turn(turn.before, {seat: [*draft, order]}, turn.day, SeededDice(turn.seed))
                if any(isinstance(entry, Fizzled) and entry.index == len(draft) for entry in step.events):
                    warning = GAME.get_choices(turn.before, seat, [*draft, order], turn.day).draft[-1].warning
                    assert "may fizzle" in warning or "unless" in warning


def test_the_same_seed_gives_the_same_war():
    assert play_random_war(99, seats=3, turns=5) == play_random_war(99, seats=3, turns=5)
