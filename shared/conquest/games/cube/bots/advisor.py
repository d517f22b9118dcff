"""Chooses a Cube bot's turn: ranks candidates by a heuristic, then evaluates enemy replies to the best few."""

from math import inf
from random import Random
from typing import NamedTuple

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import BotAdvisor, BotLevel
from conquest.games.cube.bots import setup
from conquest.games.cube.bots.candidates import STRENGTH_VALUE, Plan, Planner
from conquest.games.cube.bots.threats import estimate_threat
from conquest.games.cube.definitions.geometry import Space
from conquest.games.cube.definitions.strength import Pieces, compute_force
from conquest.games.cube.definitions.units import MAX_STRENGTH, Piece
from conquest.games.cube.orders import (
    OfferCubeDraw,
    Order,
    PieceActionOrder,
    SelectPiece,
    SurrenderPieces,
)
from conquest.games.cube.rules import movement, order_validation, turn_order
from conquest.games.cube.rules.move_search import build_orders
from conquest.games.cube.rules.scoring import count_pieces
from conquest.games.cube.rules.visibility import filter_state, get_visibility
from conquest.games.cube.state import GameState


class LevelConfig(NamedTuple):
    piece_count: int
    """The maximum number of pieces to generate plans for."""
    plan_count: int
    """The number of top plans that are evaluated in full."""
    enemy_count: int
    """The maximum number of enemy pieces whose replies are searched."""
    noise: float
    target_piece_count: int
    """The army size below which new pieces have their full value."""
    max_rival_lead: float
    """The piece deficit that a bot accepts. At 0, bots would match each other's placements and never attack."""


LEVEL_CONFIGS: dict[BotLevel, LevelConfig] = {
    "easy": LevelConfig(piece_count=4, plan_count=2, enemy_count=0, noise=30, target_piece_count=9, max_rival_lead=inf),
    "normal": LevelConfig(
        piece_count=12, plan_count=5, enemy_count=4, noise=6, target_piece_count=12, max_rival_lead=3
    ),
    "hard": LevelConfig(piece_count=36, plan_count=30, enemy_count=9, noise=2, target_piece_count=12, max_rival_lead=3),
}
RISK_WEIGHT = 0.8


class CubeAdvisor:
    def choose_orders(
        self, state: GameState, seat: int, level: BotLevel, day: DayInputs, seed: bytes, last_turn: int | None
    ) -> list[Order]:
        rng, visibility = Random(seed), get_visibility(state, seat)
        visible_state = filter_state(state, visibility)
        if seat != state.mover:
            return []
        if state.stage != "play":
            return setup.choose_setup_orders(visible_state, seat, rng)
        if _should_accept_draw(state, seat):
            return [OfferCubeDraw()]
        max_rival_piece_count = max(count for rival, count in enumerate(count_pieces(state)) if rival != seat)
        if _should_surrender(state, seat, max_rival_piece_count):
            return [SurrenderPieces()]
        config = LEVEL_CONFIGS[level]
        target_piece_count = max(config.target_piece_count, max_rival_piece_count - config.max_rival_lead)
        return _choose_turn(Planner(visible_state, seat, visibility, target_piece_count), config, rng)


def _should_accept_draw(state: GameState, seat: int) -> bool:
    """Accepts an existing offer when behind on captures. A bot never makes the first offer."""
    return _is_behind(state, seat) and bool(state.offers) and turn_order.can_offer_draw(state, seat)


def _should_surrender(state: GameState, seat: int, max_rival_piece_count: int) -> bool:
    """Surrenders a lost two-player game, so that the winner need not chase the last pieces."""
    is_lost = len(state.living_seats) == 2 and _is_behind(state, seat) and max_rival_piece_count >= MAX_STRENGTH
    return is_lost and order_validation.can_surrender(state, seat)


def _is_behind(state: GameState, seat: int) -> bool:
    return any(state.captures[rival] > state.captures[seat] for rival in state.living_seats)


def _choose_turn(planner: Planner, config: LevelConfig, rng: Random) -> list[Order]:
    """Branch and bound: costs are not negative, so a plan's heuristic value bounds its full value."""
    visible_state, seat = planner.visible_state, planner.seat

    def estimate_risk(pieces: Pieces, near: Space, cutoff: float) -> float:
        geometry = visible_state.geometry
        return RISK_WEIGHT * estimate_threat(geometry, pieces, seat, near, config.enemy_count, cutoff / RISK_WEIGHT)

    plans = planner.generate_plans(config.piece_count, rng)
    for plan in plans:
        plan.value += rng.random() * config.noise
    best_value, best_plan = -inf, None
    if open_spaces := planner.list_placement_spaces():
        pieces = visible_state.pieces | dict.fromkeys(open_spaces, Piece(seat, visible_state.options.allowed_units[0]))
        best_value = planner.new_piece_value * len(open_spaces) - estimate_risk(pieces, open_spaces[0], inf)
    for plan in sorted(plans, key=lambda plan: -plan.value)[: config.plan_count]:
        if plan.value <= best_value:
            break
        pieces = movement.get_pieces_after(plan.piece_turn, plan.end)
        value = plan.value - _estimate_chain_split_cost(plan, pieces)
        if value > best_value:
            value -= estimate_risk(pieces, plan.end.space, cutoff=value - best_value)
        if value > best_value:
            best_value, best_plan = value, plan
    return _build_orders(best_plan, rng) if best_plan else setup.build_placements(visible_state, seat, open_spaces)


def _estimate_chain_split_cost(plan: Plan, after: Pieces) -> float:
    """Returns the cost of the strength lost if the move splits the piece's chain."""
    piece_turn, start = plan.piece_turn, plan.piece_turn.start
    neighbors = [
        space
        for space in piece_turn.geometry.list_touching(start.space)
        if space in after and after[space].seat == piece_turn.seat
    ]
    old_strength = piece_turn.get_force(start, piece_turn.seat, start.space).strength
    weakest = min(
        (compute_force(piece_turn.geometry, after, piece_turn.seat, space).strength for space in neighbors),
        default=old_strength,
    )
    return STRENGTH_VALUE * max(0, old_strength - 1 - weakest)


def _build_orders(plan: Plan, rng: Random) -> list[Order]:
    """Builds the orders for `plan`. In Blind, an unused attack targets a random unseen space."""
    piece_turn = plan.piece_turn
    unseen = [
        space
        for action_type, space in piece_turn.list_legal_actions(plan.end)
        if action_type == "attack" and space not in piece_turn.pieces
    ]
    blind_attack = [PieceActionOrder(type="attack", space=rng.choice(unseen))] if unseen else []
    return [SelectPiece(space=piece_turn.start.space), *build_orders(plan.route), *blind_attack]


ADVISOR: BotAdvisor[GameState, list[Order]] = CubeAdvisor()
