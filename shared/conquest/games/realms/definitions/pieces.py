"""Value types: resources, territories, Forces, scrolls, pacts and Strength breakdowns."""

from typing import Annotated, Literal

from pydantic import Field

from conquest.core.model import Model
from conquest.engine.narration.text import format_count, join_with_and, to_plain_text
from conquest.engine.protocol import OMITTED_IF_NONE

MAX_REALM_COUNT = 8
MAX_ALLIANCE_PHASES = 10
MAX_OFF_LIMITS_COUNT = 6
MAX_TRIBUTE = 1000
REALM_LETTERS = "abcdefgh"

RealmNumber = Annotated[int, Field(strict=True, ge=0, lt=MAX_REALM_COUNT)]
Name = Annotated[str, Field(min_length=1, max_length=8)]
"""A territory's id, such as `M1`, or a Force's, such as `a2`."""

Crest = Literal["monarch", "general"]
Improvement = Literal["farm", "market"]
UnknownSpell = Literal["azoth", "brume", "cinnabar", "dolmen", "eidolon", "galena"]
"""The name of a scroll whose effect is dealt at setup."""
Spell = Literal["ward", "sunder", "halt", UnknownSpell]


class Resources(Model):
    coins: int = 0
    beans: int = 0
    riel: int = 0
    moments: int = 0

    def __add__(self, other: "Resources") -> "Resources":
        return Resources(
            coins=self.coins + other.coins,
            beans=self.beans + other.beans,
            riel=self.riel + other.riel,
            moments=self.moments + other.moments,
        )

    def __sub__(self, other: "Resources") -> "Resources":
        return self + Resources(coins=-other.coins, beans=-other.beans, riel=-other.riel, moments=-other.moments)

    def __str__(self) -> str:
        counted = ((self.coins, "Coin"), (self.beans, "Bean"), (self.riel, "Riel"), (self.moments, "Defining Moment"))
        parts = [f"{count} Riel" if noun == "Riel" else format_count(count, noun) for count, noun in counted if count]
        return to_plain_text(join_with_and(parts)) or "nothing"

    def can_afford(self, price: "Resources") -> bool:
        return all(available >= required for (_, available), (_, required) in zip(self, price, strict=True))

    def divide_by(self, share_count: int) -> "Resources":
        return Resources(
            coins=self.coins // share_count, beans=self.beans // share_count, riel=self.riel // share_count
        )


NO_RESOURCES = Resources()


class RealmLand(Model):
    owner: int | None = None
    output: Resources = NO_RESOURCES
    """Includes the output of the Improvement."""
    strongholds: int = 0
    improvement: Improvement | None = None
    gateway: bool = False
    pillaged: bool = False


class RealmForce(Model):
    realm: int
    at: str
    invasion_strength: int = 1


def format_force_id(realm: int, number: int) -> str:
    return f"{REALM_LETTERS[realm]}{number}"


def get_force_realm(force: str) -> int:
    return REALM_LETTERS.index(force[0])


def get_force_number(force: str) -> int:
    return int(force[1:])


class Scroll(Model):
    spell: Spell
    target: Name
    """A Force id for Halt, else a territory id."""


class AllianceTribute(Model):
    """What `payer` pays its ally in each phase of the alliance."""

    payer: RealmNumber
    coins: Annotated[int, Field(strict=True, ge=0, le=MAX_TRIBUTE)] = 0
    beans: Annotated[int, Field(strict=True, ge=0, le=MAX_TRIBUTE)] = 0

    @property
    def amount(self) -> Resources:
        return Resources(coins=self.coins, beans=self.beans)


class AllianceConditions(Model):
    passage_only: bool = False
    """A Force in the ally's land may only Move, Fortify or Disband."""
    tribute: AllianceTribute | None = None
    common_enemy: RealmNumber | None = None
    """A Realm to which neither ally may give a pact, a gift, land or Support."""
    off_limits: Annotated[tuple[Name, ...], Field(max_length=MAX_OFF_LIMITS_COUNT)] = ()
    """Territories that neither ally may enter or strike, unless it owns them."""


class RealmTerms(Model):
    kind: Literal["alliance", "vassalage"]
    realms: tuple[RealmNumber, RealmNumber]
    """In a vassalage, the Vassal and then the Overlord."""
    phases: Annotated[int, Field(strict=True, ge=1, le=MAX_ALLIANCE_PHASES)] | None = None
    """The duration of a bound alliance. None for an open alliance."""
    conditions: Annotated[AllianceConditions | None, OMITTED_IF_NONE] = None

    def is_between(self, realm: int, other: int) -> bool:
        return self.realms in ((realm, other), (other, realm))

    def get_partner(self, realm: int) -> int:
        first, second = self.realms
        return second if realm == first else first


class RealmPact(Model):
    terms: RealmTerms
    first: int
    last: int | None = None
    """`first` and `last` are the inclusive range of phases in which the pact is active. None is open-ended."""
    is_tribute_short: Annotated[bool | None, OMITTED_IF_NONE] = None
    """True if `last` was set because a tribute was not paid in full."""

    def is_active_in(self, phase: int) -> bool:
        return self.first <= phase and (self.last is None or phase <= self.last)


class RealmOffer(Model):
    terms: RealmTerms
    made_in: int
    signed: tuple[int, ...] = ()
    """The seats of the would-be Vassal that have signed."""
    sealed: tuple[int, ...] = ()
    """The Realms that have signed with the Monarch's crest."""


class StrengthBreakdown(Model):
    """The terms that sum to a territory's Strength."""

    forces: int = 0
    strongholds: int = 0
    fortifies: int = 0
    wards: int = 0
    attacks: int = 0
    sunders: int = 0

    @property
    def total(self) -> int:
        return self.forces + self.strongholds + self.fortifies + self.wards - self.attacks - self.sunders

    def list_terms(self) -> list[tuple[str, int]]:
        """Returns (singular name, signed value) for each term of `total` that is not 0."""
        terms = {
            "Force": self.forces,
            "Stronghold": self.strongholds,
            "Fortify": self.fortifies,
            "Ward": self.wards,
            "Attack": -self.attacks,
            "Sunder": -self.sunders,
        }
        return [(name, value) for name, value in terms.items() if value]

    def __str__(self) -> str:
        terms = [f"{'+' if value > 0 else '−'} {format_count(abs(value), name)}" for name, value in self.list_terms()]
        return " ".join(terms).removeprefix("+ ")
