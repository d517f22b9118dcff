"""The mutable context shared by the steps that resolve a phase."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TypeVar

from conquest.engine.dice import Dice
from conquest.games.realms.definitions.geography import Adjacency
from conquest.games.realms.definitions.pieces import Resources, StrengthBreakdown
from conquest.games.realms.events import Event, ForceIdled, VoidReason
from conquest.games.realms.orders import ForceOrder
from conquest.games.realms.state import GameState

OrderT = TypeVar("OrderT")


@dataclass
class Resolution:
    state: GameState
    dice: Dice
    adjacency: Adjacency
    """The adjacency at the start of the phase."""
    events: list[Event] = field(default_factory=list)
    halted: set[str] = field(default_factory=set)
    orders: dict[str, ForceOrder] = field(default_factory=dict)
    """The effective order of each Force that is not idle."""
    strength_counts: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """The StrengthBreakdown field values of each territory."""
    rallies: Counter[tuple[str, int]] = field(default_factory=Counter)
    """What Rally scrolls add to an entry, by (territory, caster)."""
    disband_refunds: dict[int, Resources] = field(default_factory=dict)
    invasions: dict[str, dict[int, int]] = field(default_factory=dict)
    """For each territory, the total Invasion Strength of each Realm that invaded it."""

    def list_sealed_orders(self, kind: type[OrderT]) -> list[tuple[int, OrderT]]:
        """Returns (realm index, order) for each order of type `kind`, sorted independently of submission order."""
        return [
            (realm_index, order)
            for realm_index, realm in enumerate(self.state.realms)
            for order in sorted((order for order in realm.orders if isinstance(order, kind)), key=repr)
        ]

    def get_strength(self, territory: str) -> StrengthBreakdown:
        return StrengthBreakdown(**self.strength_counts[territory])

    def get_order_realm(self, order: ForceOrder) -> int:
        return self.state.forces[order.force].realm

    def is_allied_land(self, order: ForceOrder, territory: str) -> bool:
        return self.state.is_allied(self.get_order_realm(order), self.state.lands[territory].owner)

    def cancel_order(self, order: ForceOrder, reason: VoidReason) -> None:
        """Voids `order` and leaves its Force idle. No duplicate order replaces it."""
        del self.orders[order.force]
        self.events.append(ForceIdled(order=order, why=reason))
