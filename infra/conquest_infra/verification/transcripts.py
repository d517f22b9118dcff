"""Verifies a record's `turns`: each turn's dice, its result, and its continuity with the previous turn."""

from typing import Any, TypeVar

from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.capabilities import Transcript
from conquest.engine.dice import SeededDice, compute_salted_seed
from conquest.engine.protocol import AnyGame, Transition
from conquest.games.registry import get_definition
from conquest.publish.record import RecordTurn, WarRecord
from conquest_infra.verification.proofs import check_receipts, check_secret
from conquest_infra.verification.report import Findings, MismatchError, prefix_errors, require, require_equal

Capability = TypeVar("Capability")


def check_turns(findings: Findings, game: AnyGame, record: WarRecord, state: Any) -> Any:
    """Returns the final state."""
    for turn_number in range(1, len(record.turns) + 2):
        with prefix_errors(f"Turn {turn_number}"):
            resigning_seats = [
                resignation.resigned for resignation in record.resignations if resignation.turn == turn_number
            ]
            for seat in resigning_seats:
                state = apply_resignation(game, state, seat).state
            if turn_number <= len(record.turns):
                turn = record.turns[turn_number - 1]
                require(turn.turn == turn_number, f"the record has turn {turn.turn} in its place.")
                require(game.get_end_reason(state) is None, "the war was already over.")
                earlier = record.turns[turn_number - 2] if turn_number > 1 else record.setup
                is_from_older_rules = (
                    turn_number == 1 or bool(resigning_seats)
                ) and earlier.rules_version < game.rules_version
                state = _check_turn(findings, game, turn, state, is_from_older_rules)
    return state


def apply_resignation(game: AnyGame, state: Any, seat: int | None) -> Transition[Any, Any]:
    living = [row.seat for row in game.get_standings(state) if row.alive]
    if seat is None or seat not in living or game.get_end_reason(state):
        raise MismatchError(f"seat {seat} is said to resign, but was not in the war.")
    return game.resign_seat(state, SeatIndex(seat))


def _check_turn(findings: Findings, game: AnyGame, turn: RecordTurn, state: Any, is_from_older_rules: bool) -> Any:
    auditor = _require_capability(get_definition(game.name).load_auditor(), game)
    recorded = Transcript.model_construct(scenario=turn.scenario, result=turn.result)
    seed = _check_dice(findings, game, turn, recorded)
    is_older = turn.rules_version < game.rules_version

    start_state = auditor.read_state(recorded, state, after=False)
    try:
        source = "the set-up draws" if turn.turn == 1 else f"turn {turn.turn - 1} left"
        require_equal("scenario", game.state_codec.dump(start_state), game.state_codec.dump(state), source)
    except MismatchError:
        if not is_from_older_rules:
            raise
        findings.caveats.append(f"Turn {turn.turn} opens from a position that today's rules would not have made.")
    try:
        return _replay_turn(findings, game, recorded, start_state, seed)
    except (MismatchError, RequestError):
        if not is_older:
            raise
        findings.caveats.append(f"Turn {turn.turn} would end differently today, so its result is taken as recorded.")
        return auditor.read_state(recorded, start_state, after=True)


def _check_dice(findings: Findings, game: AnyGame, turn: RecordTurn, recorded: Transcript) -> bytes:
    auditor = _require_capability(get_definition(game.name).load_auditor(), game)
    check_secret(findings, turn.commitment, turn.secret)
    check_receipts(findings, auditor.read_orders(recorded), turn.salts, turn.receipts)
    require(turn.salts.keys() == turn.receipts.keys(), "there is a salt from a seat that did not report.")
    seed = compute_salted_seed(turn.secret, turn.salts)
    require_equal("the seed", auditor.read_seed(recorded), seed.hex(), "the secret and salts give")
    for draw in auditor.compare_draws(recorded, SeededDice(seed)):
        require_equal(draw.description, draw.recorded, draw.expected, "the seed gives")
        findings.draw_count += 1
    return seed


def _replay_turn(findings: Findings, game: AnyGame, recorded: Transcript, state: Any, seed: bytes) -> Any:
    auditor = _require_capability(get_definition(game.name).load_auditor(), game)
    scenario_format = _require_capability(get_definition(game.name).load_scenario_format(), game)
    # Only `resolve_scenario` rejects orders that would have failed validation at submission.
    require_equal(
        "result", recorded.result, scenario_format.resolve_scenario(recorded.scenario).result, "the rules give"
    )
    orders = {seat: game.orders_codec.parse(submitted) for seat, submitted in auditor.read_orders(recorded).items()}
    transition = game.resolve_turn(state, orders, auditor.read_day(recorded), SeededDice(seed))
    findings.replayed_turn_count += 1
    return transition.state


def _require_capability(capability: Capability | None, game: AnyGame) -> Capability:
    if capability is None:
        raise MismatchError(f"it is recorded as a scenario, and {game.title} has no scenario format.")
    return capability
