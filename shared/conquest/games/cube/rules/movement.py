"""Validates a piece's orders against the visible state, then executes them against the full state."""

from collections.abc import Sequence

from conquest.core.errors import RequestError
from conquest.games.cube.definitions.geometry import Space
from conquest.games.cube.definitions.units import Piece
from conquest.games.cube.events import Event, PieceAttacked, PieceBlocked, PieceStepped
from conquest.games.cube.orders import ActionType, PieceActionOrder
from conquest.games.cube.rules.piece_turn import PieceAction, PieceTurn, TurnProgress
from conquest.games.cube.rules.visibility import Visibility
from conquest.games.cube.state import GameState


def select_piece(visible_state: GameState, seat: int, space: Space, visibility: Visibility) -> PieceTurn:
    if space not in visible_state.pieces or visible_state.pieces[space].seat != seat:
        raise RequestError("not_your_piece", f"You have no piece on {space}.")
    return PieceTurn(visible_state.geometry, visible_state.pieces, space, visibility)


def plan_actions(piece_turn: PieceTurn, orders: Sequence[PieceActionOrder]) -> list[PieceAction]:
    actions: list[PieceAction] = []
    for order in orders:
        progress = get_final_progress(piece_turn, actions)
        if (order.type, order.space) not in piece_turn.list_legal_actions(progress):
            raise _build_action_error(piece_turn, progress, order.type, order.space)
        actions.append(piece_turn.simulate_action(progress, order.type, order.space))
    return actions


def get_final_progress(piece_turn: PieceTurn, actions: Sequence[PieceAction]) -> TurnProgress:
    return actions[-1].after if actions else piece_turn.start


def execute_actions(state: GameState, start: Space, plan: list[PieceAction]) -> tuple[dict[Space, Piece], list[Event]]:
    """Returns (pieces, events). In Blind the plan can fail, leaving the piece on the last empty space it reached."""
    piece_turn = PieceTurn(state.geometry, state.pieces, start)
    actions: list[PieceAction] = []
    for expected in plan:
        progress = get_final_progress(piece_turn, actions)
        if expected.clash is None and (expected.type, expected.space) not in piece_turn.list_legal_actions(progress):
            break
        actions.append(piece_turn.simulate_action(progress, expected.type, expected.space))
        if actions[-1].after.space != expected.after.space:
            break
    # Drop trailing steps that cannot land: their events would reveal that the obstacle is an airship.
    while actions and actions[-1].type == "step" and not piece_turn.can_land(actions[-1].after):
        actions.pop()
    final_space = next((action.after.space for action in reversed(actions) if piece_turn.can_land(action.after)), start)
    events = build_events(piece_turn, actions)
    if plan and (len(actions) < len(plan) or final_space != plan[-1].after.space):
        events.append(PieceBlocked(type="halted", seat=piece_turn.seat, space=final_space))
    return get_pieces_after(piece_turn, get_final_progress(piece_turn, actions)._replace(space=final_space)), events


def get_pieces_after(piece_turn: PieceTurn, progress: TurnProgress) -> dict[Space, Piece]:
    pieces = dict(piece_turn.pieces)
    for space in progress.vacated:
        pieces.pop(space, None)
    pieces[progress.space] = Piece(piece_turn.seat, piece_turn.unit)
    return pieces


def build_events(piece_turn: PieceTurn, actions: Sequence[PieceAction]) -> list[Event]:
    events: list[Event] = []
    for action_type, space, before, after, clash in actions:
        if clash or action_type == "attack":
            defender = piece_turn.get_occupant(before, space)
            attack = PieceAttacked(
                seat=piece_turn.seat,
                unit=piece_turn.unit,
                source=before.space,
                target=space,
                charge=action_type == "charge",
                captured=clash is not None and clash.verdict == "captures",
                rival=defender.seat if defender else None,
                defender=defender.unit if defender else None,
                clash=clash,
            )
            events.append(attack)
        if after.space != before.space:
            events.append(
                PieceStepped(seat=piece_turn.seat, unit=piece_turn.unit, source=before.space, target=after.space)
            )
    return events


def _build_action_error(
    piece_turn: PieceTurn, progress: TurnProgress, action_type: ActionType, space: Space
) -> RequestError:
    unit, stats = piece_turn.unit, piece_turn.stats
    no_target = RequestError("no_target", f"There is no enemy on {space}.")
    if action_type == "advance":
        return RequestError(
            "no_advance", "Only infantry advances, straight after its attack captures a side neighbour."
        )
    if action_type == "attack":
        if not progress.may_attack:
            return RequestError("attack_spent", "A piece attacks once a turn.")
        if space not in piece_turn.geometry.list_within(progress.space, stats.range):
            return RequestError(
                "out_of_range", f"The {unit} attacks at 1 to {stats.range}, and {space} is out of range."
            )
        return no_target
    if action_type == "charge" and unit != "infantry":
        return RequestError("no_charge", "Only infantry charges.")
    if not progress.steps_left:
        return RequestError("steps_spent", f"The {unit} moves {stats.move} a turn, and has no step left.")
    if space not in piece_turn.list_exits(progress, by_airship=unit == "airship"):
        return RequestError("not_a_step", f"The {unit} cannot step from {progress.space} to {space}.")
    return no_target if action_type == "charge" else RequestError("blocked", f"The piece on {space} is in the way.")
