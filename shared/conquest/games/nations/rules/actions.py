"""Applies a seat's orders, or plays for it after a timeout. Every function mutates `state`."""

from conquest.engine.dice import Dice
from conquest.games.nations.orders import END, NationOrder, Order
from conquest.games.nations.rules import nation_turn, order_dispatch, seats, turn_order
from conquest.games.nations.rules.computer.nation_selection import choose_best_nation
from conquest.games.nations.rules.computer.turn import play_turn
from conquest.games.nations.rules.order_handler import Quote, require
from conquest.games.nations.state import GameState


def apply_order(state: GameState, seat: int, order: Order) -> Quote:
    require(not state.outcome, "game_over", "The game is over.")
    require(not state.players[seat].resigned, "resigned", "You have resigned.")
    if order.type == "vote_to_end":
        seats.vote_to_end(state, seat)
    elif isinstance(order, NationOrder) and order.type == "choose":
        seats.choose_nation(state, seat, order.nation)
    elif order == END and state.is_choosing(seat):
        require(state.players[seat].nation is not None, "no_nation", "Choose a nation first.")
        seats.finish_selection(state)
    else:
        nation = seats.get_nation(state, seat)
        require(nation is not None and state.find_seat(nation) == seat, "no_nation", "You command no nation.")
        assert nation is not None
        return order_dispatch.execute_order(state, nation, order)
    return Quote()


def apply_orders(state: GameState, seat: int, orders: list[Order]) -> None:
    require(orders, "no_orders", "Give at least one order.")
    is_moving = bool(state.turns) and seats.get_awaited_seat(state) == seat
    for order in orders:
        apply_order(state, seat, order)
    if is_moving and state.turn.over:
        nation_turn.close_turn(state)
        state.players[seat].digest = []


def advance_game(state: GameState, dice: Dice) -> None:
    seat = seats.get_awaited_seat(state)
    if seat is not None and not state.choosing:
        state.log_event("timed_out", state.turn.nation, amount=seat)
        play_turn(state)
    elif seat is not None and state.players[seat].nation is None:
        seats.choose_nation(state, seat, choose_best_nation(state, seats.list_available_nations(state, seat)))
    elif seat is not None:
        seats.finish_selection(state)
    turn_order.run_computer_turns(state, dice)
