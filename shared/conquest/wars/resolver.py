"""Runs the steps that need no request: a bot's action, the resolution of a closed turn, and the final scoring."""

from aws_lambda_powertools.metrics import MetricUnit, single_metric

from conquest.core import clock
from conquest.core.isolation import Isolator
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.engine.action_runner import run_bot_actions
from conquest.games.registry import get_definition, get_game
from conquest.store import steps, wars
from conquest.store.models.war import War
from conquest.store.models.war_parts import Claimant
from conquest.store.retry import retry_on_conflict
from conquest.wars import (
    clock_stops,
    deadline_drafts,
    deadlines,
    dice_secrets,
    lifecycle,
    step_commit,
    weather_and_bonuses,
)
from conquest.wars.deadline_timer import set_timer


@retry_on_conflict
def advance_war(war_id: str, claimant: Claimant | None = None) -> War:
    """Runs the step that is due, if any, and returns the war. The write triggers the resolver for the next step.

    A caller that passes `claimant` must publish the result, because the stream's consumer leaves it to the claimant.
    """
    return run_due_step(wars.load_war(war_id), claimant)


def run_due_step(war: War, claimant: Claimant | None) -> War:
    """Raises ConditionFailedError if the stored war is no longer `war`."""
    if war.status != "live":
        return war
    now = clock.now()
    if deadlines.is_reached(clock_stops.get_update_time(war), now):
        war = wars.save_war(war, clock_stops.update_clock(war, now).claim_next_write(claimant))
        set_timer(war)
    if deadlines.is_reached(deadlines.get_bot_action_time(war), now):
        war = _play_bot(war.claim_next_write(claimant), war.clock.active_bot_seats[0])
    elif (closed_at := deadlines.get_turn_close_time(war)) is not None and closed_at <= now:
        war = _close_turn(war, closed_at, claimant)
    if war.status == "live" and war.schedule.ends_at is not None and war.schedule.ends_at <= now:
        war = wars.save_war(war, lifecycle.end_at_time_limit(war, war.schedule.ends_at).claim_next_write(claimant))
    return war


def _play_bot(war: War, seat: SeatIndex) -> War:
    game = get_game(war.settings.game)
    day = weather_and_bonuses.build_today_inputs(war)
    step_dice = dice_secrets.StepDice(war, dice_secrets.get_latest_salts(war))
    state = game.state_codec.load(steps.load_latest_step(war).state)
    isolator = Isolator(war.id)
    with isolator.isolate("bot"):
        moves, outcome = run_bot_actions(
            game,
            state,
            seat,
            lambda state, action_index: lifecycle.choose_bot_orders(war, state, seat, day, action_index),
            step_dice.dice,
        )
    if isolator.failed_parts:
        return wars.save_war(
            war, war.with_clock(failed_bot_seats=[*war.clock.failed_bot_seats, seat], last_activity_at=clock.now())
        )
    step = step_commit.build_stored_step(war, game, outcome, "act", clock.now()).copy_with(
        actor=seat,
        action_orders=[game.orders_codec.dump(orders) for orders in moves],
        proof=step_dice.build_proof() if step_dice.dice.draws else None,
    )
    return step_commit.commit_step(war, war, game, outcome, step)


def _close_turn(before: War, closed_at: Timestamp, claimant: Claimant | None) -> War:
    """Plays the drafts of the seats that timed out, then resolves the turn unless a drafted action ended the wait."""
    war, drafted = deadline_drafts.play_drafts(before, closed_at, claimant)
    if war.progress.step > before.progress.step and (
        war.clock.deadline != before.clock.deadline or not war.awaited_seats
    ):
        return war
    war = _resolve_turn(war.copy_with(submissions=war.submissions | drafted).claim_next_write(claimant), closed_at)
    if deadlines.is_closed_by_submission(before):
        with single_metric("TurnDelay", MetricUnit.Milliseconds, (clock.now() - closed_at) * 1000):
            pass
    return war


def _resolve_turn(before: War, closed_at: Timestamp) -> War:
    game = get_game(before.settings.game)
    state = game.state_codec.load(steps.load_latest_step(before).state)
    submissions = dict(sorted(before.submissions.items()))
    orders = {seat: game.orders_codec.load(submission.orders) for seat, submission in submissions.items()}
    # Salts given before this secret was fixed would add nothing.
    earlier_salts = dice_secrets.get_latest_salts(before) if game.secrets_per_chain > 1 else {}
    step_dice = dice_secrets.StepDice(
        before, earlier_salts | {seat: submission.salt for seat, submission in submissions.items()}
    )
    news = weather_and_bonuses.load_news(before, clock.to_local_date(closed_at))
    unpaid_bonuses = weather_and_bonuses.load_unpaid_bonuses(before, closed_at)
    day = weather_and_bonuses.build_day_inputs(news, unpaid_bonuses)

    outcome = game.resolve_turn(state, orders, day, step_dice.dice)

    scenario_format = get_definition(game.name).load_scenario_format()
    transcript = (
        scenario_format.build_transcript(state, orders, day, step_dice.dice.seed, outcome) if scenario_format else None
    )
    proof = step_dice.build_proof().copy_with(
        receipts={seat: submission.receipt for seat, submission in submissions.items()}
    )
    step = step_commit.build_stored_step(before, game, outcome, "turn", closed_at).copy_with(
        proof=proof.copy_with(draws=[]) if transcript else proof,
        transcript=transcript,
        submitted_orders={} if transcript else {seat: submission.orders for seat, submission in submissions.items()},
        weather=news.weather if news else None,
    )
    war = before.with_progress(daily_events_applied_on=clock.to_local_date(closed_at).isoformat())
    for number, submission in submissions.items():
        if not submission.by_bot:
            war = war.replace_seat(number, war.seats[number].copy_with(salt=submission.salt)).with_clock(
                human_response_status="heard"
            )
    for number, win_times in unpaid_bonuses.items():
        paid = {bonus: times[-1] for bonus, times in win_times.items()}
        war = war.replace_seat(number, war.seats[number].copy_with(bonuses_paid=war.seats[number].bonuses_paid | paid))
    return step_commit.commit_step(before, war, game, outcome, step)
