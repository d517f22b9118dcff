"""Builds the choices that can follow a draft, and its preview, using only the state visible to the seat."""

from typing import get_args

from conquest.games.cube.choices.models import CubeChoices, PieceMove, PieceStrike, SelectedPiece
from conquest.games.cube.definitions.geometry import Space, get_board
from conquest.games.cube.definitions.strength import CubeClash, Pieces, Verdict, explain_clash
from conquest.games.cube.orders import Order
from conquest.games.cube.rules import movement, order_validation, placement, turn_order
from conquest.games.cube.rules.move_search import Route, build_orders, can_finish, find_attacker, search_routes
from conquest.games.cube.rules.piece_turn import PieceAction, PieceTurn, TurnProgress
from conquest.games.cube.rules.visibility import filter_state, get_visibility
from conquest.games.cube.state import GameState
from conquest.games.cube.view import ShownPiece, build_shown_pieces


def build_choices(state: GameState, seat: int, orders: list[Order]) -> CubeChoices:
    choices = CubeChoices(may_offer_draw=turn_order.can_offer_draw(state, seat))
    if seat != state.mover and not orders:
        return choices.copy_with(lacks="It is not your turn.")
    visibility = get_visibility(state, seat)
    visible_state = filter_state(state, visibility)
    draft = order_validation.parse_orders(visible_state, seat, visibility, orders)
    error = order_validation.find_incomplete_error(visible_state, draft)
    choices = choices.copy_with(
        lacks=error and error.reason, may_surrender=order_validation.can_surrender(visible_state, seat)
    )
    if visible_state.stage == "homes":
        return choices.copy_with(homes=[] if draft.home else placement.list_free_faces(visible_state))
    if piece_turn := draft.piece_turn:
        progress = movement.get_final_progress(piece_turn, draft.actions)
        pieces = movement.get_pieces_after(piece_turn, progress)
        return choices.copy_with(
            piece=_build_selected_piece(piece_turn, progress),
            events=movement.build_events(piece_turn, draft.actions),
            struck=[_build_strike((action,), action.clash) for action in draft.actions if action.clash],
            hunter=None if error else find_attacker(visible_state.geometry, pieces, progress.space),
            changes=_diff_pieces(visible_state, pieces),
        )
    pieces, events = placement.apply_placements(visible_state, seat, draft.placements)
    has_more = len(draft.placements) < placement.get_placement_limit(visible_state, seat)
    return choices.copy_with(
        places=[space for space in placement.list_open_spaces(visible_state, seat) if has_more and space not in pieces],
        may_select=visible_state.stage == "play" and not draft.placements,
        events=events,
        changes=_diff_pieces(visible_state, pieces),
    )


def _build_selected_piece(piece_turn: PieceTurn, progress: TurnProgress) -> SelectedPiece:
    next_actions = [
        piece_turn.simulate_action(progress, action_type, space)
        for action_type, space in piece_turn.list_legal_actions(progress)
    ]
    next_actions = [action for action in next_actions if can_finish(piece_turn, action.after)]
    return SelectedPiece(
        unit=piece_turn.unit,
        at=progress.space,
        steps_left=progress.steps_left,
        may_attack=progress.may_attack,
        moves=_list_moves(piece_turn, progress, next_actions),
        strikes=_list_strikes(piece_turn, progress, next_actions),
    )


def _list_moves(piece_turn: PieceTurn, progress: TurnProgress, next_actions: list[PieceAction]) -> list[PieceMove]:
    best: dict[Space, Route] = {}
    landings = [
        route for route in search_routes(piece_turn, progress, steps_only=True) if piece_turn.can_land(route[-1].after)
    ]
    for route in [*((action,) for action in next_actions if action.clash is None), *landings]:
        best.setdefault(route[-1].space, route)
    return [
        PieceMove(
            space=space,
            orders=build_orders(route),
            lands=piece_turn.can_land(route[-1].after),
            strength=piece_turn.get_force(progress, piece_turn.seat, space).strength,
        )
        for space, route in best.items()
        if space != progress.space
    ]


def _list_strikes(piece_turn: PieceTurn, progress: TurnProgress, next_actions: list[PieceAction]) -> list[PieceStrike]:
    get_rank = get_args(Verdict).index
    strikes = [_build_strike((action,), action.clash) for action in next_actions if action.clash]
    best = {strike.space: get_rank(strike.clash.verdict) for strike in _sort_strikes(strikes)[::-1]}
    from_elsewhere = {}
    for route in search_routes(piece_turn, progress):
        *approach, action = route
        if action.clash and approach and not any(earlier.clash for earlier in approach):
            rank = get_rank(action.clash.verdict)
            if rank < best.get(action.space, rank + 1) and can_finish(piece_turn, action.after):
                best[action.space], from_elsewhere[action.space] = rank, _build_strike(route, action.clash)
    return _sort_strikes([*strikes, *from_elsewhere.values()])


def _sort_strikes(strikes: list[PieceStrike]) -> list[PieceStrike]:
    return sorted(strikes, key=lambda strike: (get_args(Verdict).index(strike.clash.verdict), len(strike.orders)))


def _build_strike(route: Route, clash: CubeClash) -> PieceStrike:
    action_type, space, before, *_ = route[-1]
    return PieceStrike(
        space=space,
        deed=action_type,
        source=before.space,
        orders=build_orders(route),
        clash=clash,
        reason=explain_clash(clash),
    )


def _diff_pieces(visible_state: GameState, after: Pieces) -> dict[Space, ShownPiece | None]:
    # Chains do not cross links, so strengths are recomputed only on the changed boards.
    boards = tuple({get_board(space) for space, _ in visible_state.pieces.items() ^ after.items()})
    old, new = (
        build_shown_pieces(
            visible_state.geometry, {space: piece for space, piece in pieces.items() if space.startswith(boards)}
        )
        for pieces in (visible_state.pieces, after)
    )
    return {space: new.get(space) for space in sorted(old | new) if old.get(space) != new.get(space)}
