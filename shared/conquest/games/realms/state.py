"""The Realms game state. Game methods never mutate their input state: they modify a copy."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from conquest.core.model import Model
from conquest.engine.protocol import OMITTED_IF_NONE
from conquest.games.realms.definitions import geography
from conquest.games.realms.definitions.discoveries import DiscoveryState
from conquest.games.realms.definitions.pieces import (
    NO_RESOURCES,
    AllianceConditions,
    Crest,
    RealmForce,
    RealmLand,
    RealmOffer,
    RealmPact,
    Resources,
    Scroll,
)
from conquest.games.realms.orders import AnySealedOrder, ForceOrder, Parley, RoyalGift

Victory = Literal["land", "last_sovereign", "score"]


class RealmLetter(Model):
    """An inbox notification of a gift or a refused offer."""

    phase: int
    sender: int
    order: RoyalGift | Parley
    note: Annotated[str | None, OMITTED_IF_NONE] = None
    """The reason for a refusal, as a sentence."""


class Realm(Model):
    seats: tuple[int, ...]
    """The seats that have not resigned. A Realm with none is removed when the phase closes."""
    crests: dict[Crest, int]
    """The seat that holds each crest."""
    home: str
    forces_raised: int
    out_in: int | None = None
    treasury: Resources
    harvest: Resources | None = None
    """The output to collect this phase. None after collection."""
    scrolls: tuple[Scroll, ...] = ()
    orders: tuple[AnySealedOrder, ...] = ()
    letters: tuple[RealmLetter, ...] = ()

    @property
    def is_playing(self) -> bool:
        return bool(self.seats) and self.out_in is None

    @property
    def force_orders(self) -> list[ForceOrder]:
        return [order for order in self.orders if isinstance(order, ForceOrder)]

    def count_orders(self, order_type: str) -> int:
        return sum(order.type == order_type for order in self.orders)


@dataclass(slots=True)
class GameState:
    seats_a_realm: int
    last_phase: int
    realms: list[Realm]
    lands: dict[str, RealmLand]
    forces: dict[str, RealmForce]
    phase: int = 1
    pacts: list[RealmPact] = field(default_factory=list)
    offers: list[RealmOffer] = field(default_factory=list)
    treasure: bool = True
    """Whether the Crown's treasure is unclaimed."""
    discovery: Annotated[DiscoveryState | None, OMITTED_IF_NONE] = None
    """None in a game set up under rules version 1, which has no unknown scrolls, sites or alliance conditions."""
    victory: Victory | None = None
    victor: int | None = None
    """None for a victory on score."""
    map: geography.MapField = "wheel"

    def copy(self) -> "GameState":
        return replace(
            self,
            realms=self.realms.copy(),
            lands=self.lands.copy(),
            forces=self.forces.copy(),
            pacts=self.pacts.copy(),
            offers=self.offers.copy(),
        )

    def update_realm(self, realm: int, **changes: Any) -> None:
        self.realms[realm] = self.realms[realm].copy_with(**changes)

    def update_land(self, territory: str, **changes: Any) -> None:
        self.lands[territory] = self.lands[territory].copy_with(**changes)

    def credit_treasury(self, realm: int, resources: Resources) -> None:
        self.update_realm(realm, treasury=self.realms[realm].treasury + resources)

    def collect_harvest(self, realm: int) -> None:
        if (harvest := self.realms[realm].harvest) is not None:
            self.update_realm(realm, treasury=self.realms[realm].treasury + harvest, harvest=None)

    def remove_realm(self, realm: int) -> None:
        self.update_realm(realm, out_in=self.phase, orders=(), harvest=None)
        for force in self.list_forces(realm):
            del self.forces[force]
        for territory in self.list_territories(realm):
            self.update_land(territory, owner=None)
        self.pacts = [pact for pact in self.pacts if realm not in pact.terms.realms]

    def list_resigned_realms(self) -> list[int]:
        """The Realms that have resigned, and stay on the map until the phase closes."""
        return [
            realm_index for realm_index, realm in enumerate(self.realms) if realm.out_in is None and not realm.seats
        ]

    def copy_without_resigned(self) -> "GameState":
        """Returns a copy without resigned Realms. This phase's orders are resolved against it."""
        state = self.copy()
        for realm in self.list_resigned_realms():
            state.remove_realm(realm)
        return state

    def get_realm_index(self, seat: int) -> int:
        return seat // self.seats_a_realm

    def list_active_realms(self) -> list[int]:
        return [realm_index for realm_index, realm in enumerate(self.realms) if realm.is_playing]

    def list_territories(self, realm: int) -> list[str]:
        return [territory for territory, land in self.lands.items() if land.owner == realm]

    def list_forces(self, realm: int) -> list[str]:
        return [name for name, force in self.forces.items() if force.realm == realm]

    def list_forces_in(self, territory: str) -> list[str]:
        return [name for name, force in self.forces.items() if force.at == territory]

    def count_paid_forces(self, realm: int) -> int:
        """Counts the Forces of `realm`, and those that it has paid for this phase."""
        return len(self.list_forces(realm)) + sum(map(self.realms[realm].count_orders, ("raise", "levy")))

    def get_rumors(self) -> tuple[str, ...]:
        return self.discovery.rumors if self.discovery else ()

    def count_strongholds(self, realm: int) -> int:
        return sum(land.strongholds for land in self.lands.values() if land.owner == realm)

    def sum_output(self, realm: int) -> Resources:
        return sum((land.output for land in self.lands.values() if land.owner == realm), NO_RESOURCES)

    def compute_income(self, realm: int) -> Resources:
        """A Realm with no Stronghold collects nothing."""
        return self.sum_output(realm) if self.count_strongholds(realm) else NO_RESOURCES

    def get_adjacency(self) -> geography.Adjacency:
        gateways = frozenset(territory for territory, land in self.lands.items() if land.gateway)
        return geography.build_adjacency(len(self.realms), gateways, self.map)

    def is_allied(self, realm: int, other: int | None) -> bool:
        return other is not None and any(
            pact.terms.is_between(realm, other) and pact.is_active_in(self.phase) for pact in self.pacts
        )

    def is_hostile(self, realm: int, other: int) -> bool:
        return realm != other and not self.is_allied(realm, other)

    def list_conditions(self, realm: int, phase: int | None = None) -> list[tuple[int, AllianceConditions]]:
        """Returns (ally, conditions) for each conditional alliance of `realm` in `phase` (default: the current one)."""
        return [
            (pact.terms.get_partner(realm), pact.terms.conditions)
            for pact in self.pacts
            if pact.terms.conditions and realm in pact.terms.realms and pact.is_active_in(phase or self.phase)
        ]

    def find_common_enemies(self, realm: int, phase: int | None = None) -> set[int]:
        enemies = (conditions.common_enemy for _, conditions in self.list_conditions(realm, phase))
        return {enemy for enemy in enemies if enemy is not None}

    def find_off_limits(self, realm: int) -> set[str]:
        listed = (territory for _, conditions in self.list_conditions(realm) for territory in conditions.off_limits)
        return {territory for territory in listed if self.lands[territory].owner != realm}

    def has_passage_only(self, force: str) -> bool:
        """Returns whether `force` stands in the land of an ally that grants it only passage."""
        owner = self.lands[self.forces[force].at].owner
        return any(
            ally == owner and conditions.passage_only
            for ally, conditions in self.list_conditions(self.forces[force].realm)
        )

    def get_overlords(self, phase: int | None = None) -> dict[int, int]:
        """Maps each Vassal to its Overlord in `phase` (default: the current phase)."""
        active_terms = (pact.terms for pact in self.pacts if pact.is_active_in(phase or self.phase))
        return dict(terms.realms for terms in active_terms if terms.kind == "vassalage")

    def list_commanders(self, force: str) -> list[int]:
        """Returns the Realms that may order `force`."""
        realm = self.forces[force].realm
        overlord = self.get_overlords().get(realm)
        return [realm] if overlord is None else [realm, overlord]

    def list_forces_ordered_by_others(self, realm: int) -> list[str]:
        """Returns the Forces that `realm` commands jointly with another Realm and that the other has ordered."""
        others = (other for realm_index, other in enumerate(self.realms) if realm_index != realm)
        ordered = {order.force for other in others for order in other.force_orders}
        return [force for force in self.forces if force in ordered and realm in self.list_commanders(force)]

    def copy_visible_to(self, realm: int) -> "GameState":
        """Returns a copy without the data that is hidden from `realm`."""
        known = self.copy()
        for other in set(range(len(self.realms))) - {realm}:
            known.update_realm(other, treasury=NO_RESOURCES, harvest=None, scrolls=(), orders=(), letters=())
        known.offers = [offer for offer in self.offers if realm in offer.terms.realms]
        known.discovery = self.discovery and self.discovery.copy_visible_to(realm)
        return known
