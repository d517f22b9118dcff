"""The second stage of a turn: any number of attacks, each resolved before the next is ordered."""

from typing import NamedTuple

from conquest.core.errors import RequestError
from conquest.engine.dice import Dice
from conquest.engine.dice_combat import resolve_combat
from conquest.games.domination.definitions.geography import NAMES, NEIGHBORS, REGION_BY_STATE
from conquest.games.domination.events import Event, RivalDestroyed, StateAttacked
from conquest.games.domination.orders import AttackState
from conquest.games.domination.rules.validation import require_in_range, validate_movement
from conquest.games.domination.state import GameState

MIN_GARRISON = 3


class AttackParameters(NamedTuple):
    send: int
    risk: int
    leave: int


def get_min_garrison(send: int) -> int:
    return min(MIN_GARRISON, send)


def list_targets(game_state: GameState, seat: int, source: str) -> list[str]:
    return [neighbor for neighbor in NEIGHBORS[source] if game_state.owners[neighbor] != seat]


def validate_attack(game_state: GameState, seat: int, order: AttackState) -> AttackParameters:
    """Returns `send`, `risk` and `leave` with defaults applied. Raises RequestError if the attack is illegal."""
    send = game_state.battalions[order.source] - 1 if order.send is None else order.send
    validate_movement(game_state, seat, order.source, order.target, send)
    if game_state.owners[order.target] == seat:
        raise RequestError("own_state", f"You already hold {NAMES[order.target]}.")
    risk, leave = (send if count is None else count for count in (order.risk, order.leave))
    require_in_range("risk", "The number risked", risk, 1, send)
    require_in_range("leave", "The number left in a conquered state", leave, get_min_garrison(send), send)
    return AttackParameters(send, risk, leave)


def apply_attack(game_state: GameState, seat: int, order: AttackState, dice: Dice) -> list[Event]:
    send, risk, leave = validate_attack(game_state, seat, order)
    source, target = order.source, order.target
    rival, defenders = game_state.owners[target], game_state.battalions[target]
    rounds, survivors, defenders_left = resolve_combat(send, defenders, 0, dice, "attack", retreat_at=send - risk)
    garrison = 0 if defenders_left else min(leave, survivors)
    game_state.battalions[source] -= send - survivors + garrison
    game_state.battalions[target] = defenders_left or garrison
    battle = StateAttacked(
        seat=seat,
        rival=rival,
        source=source,
        target=target,
        send=send,
        risk=risk,
        leave=leave,
        defenders=defenders,
        rounds=rounds,
        garrison=garrison,
    )
    return [battle] if defenders_left else _conquer_state(game_state, battle)


def _conquer_state(game_state: GameState, battle: StateAttacked) -> list[Event]:
    seat, rival, region = battle.seat, battle.rival, REGION_BY_STATE[battle.target]
    broken = rival is not None and region in game_state.list_regions(rival)
    game_state.owners[battle.target] = seat
    game_state.growing = [state for state in game_state.growing if state != battle.target]
    game_state.card_earned = True
    won = region in game_state.list_regions(seat)
    battle = battle.copy_with(region_won=region.name if won else None, region_broken=region.name if broken else None)
    if rival is None or game_state.list_states(rival):
        return [battle]
    cards = game_state.list_cards(rival)
    game_state.hands[seat] += game_state.hands[rival]
    game_state.hands[rival] = []
    game_state.fallen.append(rival)
    return [battle, RivalDestroyed(seat=seat, rival=rival, count=len(cards), cards=cards)]
