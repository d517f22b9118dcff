"""Formats pieces, orders and weather effects for use in sentences."""

from collections.abc import Mapping

from conquest.engine.narration.text import (
    LiteralText,
    Text,
    add_article,
    format_signed,
    format_text,
    join_with_and,
    pluralize_noun,
    spell_number,
)
from conquest.engine.news_inputs import NewsSourced
from conquest.games.conquest import orders
from conquest.games.conquest.definitions.pieces import PIECE_SPECS, Piece, PieceT
from conquest.games.conquest.narration.turn_data import NameFormatter, TurnData

CARD_EFFECTS = {
    "money": "every province pays {factor} money",
    "energy": "every province pays {factor} energy",
    "attack": "every attack has {bonus} on its top die",
    "defense": "every defense has {bonus} on its top die",
    "diplomacy": "one Influence order wins a neutral province",
    "cyber": "one cyberattack is enough to breach",
    "assassination": "one attempt is enough to kill",
}
LOCAL_EFFECTS = {
    "money": "the province pays {factor} money",
    "energy": "the province pays {factor} energy",
    "attack": "attacks from the province have {bonus} on the top die",
    "defense": "its defenders have {bonus} on the top die",
}
ORDERS = {
    "move": "move {count:soldier} from {source} to {target}",
    "attack": "attack {target} from {source} with {count:soldier}",
    "missile": "fire a missile from {source} at {target}",
    "influence": "influence {target} from {source}",
    "spy": "sabotage {target}",
    "cyber": "launch a cyberattack on {rival}",
    "assassinate": "send an assassin from {source} into {target}",
    "build": "recruit {pieces} in {province}",
    "buy": "buy {pieces} in {province}",
    "politick": "politick in {province}",
}


def get_piece_name(kind: Piece) -> str:
    return PIECE_SPECS[kind].name.lower()


def format_pieces(kind: Piece, count: int = 1) -> str:
    name = get_piece_name(kind)
    return add_article(name) if count == 1 else f"{spell_number(count)} {pluralize_noun(count, name)}"


def format_stock(counts: Mapping[PieceT, int]) -> Text:
    return join_with_and(format_pieces(kind, count) for kind, count in counts.items())


def format_effect(template: str, value: int | float | None) -> Text:
    return format_text(template, factor=f"×{value or 0:g}", bonus=format_signed(value or 0))


def format_effect_as_prose(template: str, value: int | float | None, **values: str) -> Text:
    change = (value or 0) - 1
    factor = f"{abs(change):.0%} {'less' if change < 0 else 'more'}"
    return format_text(template, factor=factor, bonus=format_signed(value or 0), **values)


def format_title(source: NewsSourced, default: str) -> Text:
    return ("“", LiteralText(source.name), "”") if source.name else (default,)


def format_weather_cause(turn_data: TurnData, cause: str, index: int) -> Text:
    if cause == "card":
        return format_title(turn_data.weather.cards[index], "card")
    return format_title(turn_data.weather.local[index], "local event")


def format_owned_province(turn_data: TurnData, province: str, seat: int | None) -> Text:
    """Returns text such as "Ada’s Lima" or "neutral Lima"."""
    owner = ("neutral",) if seat is None else format_text("{who}’s", who=turn_data.format_general(seat))
    return format_text("{owner} {place}", owner=owner, place=turn_data.format_province(province))


def get_order_provinces(order: orders.Order) -> dict[str, str]:
    return {role: getattr(order, role) for role in ("source", "target", "province") if hasattr(order, role)}


def format_order(names: NameFormatter, order: orders.Order) -> Text:
    """Finishes the sentence "It was an order to …"."""
    places = {role: names.format_province(province) for role, province in get_order_provinces(order).items()}
    match order:
        case orders.Move() | orders.Attack():
            return format_text(ORDERS[order.type], count=order.count, **places)
        case orders.Build():
            return format_text(ORDERS[order.type], pieces=format_pieces(order.unit, order.recruits), **places)
        case orders.Buy():
            return format_text(ORDERS[order.type], pieces=format_pieces(order.asset), **places)
        case orders.Cyber():
            return format_text(ORDERS[order.type], rival=names.format_general(order.seat))
    return format_text(ORDERS[order.type], **places)
