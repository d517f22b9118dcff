"""Samples random orders from `ConquestChoices`, for smoke tests and property tests."""

from collections.abc import Iterator
from random import Random

from conquest.engine.protocol import JsonCodec
from conquest.games.conquest.choices.models import ConquestChoices, Offer, Target
from conquest.games.conquest.orders import Order, OrderType

ORDER_CODEC = JsonCodec[Order](Order)


def sample_orders(choices: ConquestChoices, rng: Random) -> list[Order]:
    """Returns `choices.orders_left` legal orders, uniform over the offered types. They may conflict and fizzle."""
    by_type: dict[OrderType, list[Order]] = {}
    for order in list_offered_orders(choices):
        by_type.setdefault(order.type, []).append(order)
    types = rng.choices(list(by_type), k=choices.orders_left) if by_type else []
    return [rng.choice(by_type[type_]) for type_ in types]


def list_offered_orders(choices: ConquestChoices) -> Iterator[Order]:
    """Every order on offer, at its largest count and aimed at the least valuable piece."""
    for source, offers in [*choices.provinces.items(), (None, choices.empire)]:
        for offer in offers:
            if offer.unavailable:
                continue
            if not offer.targets:
                yield _build_order(offer, province=source, unit=offer.unit, asset=offer.asset)
            yield from (
                _build_targeted_order(offer, source, target) for target in offer.targets if not target.unavailable
            )


def _build_targeted_order(offer: Offer, source: str | None, target: Target) -> Order:
    aim = {"asset" if offer.type == "missile" else "unit": target.aims[-1]} if target.aims else {}
    return _build_order(offer, **{"from": source, "to": target.to, "seat": target.seat, **aim})


def _build_order(offer: Offer, **fields: str | int | None) -> Order:
    all_fields = {"type": offer.type, "count": offer.most, **fields}
    return ORDER_CODEC.load({name: value for name, value in all_fields.items() if value is not None})
