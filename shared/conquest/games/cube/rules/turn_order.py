"""Applies a turn, advances to the next seat, and handles eliminations and the end of the game."""

from collections.abc import Sequence

from conquest.core.errors import RequestError
from conquest.engine.protocol import Transition
from conquest.games.cube.definitions.units import SETUP_PIECE_COUNT
from conquest.games.cube.events import (
    CubeDrawOffered,
    CubeFinished,
    Event,
    ExitReason,
    FinishReason,
    HomeChosen,
    PieceAttacked,
    PiecePlaced,
    PlayEvent,
    SeatLeft,
    TurnPassed,
)
from conquest.games.cube.orders import ChooseHome, OfferCubeDraw, Order, PlacePiece
from conquest.games.cube.rules import movement, order_validation, placement
from conquest.games.cube.rules.visibility import filter_state, get_visibility
from conquest.games.cube.state import GameState

CubeTransition = Transition[GameState, Event]


def apply_action(state: GameState, seat: int, orders: list[Order]) -> CubeTransition:
    if orders == [OfferCubeDraw()]:
        return _offer_draw(state, seat)
    visibility = get_visibility(state, seat)
    visible_state = filter_state(state, visibility)
    draft = order_validation.parse_orders(visible_state, seat, visibility, orders)
    if error := order_validation.find_incomplete_error(visible_state, draft):
        raise error
    if draft.home:
        homes = state.homes | {seat: draft.home}
        return _advance_turn(state.copy_with(homes=homes), [HomeChosen(seat=seat, face=draft.home)])
    if draft.piece_turn:
        pieces, events = movement.execute_actions(state, draft.piece_turn.start.space, draft.actions)
    else:
        pieces, events = placement.apply_placements(state, seat, draft.placements)
    events = events or [TurnPassed(type="passed", seat=seat)]
    return _record_turn(state.copy_with(pieces=pieces), seat, events, surrenders=draft.surrenders)


def resolve_timeout(state: GameState) -> CubeTransition:
    seat = state.mover
    if seat is None:
        return Transition(state, [])
    timeout_event = TurnPassed(type="timed_out", seat=seat)
    if state.stage == "play":
        return _record_turn(state, seat, [timeout_event], surrenders=False)
    order: Order = (
        PlacePiece(space=placement.list_open_spaces(state, seat)[0], unit=state.options.allowed_units[0])
        if state.stage == "setup"
        else ChooseHome(face=placement.list_free_faces(state)[0])
    )
    step = apply_action(state, seat, [order])
    return Transition(step.state, [timeout_event, *step.events])


def resign_seat(state: GameState, seat: int) -> CubeTransition:
    after, exit_event = _remove_seat(state, seat, "resigned")
    return _advance_turn(after, [exit_event]) if seat == state.mover else _end_if_decided(after, [exit_event])


def can_offer_draw(state: GameState, seat: int) -> bool:
    return state.stage == "play" and not state.finish and seat in state.living_seats and seat not in state.offers


def _offer_draw(state: GameState, seat: int) -> CubeTransition:
    if not can_offer_draw(state, seat):
        raise RequestError("cannot_offer", "A draw is offered during play, and not while your last offer stands.")
    return _end_if_decided(state.copy_with(offers=state.offers | {seat: state.round}), [CubeDrawOffered(seat=seat)])


def _record_turn(state: GameState, seat: int, events: list[Event], *, surrenders: bool) -> CubeTransition:
    captured_seats = [event.rival for event in events if isinstance(event, PieceAttacked) and event.captured]
    earlier = [event for event in state.recent if isinstance(event, PlayEvent) and event.seat in state.living_seats]
    captures = state.captures.copy()
    captures[seat] += len(captured_seats)
    state = state.copy_with(
        captures=captures,
        recent=[*(event for event in earlier if event.seat != seat), *events],
        offers={} if captured_seats else state.offers,
    )
    if captured_seats or any(isinstance(event, PiecePlaced) for event in events):
        state = state.copy_with(stirred=state.round)
    exits: list[Event] = []
    for rival in dict.fromkeys(captured_seats):
        if rival is not None and not state.list_spaces(rival):
            state, exit_event = _remove_seat(state, rival, "eliminated")
            exits.append(exit_event)
    if surrenders and len(state.living_seats) > 1:
        state, exit_event = _remove_seat(state, seat, "surrendered")
        exits.append(exit_event)
    return _advance_turn(state, [*events, *exits])


def _remove_seat(state: GameState, seat: int, reason: ExitReason) -> tuple[GameState, SeatLeft]:
    pieces = {space: piece for space, piece in state.pieces.items() if piece.seat != seat}
    return state.copy_with(pieces=pieces, fallen=[*state.fallen, seat]), SeatLeft(seat=seat, how=reason)


def _end_if_decided(state: GameState, events: Sequence[Event]) -> CubeTransition:
    if len(state.living_seats) <= 1:
        return _end_game(state, events, "last_standing")
    if all(seat in state.offers for seat in state.living_seats):
        return _end_game(state, events, "agreed")
    return Transition(state, list(events))


def _advance_turn(state: GameState, events: Sequence[Event]) -> CubeTransition:
    transition = _end_if_decided(state, events)
    if transition.state.mover is None:
        return transition
    later = state.order[state.order.index(transition.state.mover) + 1 :]
    if next_seats := [seat for seat in later if seat not in state.fallen]:
        return Transition(state.copy_with(mover=next_seats[0]), list(events))
    return _advance_round(state.copy_with(mover=state.living_seats[0]), events)


def _advance_round(state: GameState, events: Sequence[Event]) -> CubeTransition:
    if state.stage != "play" and len(state.pieces) < SETUP_PIECE_COUNT * len(state.living_seats):
        return Transition(state.copy_with(stage="setup"), list(events))
    if state.rounds_left == 1:
        return _end_game(state, events, "last_round")
    if state.quiet_rounds_left == 1:
        return _end_game(state, events, "quiet")
    # An offer stays valid through the next round, so that every seat has a turn in which to answer.
    offers = {seat: offer_round for seat, offer_round in state.offers.items() if offer_round == state.round}
    return Transition(state.copy_with(stage="play", round=state.round + 1, offers=offers), list(events))


def _end_game(state: GameState, events: Sequence[Event], reason: FinishReason) -> CubeTransition:
    return Transition(state.copy_with(mover=None, finish=reason), [*events, CubeFinished(why=reason)])
