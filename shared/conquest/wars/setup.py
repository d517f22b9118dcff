"""Sets up a starting war. A game that uses the news gets a map generated from the week's board."""

from typing import Any

from conquest.core import clock
from conquest.core.scalar_types import SETUP_STEP, TurnNumber
from conquest.engine.dice import compute_salted_seed
from conquest.engine.protocol import AnyGame, SetupInput, Transition
from conquest.games.registry import get_game, uses_news
from conquest.maps.war_setup import create_map_and_state
from conquest.news.queries import get_week
from conquest.store import wars
from conquest.store.models.step import WarMap
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import deadlines, dice_secrets, lifecycle, step_commit, weather_and_bonuses
from conquest.wars.deadline_timer import set_timer


@retry_on_conflict
def set_up_war(war_id: str) -> War:
    """The caller must publish the result, because the stream's consumer will not."""
    before = wars.load_war(war_id)
    if before.status != "starting":
        return before
    now = clock.now()
    game = get_game(before.settings.game)
    step_dice = dice_secrets.StepDice(before, dice_secrets.get_latest_salts(before))
    war_map, state = _create_map_and_state(before, game, step_dice)
    step = step_commit.build_stored_step(before, game, Transition(state, []), "setup", now).copy_with(
        proof=step_dice.build_proof()
    )
    war = (
        before.claim_next_write("queue_reader")
        .copy_with(
            status="live",
            secrets=dice_secrets.advance_secrets(before.secrets, game),
            uses_sample_board=bool(war_map and war_map.week.invented),
            standings=step.standings,
        )
        .with_schedule(started_at=now, ends_at=deadlines.calculate_end_time(before.settings, now))
        .with_progress(step=SETUP_STEP, turn=TurnNumber(1))
        .with_clock(clocked_seats=game.get_awaited_seats(state), active_seats=game.get_active_seats(state))
    )
    day = weather_and_bonuses.build_today_inputs(war, war_map)
    war = wars.save_war(
        before, lifecycle.add_bot_submissions(lifecycle.start_turn_clock(war), game, state, lambda: day), step, war_map
    )
    set_timer(war)
    return war


def _create_map_and_state(war: War, game: AnyGame, step_dice: dice_secrets.StepDice) -> tuple[WarMap | None, Any]:
    options = game.options_codec.load(war.settings.options)
    if not uses_news(game.name):
        deck_seed = compute_salted_seed(war.secrets.deck_secret, dice_secrets.get_latest_salts(war))
        return None, game.create_initial_state(options, SetupInput(len(war.seats), step_dice.dice, deck_seed))
    week = get_week(clock.now())
    generated_map, state = create_map_and_state(game, options, len(war.seats), week, step_dice.dice.seed)
    return WarMap(map=generated_map, week=week), state
