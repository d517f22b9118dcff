"""Verifies a record's `steps`: checks every draw, and replays the game from its setup."""

from typing import Any

from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import apply_actions
from conquest.engine.dice import RecordingDice, SeededDice, compute_salted_seed
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import AnyGame, Transition
from conquest.publish.record import RecordStep, WarRecord
from conquest_infra.verification.proofs import check_receipts, check_secret
from conquest_infra.verification.report import Findings, MismatchError, prefix_errors, require, require_equal
from conquest_infra.verification.transcripts import apply_resignation


def check_steps(findings: Findings, game: AnyGame, record: WarRecord, state: Any | None) -> Any | None:
    """Returns the final state, or None if the game could not be replayed to the end."""
    last_secret = record.setup.secret
    for number, step in enumerate(record.steps, start=1):
        with prefix_errors(f"Turn {step.turn}, step {number}"):
            if step.secret:
                if step.commitment != last_secret and len(findings.secrets) % game.secrets_per_chain:
                    findings.caveats.append(f"Step {number} begins a new chain of secrets, as after a restore.")
                last_secret = step.secret
            seed = _check_dice(findings, step, orders_are_public=record.ending is not None)
            rules = game.get_rules(step.rules_version)
            try:
                state = None if state is None else _replay_step(rules or game, state, step, seed)
            except (MismatchError, RequestError):
                if rules:
                    raise
                findings.caveats.append(
                    f"Turn {step.turn} would go differently today. From there only dice are checked."
                )
                state = None
    findings.replayed_turn_count = 0 if state is None else record.turns_resolved
    return state


def _check_dice(findings: Findings, step: RecordStep, orders_are_public: bool) -> bytes:
    if orders_are_public:
        check_receipts(findings, step.reported, step.salts, step.receipts)
    if step.secret is None:
        require(not (step.draws or step.commitment or step.salts), "there is a roll with no secret.")
        return b""
    check_secret(findings, step.commitment, step.secret)
    dice = SeededDice(compute_salted_seed(step.secret, step.salts))
    for label, option_count, drawn_value in step.draws:
        require(option_count > 0, f"a draw under {label} is among nothing.")
        require_equal(f"a draw under {label}", drawn_value, dice.pick(label, option_count), "the seed gives")
        findings.draw_count += 1
    return dice.seed


def _replay_step(game: AnyGame, state: Any, step: RecordStep, seed: bytes) -> Any:
    require(game.get_end_reason(state) is None, "the game was already over.")
    require_equal("turn", step.turn, game.get_turn_number(state), "the rules give")
    dice = RecordingDice(seed)
    transition = apply_step(game, state, step, dice)
    require_equal("draws", [list(draw) for draw in step.draws], [list(draw) for draw in dice.draws], "the rules draw")
    require_equal("events", step.events, game.events_codec.dump(transition.events), "the rules give")
    require(step.standings == game.get_standings(transition.state), "the standings are not those that the rules give.")
    return transition.state


def apply_step(game: AnyGame, state: Any, step: RecordStep, dice: RecordingDice) -> Transition[Any, Any]:
    if step.kind == "resignation":
        return apply_resignation(game, state, step.resigned)
    seats = [row.seat for row in game.get_standings(state)]
    if step.kind == "turn":
        require(set(step.reported) <= set(game.get_awaited_seats(state)), "a seat reported that was not awaited.")
        orders = {seat: game.orders_codec.parse(submitted) for seat, submitted in step.reported.items()}
        return game.resolve_turn(state, orders, DayInputs(), dice)
    if step.kind != "act" or step.actor is None or step.actor not in seats:
        raise MismatchError("it is not a step that a seat could take.")
    return apply_actions(game, state, SeatIndex(step.actor), map(game.orders_codec.parse, step.moves), dice)
