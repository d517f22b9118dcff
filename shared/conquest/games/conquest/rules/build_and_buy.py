"""Phase 7. Recruits units and buys assets at this week's prices, with funds that include this turn's income."""

from conquest.core.errors import RequestError
from conquest.games.conquest.definitions.fizzle_reasons import FizzleReason
from conquest.games.conquest.definitions.pieces import ASSETS, PIECE_SPECS, UNITS, Piece, add_pieces
from conquest.games.conquest.orders import Build, Buy
from conquest.games.conquest.rules import lazy_events
from conquest.games.conquest.rules.assassinations import find_empire_assassin_risk
from conquest.games.conquest.rules.order_handler import (
    OrderHandler,
    require_own_province,
)
from conquest.games.conquest.rules.rival_context import RivalContext
from conquest.games.conquest.rules.turn_context import TurnContext
from conquest.games.conquest.state import GameState


def validate_build(state: GameState, seat: int, order: Build) -> None:
    require_own_province(state, seat, order.province)
    if order.recruits > (cap := state.terms.get_recruit_cap(order.unit)):
        name = PIECE_SPECS[order.unit].name
        when = "" if cap == 1 else " this week"
        raise RequestError("over_recruit_cap", f"{name} recruits are capped at {cap} an order{when}.")


def list_build_candidates(state: GameState, seat: int, source: str) -> list[Build]:
    return [Build(source, unit) for unit in UNITS]


def get_build_fizzle_reason(context: TurnContext, seat: int, order: Build) -> FizzleReason | None:
    return _get_fizzle_reason(context, seat, order.unit, order.unit in context.provinces[order.province].units)


def execute_build(context: TurnContext, seat: int, index: int, order: Build) -> None:
    count = min(order.recruits, count_affordable(context, seat, order.unit))
    money, energy = _charge_purchase(context, seat, order.unit, count)
    add_pieces(context.provinces[order.province].units, order.unit, count)
    context.ledger.append(
        lazy_events.Recruited(seat, index, order.province, order.unit, count, order.recruits, money, energy)
    )


def get_max_recruit_count(context: TurnContext, seat: int, order: Build) -> int:
    return min(context.terms.get_recruit_cap(order.unit), count_affordable(context, seat, order.unit))


BUILD = OrderHandler[Build](
    validate_order=validate_build,
    list_candidates=list_build_candidates,
    get_fizzle_reason=get_build_fizzle_reason,
    execute_order=execute_build,
    get_max_count=get_max_recruit_count,
)


def validate_buy(state: GameState, seat: int, order: Buy) -> None:
    require_own_province(state, seat, order.province)


def list_buy_candidates(state: GameState, seat: int, source: str) -> list[Buy]:
    return [Buy(source, asset) for asset in reversed(ASSETS)]


def get_buy_fizzle_reason(context: TurnContext, seat: int, order: Buy) -> FizzleReason | None:
    return _get_fizzle_reason(context, seat, order.asset, order.asset in context.provinces[order.province].assets)


def execute_buy(context: TurnContext, seat: int, index: int, order: Buy) -> None:
    money, energy = _charge_purchase(context, seat, order.asset, 1)
    add_pieces(context.provinces[order.province].assets, order.asset)
    context.ledger.append(lazy_events.Bought(seat, index, order.province, order.asset, money, energy))


def find_buy_fizzle_risk(rivals: RivalContext, order: Buy) -> str | None:
    return find_empire_assassin_risk(rivals, "scientist") if PIECE_SPECS[order.asset].needs_scientist else None


BUY = OrderHandler[Buy](
    validate_order=validate_buy,
    list_candidates=list_buy_candidates,
    get_fizzle_reason=get_buy_fizzle_reason,
    execute_order=execute_buy,
    find_fizzle_risk=find_buy_fizzle_risk,
)


def count_affordable(context: TurnContext, seat: int, piece: Piece) -> int:
    general, price = context.generals[seat], context.terms.prices[piece]
    return min(general.money // price.money, general.energy // price.energy)


def _get_fizzle_reason(context: TurnContext, seat: int, piece: Piece, is_present: bool) -> FizzleReason | None:
    general, spec, price = context.generals[seat], PIECE_SPECS[piece], context.terms.prices[piece]
    if spec.one_a_province and is_present:
        return "already_has_one"
    if spec.needs_scientist and not context.state.has_unit(seat, "scientist"):
        return "no_scientist"
    if general.money < price.money:
        return "short_of_money"
    if general.energy < price.energy:
        return "short_of_energy"
    return None


def _charge_purchase(context: TurnContext, seat: int, piece: Piece, count: int) -> tuple[int, int]:
    general, price = context.generals[seat], context.terms.prices[piece]
    money, energy = price.money * count, price.energy * count
    general.money -= money
    general.energy -= energy
    return money, energy
