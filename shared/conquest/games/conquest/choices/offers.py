"""Builds the order form's offers and verdicts by calling each order type's handler."""

from typing import Any

from conquest.games.conquest.choices.attack_odds import AttackForecaster
from conquest.games.conquest.choices.models import Offer, Target, Verdict
from conquest.games.conquest.definitions.economy_constants import Purse
from conquest.games.conquest.definitions.fizzle_reasons import FIZZLE_REASONS, FizzleReason
from conquest.games.conquest.orders import (
    Assassinate,
    Attack,
    Build,
    Buy,
    Cyber,
    Influence,
    Missile,
    Move,
    Order,
    OrderType,
    Politick,
    Spy,
)
from conquest.games.conquest.rules.order_handler import OrderHandler
from conquest.games.conquest.rules.order_validation import ORDER_HANDLERS
from conquest.games.conquest.rules.rival_context import RivalContext
from conquest.games.conquest.rules.turn_context import EMPIRE, TurnContext
from conquest.games.conquest.state import GameState

TargetedOrder = Move | Attack | Missile | Influence | Spy | Cyber | Assassinate


def format_fizzle_reason(cause: FizzleReason) -> str:
    return f"{FIZZLE_REASONS[cause][0].upper()}{FIZZLE_REASONS[cause][1:]}."


class OfferBuilder:
    """Candidates are legal in `state`, the start of the turn. Fizzles are checked in `context`, at their phase."""

    def __init__(
        self, state: GameState, context: TurnContext, rivals: RivalContext, forecaster: AttackForecaster
    ) -> None:
        self.state, self.context, self.seat = state, context, rivals.seat
        self.rivals, self.forecaster = rivals, forecaster

    def build_offers(self, type_: OrderType, source: str) -> list[Offer]:
        handler = ORDER_HANDLERS[type_]
        if handler.has_source == (source == EMPIRE):
            return []
        orders = list(handler.list_candidates(self.state, self.seat, source))
        if handler.no_target_reason is None:
            return [self._build_untargeted_offer(handler, order) for order in orders]
        if not orders:
            return [Offer(type=type_, unavailable=handler.no_target_reason)]
        return [self._build_targeted_offer(handler, type_, orders)]

    def build_verdict(self, order: Order) -> Verdict:
        """Predicts the result of a drafted `order`. Call it immediately before the order is executed."""
        handler = ORDER_HANDLERS[order.type]
        cause = handler.get_fizzle_reason(self.context, self.seat, order)
        warning = self._get_warning(handler, order, cause)
        max_count = handler.get_max_count(self.context, self.seat, order)
        if cause:
            return Verdict(warning=warning)
        count = cost = forecast = None
        if max_count and isinstance(order, Build | Move | Attack):
            ordered = order.recruits if isinstance(order, Build) else order.count
            count = min(ordered, max_count)
            if count < ordered:
                reason = "the purse covers no more" if isinstance(order, Build) else "one soldier must stay home"
                warning = f"This will shrink from {ordered} to {count}: {reason}. {warning or ''}".strip()
        if isinstance(order, Build | Buy):
            price = self.context.terms.prices[order.unit if isinstance(order, Build) else order.asset]
            cost = Purse(price.money * (count or 1), price.energy * (count or 1))
        if isinstance(order, Attack):
            forecast = self.forecaster.forecast_attack(self.context, self.seat, order)
        return Verdict(warning=warning, count=count, most=max_count, cost=cost, forecast=forecast)

    def _get_warning(self, handler: OrderHandler[Any], order: Order, cause: FizzleReason | None) -> str | None:
        """`cause` is the reason why `order` would fizzle if no rival gave orders."""
        if cause:
            is_certain = handler.is_fizzle_certain(self.context, order, cause)
            unless = "" if is_certain else " unless its holder buys an asset there tonight"
            return f"This will fizzle{unless}: {FIZZLE_REASONS[cause]}."
        if warning := handler.find_warning(self.context, order):
            return warning
        risk = handler.find_fizzle_risk(self.rivals, order)
        return risk and f"This may fizzle: {risk}."

    def _build_untargeted_offer(self, handler: OrderHandler[Any], order: Build | Buy | Politick) -> Offer:
        cause = handler.get_fizzle_reason(self.context, self.seat, order)
        unit = order.unit if isinstance(order, Build) else None
        asset = order.asset if isinstance(order, Buy) else None
        piece = unit or asset
        return Offer(
            type=order.type,
            unit=unit,
            asset=asset,
            price=self.context.terms.prices[piece] if piece else None,
            most=None if cause else handler.get_max_count(self.context, self.seat, order),
            unavailable=cause and format_fizzle_reason(cause),
            warning=None if cause else self._get_warning(handler, order, None),
        )

    def _build_targeted_offer(self, handler: OrderHandler[Any], type_: OrderType, orders: list[TargetedOrder]) -> Offer:
        order_causes = [(order, handler.get_fizzle_reason(self.context, self.seat, order)) for order in orders]
        if all(cause and handler.is_fizzle_certain(self.context, order, cause) for order, cause in order_causes):
            causes = dict.fromkeys(cause for _, cause in order_causes if cause)
            return Offer(type=type_, unavailable=" ".join(map(format_fizzle_reason, causes)))
        targets = [self._build_target(handler, order, cause) for order, cause in order_causes]
        return Offer(type=type_, most=handler.get_max_count(self.context, self.seat, orders[0]), targets=targets)

    def _build_target(self, handler: OrderHandler[Any], order: TargetedOrder, cause: FizzleReason | None) -> Target:
        target_fields: dict[str, Any] = {"seat": order.seat} if isinstance(order, Cyber) else {"to": order.target}
        if cause and handler.is_fizzle_certain(self.context, order, cause):
            return Target(**target_fields, unavailable=format_fizzle_reason(cause))
        target_fields |= handler.get_target_details(self.context, self.seat, order)
        if isinstance(order, Attack):
            target_fields["forecast"] = self.forecaster.forecast_attack(self.context, self.seat, order)
        return Target(**target_fields, warning=self._get_warning(handler, order, cause))
