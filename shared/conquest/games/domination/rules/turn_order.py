"""Routes each order to its stage, advances turns and rounds, and ends the game."""

from collections.abc import Mapping, Sequence

from conquest.core.errors import RequestError
from conquest.engine.dice import Dice
from conquest.engine.protocol import Transition
from conquest.games.domination.events import CardEarned, Event, GeneralResigned, NeutralsGrew, TurnTimedOut
from conquest.games.domination.orders import (
    AttackState,
    DeployForces,
    EndTurn,
    Order,
    PlaceBattalions,
    TacticalMove,
    TradeSet,
)
from conquest.games.domination.rules import attack, deploy, move, reinforce
from conquest.games.domination.state import GameState


def apply_action(before: GameState, seat: int, orders: Sequence[Order], dice: Dice) -> Transition[GameState, Event]:
    if not orders:
        raise RequestError("no_orders", "Give at least one order.")
    if any(isinstance(order, AttackState) for order in orders[:-1]):
        raise RequestError("one_attack", "See how an attack ends before you give the next order.")
    if any(isinstance(order, TacticalMove | EndTurn) for order in orders[:-1]):
        raise RequestError("turn_ended", "No order can follow the one that ends your turn.")
    if before.stage == "deploy":
        raise RequestError("deploy_first", "The first turn begins when everyone has locked in a deployment.")
    if seat != before.mover:
        raise RequestError("not_your_turn", "It is not your turn.")
    game_state = before.copy()
    return Transition(game_state, [event for order in orders for event in _apply_order(game_state, seat, order, dice)])


def resolve_turn(before: GameState, submissions: Mapping[int, Sequence[Order]]) -> Transition[GameState, Event]:
    """Applies the deployments, or finishes the turn of a general who timed out."""
    game_state = before.copy()
    events: list[Event] = []
    if (mover := game_state.mover) is not None:
        events = [TurnTimedOut(seat=mover), *reinforce.apply_defaults(game_state, mover), *_end_turn(game_state, mover)]
    elif game_state.stage == "deploy":
        for seat in game_state.list_living_seats():
            order = deploy.validate_deployment(game_state, seat, submissions[seat]) if seat in submissions else None
            if order is None:
                events.append(TurnTimedOut(seat=seat))
            events.append(deploy.apply_deployment(game_state, seat, order))
        events += _advance_round(game_state)
    return Transition(game_state, events)


def resign_seat(before: GameState, seat: int) -> Transition[GameState, Event]:
    game_state = before.copy()
    events: list[Event] = [deploy.apply_deployment(game_state, seat, None)] if game_state.stage == "deploy" else []
    states, cards = game_state.list_states(seat), game_state.list_cards(seat)
    events.append(GeneralResigned(seat=seat, states=states, cards=len(cards)))
    game_state.owners |= dict.fromkeys(states)
    game_state.deck.discards += cards
    game_state.hands[seat] = []
    game_state.fallen.append(seat)
    _end_if_won(game_state)
    if seat == game_state.mover:
        events += _advance_turn(game_state, seat)
    return Transition(game_state, events)


def _apply_order(game_state: GameState, seat: int, order: Order, dice: Dice) -> list[Event]:
    match order:
        case DeployForces():
            raise RequestError("already_deployed", "Deployment is over. Place reinforcements instead.")
        case TradeSet():
            return [reinforce.trade_cards(game_state, seat, order.cards)]
        case PlaceBattalions():
            return [reinforce.place_battalions(game_state, seat, order.state, order.count)]
        case AttackState():
            reinforce.end_stage(game_state, seat)
            events = attack.apply_attack(game_state, seat, order, dice)
            _end_if_won(game_state)
            return events
        case TacticalMove():
            reinforce.end_stage(game_state, seat)
            return [move.apply_move(game_state, seat, order), *_end_turn(game_state, seat)]
        case EndTurn():
            reinforce.end_stage(game_state, seat)
            return _end_turn(game_state, seat)


def _end_turn(game_state: GameState, seat: int) -> list[Event]:
    drawn = [_draw_card(game_state, seat)] if game_state.card_earned else []
    return [*drawn, *_advance_turn(game_state, seat)]


def _draw_card(game_state: GameState, seat: int) -> CardEarned:
    if reshuffled := not game_state.deck.pile:
        game_state.deck.shuffle()
    held_card = game_state.deck.draw()
    game_state.hands[seat].append(held_card)
    return CardEarned(seat=seat, receipt=held_card.receipt, reshuffled=reshuffled, card=held_card.card)


def _advance_turn(game_state: GameState, seat: int) -> list[Event]:
    game_state.card_earned = False
    for later in game_state.order[game_state.order.index(seat) + 1 :]:
        if later not in game_state.fallen:
            return [reinforce.begin_turn(game_state, later)]
    grown = {state: game_state.battalions[state] + 1 for state in game_state.growing}
    game_state.battalions |= grown
    return [*([NeutralsGrew(battalions=grown)] if grown else []), *_advance_round(game_state)]


def _advance_round(game_state: GameState) -> list[Event]:
    game_state.round += 1
    if game_state.round <= game_state.last_round:
        return [reinforce.begin_turn(game_state, game_state.list_living_seats()[0])]
    _end_game(game_state)
    return []


def _end_if_won(game_state: GameState) -> None:
    if len(game_state.list_living_seats()) <= 1:
        _end_game(game_state)


def _end_game(game_state: GameState) -> None:
    game_state.stage, game_state.mover, game_state.reserve, game_state.card_earned = "over", None, 0, False
