"""Loads a war's position, and the move that followed it, with only what the visitor may see."""

from collections.abc import Iterable

from pydantic import JsonValue

from conquest.core.errors import NotFoundError
from conquest.core.scalar_types import SeatIndex, StepNumber
from conquest.engine.dice import SeededDice, compute_salted_seed
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import AnyGame
from conquest.engine.scenarios.models import Move, Position, ScenarioDice, SeatAction
from conquest.engine.scenarios.moves import takes_sealed_orders
from conquest.games.registry import get_definition, get_game
from conquest.publish.visibility import has_hidden_information
from conquest.sandbox.models import WarPosition
from conquest.sandbox.positions import describe_position, draw_seed
from conquest.store import steps, wars
from conquest.store.models.step import StoredStep
from conquest.store.models.war import War
from conquest.store.models.war_settings import Blitz
from conquest.wars import weather_and_bonuses


def load_position(war_id: str, number: StepNumber, player: str | None) -> WarPosition:
    """Returns the position after step `number`, with the next turn's weather, or today's if that turn is open."""
    war = wars.load_war(war_id)
    if not 0 <= number <= war.progress.step:
        raise NotFoundError("no_such_step", "This war has no such position.")
    game, seat = get_game(war.settings.game), war.find_seat(player) if player else None
    state = game.state_codec.load(steps.load_step(war, number).state)
    next_steps = _load_next_steps(war, number, until_resolution=takes_sealed_orders(game, state))
    given = _build_move(war, game, next_steps, seat)
    if is_redacted := war.status != "finished" and has_hidden_information(war):
        state = game.redact_state(state, seat, SeededDice(draw_seed()))
        given = _redact_move(given, seat)
    last_turn = war.settings.pace.turns if isinstance(war.settings.pace, Blitz) else None
    position = describe_position(war.settings.game, Position(state, _get_day(war, next_steps), last_turn))
    has_orders = bool(given.actions) or given.orders is not None
    return WarPosition(**dict(position), given=given if has_orders else None, seat=seat, is_redacted=is_redacted)


def _load_next_steps(war: War, number: StepNumber, *, until_resolution: bool) -> list[StoredStep]:
    """Returns the steps after step `number`, up to the next resolution or, unless `until_resolution`, action."""
    next_steps = []
    for step in steps.iterate_steps_after(war, number):
        if step.kind != "resignation":
            next_steps.append(step)
            if step.kind == "turn" or not until_resolution:
                break
    return next_steps


def _build_move(war: War, game: AnyGame, next_steps: list[StoredStep], seat: SeatIndex | None) -> Move:
    """If the turn is still open, the only submission is that of `seat`."""
    actions = [
        SeatAction(seat=step.actor, orders=orders)
        for step in next_steps
        if step.actor is not None
        for orders in step.action_orders
    ]
    last_step = next_steps[-1] if next_steps else None
    proof = last_step and last_step.proof
    dice = ScenarioDice(seed=compute_salted_seed(proof.secret, proof.salts).hex() if proof else None)
    orders = None
    if last_step and last_step.kind == "turn":
        auditor = get_definition(game.name).load_auditor()
        transcript = last_step.transcript
        orders = auditor.read_orders(transcript) if auditor and transcript else last_step.submitted_orders
    elif seat is not None and seat in war.submissions and not proof:
        orders = {seat: war.submissions[seat].orders}
    # `actions` is not validated: a war has no limit on their number.
    return Move(orders=orders, dice=dice).copy_with(actions=actions)


def _redact_move(move: Move, seat: SeatIndex | None) -> Move:
    """Keeps only the orders of `seat`, because another seat's can name a hidden card, purchase or space."""
    own_orders: dict[SeatIndex, JsonValue] = {
        other: orders for other, orders in (move.orders or {}).items() if other == seat
    }
    own_actions = [action for action in move.actions if action.seat == seat]
    return Move(orders=own_orders or None).copy_with(actions=own_actions)


def _get_day(war: War, next_steps: Iterable[StoredStep]) -> DayInputs:
    for step in next_steps:
        if step.transcript:
            position_format = get_definition(war.settings.game).load_position_format()
            return position_format.parse_position(step.transcript.scenario).day
    return DayInputs(weather=weather_and_bonuses.build_today_inputs(war).weather)
