"""Choices, bots' advice and moves for an untrusted position."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from pydantic import JsonValue

from conquest.core.errors import InvalidRequestError, RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import derive_seed
from conquest.engine.protocol import AnyGame, BotLevel
from conquest.engine.scenarios.models import Move, Position, ScenarioDice
from conquest.engine.scenarios.moves import add_bot_orders, get_next_position, play_move
from conquest.engine.scenarios.position_format import ScenarioJson
from conquest.engine.validation import parse_request_field
from conquest.games.registry import GameName, get_bot_advisor, get_definition, get_game
from conquest.sandbox.limits import MAX_RESPONSE_BYTES
from conquest.sandbox.models import (
    OutcomeCount,
    PlayedMove,
    SandboxMove,
    SandboxPlayResponse,
    SandboxSpread,
    SandboxTurnResponse,
)
from conquest.sandbox.positions import describe_position, draw_seed, dump_model, parse_position
from conquest.sandbox.steps import describe_steps

SPREAD_RUN_COUNT = 200


def get_choices(name: GameName, scenario: ScenarioJson, seat: SeatIndex, draft: JsonValue) -> JsonValue:
    game, position = get_game(name), parse_position(name, scenario)
    _require_playing_seat(game, position.state, seat)
    orders = parse_request_field(game.orders_codec, draft, "orders")
    return dump_model(game.get_choices(position.state, seat, orders, position.day))


def get_advice(name: GameName, scenario: ScenarioJson, seat: SeatIndex, level: BotLevel) -> JsonValue:
    game, position = get_game(name), parse_position(name, scenario)
    _require_playing_seat(game, position.state, seat)
    advisor = get_bot_advisor(name)
    return game.orders_codec.dump(
        advisor.choose_orders(position.state, seat, level, position.day, draw_seed(), position.last_turn)
    )


def play_moves(
    name: GameName, scenario: ScenarioJson, moves: list[SandboxMove], location_names: Mapping[str, str]
) -> SandboxPlayResponse:
    game, position = get_game(name), parse_position(name, scenario)
    start, played_moves, byte_count = describe_position(name, position), [], 0
    for requested_move in moves:
        move = _complete_move(game, position, requested_move)
        steps = play_move(game, position, move)
        descriptions = describe_steps(game, position, steps, location_names)
        position = get_next_position(position, steps)
        played_moves.append(PlayedMove(move=move, steps=descriptions, position=describe_position(name, position)))
        byte_count += len(played_moves[-1].model_dump_json())
        if byte_count > MAX_RESPONSE_BYTES:
            raise InvalidRequestError("too_large", f"The result is over the limit of {MAX_RESPONSE_BYTES:,} bytes.")
    return SandboxPlayResponse(start=start, moves=played_moves)


def resolve_turn(
    name: GameName, scenario: ScenarioJson, orders: dict[SeatIndex, JsonValue], location_names: Mapping[str, str]
) -> SandboxTurnResponse:
    """Plays one move with random dice, and describes its last step."""
    response = play_moves(name, scenario, [SandboxMove(orders=orders)], location_names)
    (played,) = response.moves
    return SandboxTurnResponse(
        played=response.start.scenario | played.move.model_dump(mode="json", exclude_defaults=True),
        events=played.steps[-1].events,
        log=played.steps[-1].log,
        then=played.position,
    )


def compute_spread(name: GameName, scenario: ScenarioJson, requested_move: SandboxMove) -> SandboxSpread:
    """Plays `requested_move` with SPREAD_RUN_COUNT seeds, each derived from its own. Bots choose only once."""
    game, position = get_game(name), parse_position(name, scenario)
    position_format = get_definition(name).load_position_format()
    move = _complete_move(game, position, requested_move)
    initial_owners = position_format.get_owners(position.state)
    points: dict[int, Counter[int]] = defaultdict(Counter)
    owners: dict[str, Counter[int | None]] = defaultdict(Counter)
    for run_index in range(SPREAD_RUN_COUNT):
        dice = ScenarioDice(seed=derive_seed(move.dice.model_dump_json().encode(), run_index).hex())
        state = play_move(game, position, move.copy_with(dice=dice))[-1].transition.state
        for standing in game.get_standings(state):
            points[standing.seat][standing.points] += 1
        for location, owner in position_format.get_owners(state).items():
            owners[location][owner] += 1
    return SandboxSpread(
        run_count=SPREAD_RUN_COUNT,
        points=[
            [OutcomeCount(value=value, count=count) for value, count in sorted(points[seat].items())]
            for seat in sorted(points)
        ],
        owners={
            location: [OutcomeCount(value=owner, count=count) for owner, count in counts.most_common()]
            for location, counts in owners.items()
            if counts[initial_owners[location]] < SPREAD_RUN_COUNT
        },
    )


def _complete_move(game: AnyGame, position: Position[Any], requested: SandboxMove) -> Move:
    """Returns `requested` with a random seed if it has no dice, and with its bots' orders."""
    dice = ScenarioDice(seed=draw_seed().hex()) if requested.dice == ScenarioDice() else requested.dice
    move = Move(actions=requested.actions, orders=requested.orders, dice=dice)
    if not requested.bots:
        return move
    bot_seed = derive_seed(dice.model_dump_json().encode(), "bots")
    return add_bot_orders(game, get_bot_advisor(game.name), position, move, requested.bots, bot_seed)


def _require_playing_seat(game: AnyGame, state: Any, seat: SeatIndex) -> None:
    living_seats = [standing.seat for standing in game.get_standings(state) if standing.alive]
    if seat not in living_seats or game.get_end_reason(state):
        raise RequestError("not_awaited", "That general gives no orders in this position.")
