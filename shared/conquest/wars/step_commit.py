"""Commits a step of any kind, and updates the war's turn, turn clock and end state."""

from collections import defaultdict
from typing import Any

from aws_lambda_powertools import Logger

from conquest.core import clock
from conquest.core.scalar_types import SETUP_STEP, SeatIndex, StepNumber, Timestamp, TurnNumber
from conquest.engine.protocol import AnyGame, Transition
from conquest.publish import websocket
from conquest.store import steps, wars
from conquest.store.documents import carry_unknown_keys
from conquest.store.models.seat import Seat
from conquest.store.models.step import StepKind, StoredStep
from conquest.store.models.war import War
from conquest.wars import dice_secrets, lifecycle, weather_and_bonuses
from conquest.wars.deadline_timer import set_timer

logger = Logger()


def build_stored_step(
    war: War, game: AnyGame, outcome: Transition[Any, Any], kind: StepKind, timestamp: Timestamp
) -> StoredStep:
    is_private = outcome.visible_to_seats is not None
    is_game_over = kind != "resignation" and game.get_end_reason(outcome.state) is not None
    return StoredStep.model_construct(
        number=StepNumber(war.progress.step if is_private else war.progress.step + 1),
        private_step_index=war.progress.private_step_index + 1 if is_private else 0,
        kind=kind,
        turn=war.progress.turn,
        turn_first_step=war.progress.turn_first_step if war.progress.turn else SETUP_STEP,
        ends_turn=kind != "setup" and (is_game_over or game.get_turn_number(outcome.state) > war.progress.turn),
        at=timestamp,
        rules_version=game.rules_version,
        state=game.state_codec.dump(outcome.state),
        events=game.events_codec.dump(outcome.events),
        standings=game.get_standings(outcome.state),
    )


def commit_step(before: War, war: War, game: AnyGame, outcome: Transition[Any, Any], step: StoredStep) -> War:
    """`war` is `before` with the caller's changes. Raises ConditionFailedError if the stored war is not `before`."""
    war = war.with_progress(step=step.number, private_step_index=step.private_step_index).with_clock(
        active_seats=game.get_active_seats(outcome.state)
    )
    if outcome.visible_to_seats is None:
        war = _apply_public_step(war, game, outcome.state, step)
    after = lifecycle.add_bot_submissions(war, game, outcome.state, lambda: weather_and_bonuses.build_today_inputs(war))
    if before.progress.step >= 0:
        carry_unknown_keys(game.state_codec, steps.load_latest_step(before).state, step.state)
    war = wars.save_war(before, after, step)
    logger.info("Step written", war=war.id, turn=step.turn, step=step.number, kind=step.kind)
    if outcome.visible_to_seats is not None:
        _announce_private_step(war, step, outcome.visible_to_seats)
    if war.clock.deadline != before.clock.deadline:
        set_timer(war)
    return war


def find_action_salt(war: War, seat: int, step: StoredStep) -> str | None:
    """Returns the salt of `step` if that is the latest action that was sent for `seat`."""
    last_action = war.seats[seat].last_act
    return last_action[0] if last_action and last_action[1:] == (step.number, step.private_step_index) else None


def _announce_private_step(war: War, step: StoredStep, seats: frozenset[int]) -> None:
    """Only the actor's update has the salt, by which the page that sent the action knows that it needs no refresh."""
    players_by_salt: dict[str | None, set[str]] = defaultdict(set)
    for seat in sorted(seats):
        players_by_salt[find_action_salt(war, seat, step)].update(war.seats[seat].players)
    for salt, players in players_by_salt.items():
        message: websocket.Message = {"war": war.id, "private": 1, **({"salt": salt} if salt else {})}
        websocket.broadcast_update(war.id, message, players)


def _apply_public_step(war: War, game: AnyGame, state: Any, step: StoredStep) -> War:
    clocked_seats = game.get_awaited_seats(state)
    is_wait_over = (
        step.kind == "turn"
        or step.ends_turn
        or not clocked_seats
        or not set(clocked_seats) <= set(war.clock.clocked_seats)
    )
    if step.actor is not None and step.actor not in war.clock.bot_controlled_seats:
        war = war.replace_seat(step.actor, war.seats[step.actor].copy_with(consecutive_missed_turns=0))
    if is_wait_over:
        war = war.copy_with(
            seats=[_record_attendance(war, number, step) for number, _ in war.enumerate_seats()], submissions={}
        )
    if step.proof:
        war = war.copy_with(secrets=dice_secrets.advance_secrets(war.secrets, game))
    if step.ends_turn:
        silent_turns = {"heard": 0, "silent": war.clock.silent_turn_count + 1, "unasked": war.clock.silent_turn_count}[
            war.clock.human_response_status
        ]
        war = war.with_progress(
            turn=TurnNumber(war.progress.turn + 1), turn_first_step=StepNumber(step.number + 1)
        ).with_clock(human_response_status="unasked", silent_turn_count=silent_turns)
    war = war.with_clock(clocked_seats=clocked_seats, last_activity_at=clock.now()).copy_with(standings=step.standings)
    if end_reason := game.get_end_reason(state) or lifecycle.find_table_end_reason(war):
        return lifecycle.end_war(war, end_reason, step.at)
    return lifecycle.start_turn_clock(war) if is_wait_over else war


def _record_attendance(war: War, number: SeatIndex, step: StoredStep) -> Seat:
    """Returns seat `number` with this turn counted as submitted, missed or played by a bot."""
    seat = war.seats[number]
    if number not in war.clock.clocked_seats or step.kind == "resignation":
        return seat
    if number in war.clock.bot_controlled_seats:
        return seat.copy_with(turns_by_bot=seat.turns_by_bot + 1)
    if step.kind == "turn" and number not in war.submissions and not seat.has_played_draft(step.turn):
        return seat.copy_with(
            turns_missed=seat.turns_missed + 1,
            consecutive_missed_turns=seat.consecutive_missed_turns + 1,
            relay=seat.relay and seat.relay.record_missed_turn(clock.now()),
        )
    return seat.copy_with(
        turns_reported=seat.turns_reported + 1,
        consecutive_missed_turns=0,
        relay=seat.relay and seat.relay.record_reported_turn(clock.now()),
    )
