"""The mutable context in which one seat's orders are validated and applied."""

from dataclasses import dataclass, field

from conquest.core.errors import RequestError
from conquest.games.realms.definitions.pieces import Crest, RealmLand, Resources
from conquest.games.realms.definitions.refusals import REFUSAL_TEXT
from conquest.games.realms.events import Event
from conquest.games.realms.orders import Parley, RoyalGift, SealedOrder
from conquest.games.realms.state import GameState, Realm, RealmLetter

MAX_LETTER_COUNT = 8


@dataclass
class ActionContext:
    state: GameState
    seat: int
    events: list[Event] = field(default_factory=list)
    """The public events emitted so far."""
    informed_realms: set[int] = field(default_factory=set)
    """The other Realms that are notified of a secret action."""

    @property
    def realm_index(self) -> int:
        return self.state.get_realm_index(self.seat)

    @property
    def realm(self) -> Realm:
        return self.state.realms[self.realm_index]

    def has_crest(self, crest: Crest) -> bool:
        return self.realm.crests[crest] == self.seat

    def require_crest(self, crest: Crest) -> None:
        if not self.has_crest(crest):
            raise RequestError("no_crest", f"That takes the {crest.title()}’s crest, which your partner holds.")

    def require_territory(self, territory: str) -> RealmLand:
        if territory not in self.state.lands:
            raise RequestError("no_such_territory", f"This map has no territory {territory!r}.")
        return self.state.lands[territory]

    def require_force(self, force: str) -> None:
        if force not in self.state.forces:
            raise RequestError("no_such_force", f"No Force {force!r} is on the map. A new one takes orders next phase.")

    def require_other_realm(self, realm: int) -> None:
        if realm == self.realm_index or realm not in self.state.list_active_realms():
            raise RequestError("no_such_realm", "Name another Realm that is still in the game.")

    def require_funds(self, price: Resources) -> None:
        if not self.realm.treasury.can_afford(price):
            shortfall = {name: max(0, -balance) for name, balance in self.realm.treasury - price}
            raise RequestError("unaffordable", f"That costs {price}, and you are {Resources(**shortfall)} short.")

    def pay_price(self, price: Resources) -> None:
        self.require_funds(price)
        self.state.update_realm(self.realm_index, treasury=self.realm.treasury - price)

    def seal_order(self, order: SealedOrder) -> None:
        self.state.update_realm(self.realm_index, orders=(*self.realm.orders, order))

    def send_letter(self, realm: int, order: RoyalGift | Parley) -> None:
        """Appends `order` as a letter to the inboxes of both the sender and `realm`."""
        note = REFUSAL_TEXT[order.reason] if isinstance(order, Parley) and order.reason else None
        letter = RealmLetter(phase=self.state.phase, sender=self.realm_index, order=order, note=note)
        for reader in (self.realm_index, realm):
            self.state.update_realm(reader, letters=(*self.state.realms[reader].letters, letter)[-MAX_LETTER_COUNT:])
        self.informed_realms.add(realm)
