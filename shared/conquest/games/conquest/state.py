"""The state of a war between turns. The rules mutate a copy, never the state that is passed in."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from conquest.engine.news_inputs import Border
from conquest.games.conquest.definitions.economy_constants import FIRST_TARIFF, TARIFFS, Tariff, TariffNumber
from conquest.games.conquest.definitions.field_types import OMITTED_IF_ZERO, JsonDataclass, NonNegativeInt
from conquest.games.conquest.definitions.geography import Geography, get_geography
from conquest.games.conquest.definitions.inflation import WeekTerms, compute_week_terms
from conquest.games.conquest.definitions.pieces import Asset, Unit

MAX_GENERAL_COUNT = 8

_get_owner = attrgetter("owner")


@dataclass(slots=True)
class Province(JsonDataclass):
    owner: NonNegativeInt | None = None
    money: NonNegativeInt = 0
    energy: NonNegativeInt = 0
    units: dict[Unit, NonNegativeInt] = field(default_factory=dict)
    assets: dict[Asset, NonNegativeInt] = field(default_factory=dict)
    influence: tuple[NonNegativeInt, ...] = ()
    """The seats with one push on it."""
    plots: tuple[NonNegativeInt, ...] = ()
    """The seats with a plot inside it."""

    @property
    def soldiers(self) -> int:
        return self.units.get("soldier", 0)

    @property
    def spare_soldiers(self) -> int:
        """The soldiers that can leave. One must remain."""
        return (self.units.get("soldier") or 1) - 1

    def copy(self) -> "Province":
        return Province(
            self.owner, self.money, self.energy, self.units.copy(), self.assets.copy(), self.influence, self.plots
        )

    def set_owner(self, owner: int | None) -> None:
        """Also clears every plot and push against the province."""
        self.owner, self.influence, self.plots = owner, (), ()

    def remove_agents(self) -> dict[Unit, int]:
        agents = self.units
        self.units = {"soldier": agents.pop("soldier")} if "soldier" in agents else {}
        return agents


@dataclass(slots=True)
class General(JsonDataclass):
    capital: str | None = None
    money: NonNegativeInt = 0
    energy: NonNegativeInt = 0
    probes: tuple[NonNegativeInt, ...] = ()
    """The rivals whose networks this general has probed."""

    def copy(self) -> "General":
        return General(self.capital, self.money, self.energy, self.probes)


@dataclass(frozen=True, slots=True)
class Elimination(JsonDataclass):
    """Generals who left the war at the same moment."""

    turn: int
    seats: tuple[int, ...]
    resigned: bool


class _GeographySlot(JsonDataclass):
    """Declares the slot in a base class, so that it is not a serialized field."""

    __slots__ = ("_geography",)
    _geography: Geography


@dataclass(slots=True)
class GameState(_GeographySlot):
    generals: list[General]
    provinces: dict[str, Province]
    borders: tuple[Border, ...] = ()
    sea_lanes: tuple[Border, ...] = ()
    turn: Annotated[int, Field(ge=1)] = 1
    initiative: int = 0
    classic: bool = False
    fallen: tuple[Elimination, ...] = ()
    """Earliest first."""
    resigned: dict[int, list[str]] = field(default_factory=dict)
    """The former provinces of each seat that resigned since the last turn. Locked orders may still target them."""
    tariff: TariffNumber = FIRST_TARIFF
    team_count: Annotated[int, OMITTED_IF_ZERO] = 0
    """The number of equal teams of consecutive seats, or 0 without teams."""

    @property
    def geography(self) -> Geography:
        """Stored on first use, because `get_geography` hashes every border. A state's borders never change."""
        try:
            return self._geography
        except AttributeError:
            # mypy overlooks the inherited slot.
            self._geography = get_geography(self.borders, self.sea_lanes)  # type: ignore[misc]
            return self._geography

    @property
    def constants(self) -> Tariff:
        return TARIFFS[self.tariff]

    @property
    def terms(self) -> WeekTerms:
        return self.get_terms(self.turn)

    def get_terms(self, turn: int) -> WeekTerms:
        constants = self.constants
        return compute_week_terms(constants, 1 if self.classic else (turn - 1) // constants.turns_a_week + 1)

    def get_living_seats(self) -> list[int]:
        owners = {province.owner for province in self.provinces.values()}
        return [seat for seat in range(len(self.generals)) if seat in owners]

    def is_alive(self, seat: int) -> bool:
        return seat in map(_get_owner, self.provinces.values())

    def get_acting_order(self) -> list[int]:
        """Returns the living seats in cyclic order, starting at the initiative."""
        return sorted(self.get_living_seats(), key=lambda seat: seat < self.initiative)

    def get_team(self, seat: int) -> int:
        """Returns the index of the team of `seat`. Without teams, each seat is its own team."""
        return seat * self.team_count // len(self.generals) if self.team_count else seat

    def get_team_seats(self, seat: int) -> list[int]:
        """Returns `seat` and its allies, living or not, in seat order."""
        if not self.team_count:
            return [seat]
        return [other for other in range(len(self.generals)) if self.get_team(other) == self.get_team(seat)]

    def is_ally(self, seat: int, other: int | None) -> bool:
        """True if `other` is a different seat in the team of `seat`."""
        if not self.team_count or other is None or other == seat:
            return False
        return self.get_team(seat) == self.get_team(other)

    def is_friendly(self, seat: int, other: int | None) -> bool:
        """True if `other` is `seat` or its ally."""
        return other == seat or self.is_ally(seat, other)

    def find_winner(self) -> int | None:
        """Returns the lowest living seat if only one team is left."""
        living = self.get_living_seats()
        return living[0] if len(set(map(self.get_team, living))) == 1 else None

    def get_provinces(self, seat: int) -> dict[str, Province]:
        """Returns the provinces of `seat` sorted by ID, so that no ledger depends on JSON key order."""
        provinces = self.provinces
        return {id_: provinces[id_] for id_ in sorted([id_ for id_, held in provinces.items() if held.owner == seat])}

    def count_units(self, seat: int, unit: Unit) -> int:
        """Returns the total of `unit` in all provinces of `seat`."""
        return sum([province.units.get(unit, 0) for province in self.provinces.values() if province.owner == seat])

    def has_unit(self, seat: int, unit: Unit) -> bool:
        for province in self.provinces.values():  # noqa: SIM110 (`any` takes twice as long)
            if province.owner == seat and unit in province.units:
                return True
        return False

    def copy(self) -> "GameState":
        return GameState(
            [general.copy() for general in self.generals],
            {id_: province.copy() for id_, province in self.provinces.items()},
            self.borders,
            self.sea_lanes,
            self.turn,
            self.initiative,
            self.classic,
            self.fallen,
            self.resigned.copy(),
            self.tariff,
            self.team_count,
        )


def with_seat(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(sorted({*seats, seat}))


def without_seat(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)
