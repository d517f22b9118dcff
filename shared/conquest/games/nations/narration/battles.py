"""Explains an attack. Nations rolls no dice for one, so the explanation names the price that was paid."""

from conquest.engine.narration.battles import Battle, BattleFactor, BattleSide
from conquest.engine.narration.text import Text, capitalize_text, format_count, format_sentence
from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.costs import PriceRow
from conquest.games.nations.events import Event, Kind
from conquest.games.nations.narration.event_text import EventFormatter

RULE = "Nothing is rolled. An attack succeeds if the attacker pays its price in take points."
PRICE_ROWS: dict[Kind, tuple[PriceRow, ...]] = {
    "took": (costs.HELD_LAND, costs.BESIDE_CAPITAL),
    "stormed": (costs.FORT, costs.FORT_THEIR_BORDER, costs.NEAR_FORT),
    "wore_down": (costs.FORT, costs.FORT_THEIR_BORDER, costs.NEAR_FORT),
    "seized": (costs.CAPITAL, costs.CAPITAL_FORT),
    "retook": (costs.SEIZED, costs.RETAKEN_FORT),
}
"""The usual prices for each kind of attack. Shown for an event that has no `price`."""


def explain_attack(formatter: EventFormatter, event: Event) -> Battle | None:
    """Returns None unless `event` is an attack on another nation's territory."""
    if event.kind not in PRICE_ROWS or event.place is None or event.other is None:
        return None
    factors = [BattleFactor("capital", 1)] if event.kind in ("seized", "retook") else []
    if event.kind == "stormed":
        factors.append(BattleFactor("forts" if event.amount > 1 else "fort", event.amount))
    territory = formatter.map_data.cells[event.place].name
    attacker = BattleSide(
        name=capitalize_text(formatter.format_nation(event.nation)),
        side=None if event.nation is None else formatter.seats.get(event.nation),
        role="attacker",
        is_winner=True,
    )
    defender = BattleSide(
        name=capitalize_text(formatter.format_nation(event.other)),
        side=formatter.seats.get(event.other),
        role="defender",
        is_winner=False,
        force="No fort" if event.kind == "took" else "",
        losses=format_count(1, "fort") if event.kind == "wore_down" else territory,
        factors=factors,
    )
    return Battle(
        territory, [attacker, defender], formatter.format_events([event]), RULE, [_format_price(formatter, event)]
    )


def _format_price(formatter: EventFormatter, event: Event) -> Text:
    if event.price is not None:
        return format_sentence(
            "{nation} paid {price:#take point}.", nation=formatter.format_nation(event.nation), price=event.price
        )
    prices = "; ".join(
        [f"{row.name.lower()}, {row.home} at home and {row.foreign} abroad" for row in PRICE_ROWS[event.kind]]
    )
    return (f"The usual prices on Earth: {prices}.",)
