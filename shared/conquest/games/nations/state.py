"""The stored game state. Nations and territories are indexes; the aliens are the last nation."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from conquest.engine.protocol import JsonCodec
from conquest.games.nations.definitions.geography import Geography, build_geography
from conquest.games.nations.definitions.map_data import Link, MapData, load_map_data
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.rules_versions import ALIEN_DEALS_VERSION, CURRENT_VERSION, OWN_HOME_VERSION
from conquest.games.nations.definitions.scenarios import FORCED_SCHEDULE, SCENARIOS, Scenario, Schedule
from conquest.games.nations.definitions.state_models import (
    Alliance,
    Invasion,
    Nation,
    NuclearState,
    Offer,
    Player,
    Ship,
    SortedIntSet,
    Station,
    Turn,
)
from conquest.games.nations.events import Event, Kind

Outcome = Literal["majority", "last_round", "victory", "truce", "defeat", "agreed", "resigned"]
ALIENS_NAME = "Hozzlerns"


@dataclass
class GameState:
    options: NationsOptions
    nations: list[Nation]
    order: list[int]
    players: list[Player]
    choosing_order: list[int]
    round: int = 1
    choosing: list[int] = field(default_factory=list)
    """The seats that choose a nation before the round begins."""
    to_play: list[int] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    """A stack: the last turn is in progress, and earlier ones were interrupted by a revolt."""
    outcome: Outcome | None = None

    holders: dict[int, int] = field(default_factory=dict)
    borders: dict[int, int] = field(default_factory=dict)
    capitals: dict[int, int] = field(default_factory=dict)
    """The owner of each capital, regardless of who holds it."""
    secondary: SortedIntSet = field(default_factory=set)
    forts: dict[int, int] = field(default_factory=dict)
    silos: list[int] = field(default_factory=list)
    """Oldest first."""
    spaceports: SortedIntSet = field(default_factory=set)
    regrouped: dict[int, int] = field(default_factory=dict)
    """The territory of each cell that a split or a merge has moved."""
    built_links: list[Link] = field(default_factory=list)

    alliances: list[Alliance] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    nuclear: NuclearState = field(default_factory=NuclearState)
    moon_opens: int = FORCED_SCHEDULE.latest_moon_round
    stations: list[Station] = field(default_factory=list)
    ships: list[Ship] = field(default_factory=list)
    invasion: Invasion | None = None
    serial: int = 0
    setup_rules_version: int = OWN_HOME_VERSION
    """The version that the war was set up under. States stored before version 3 lack it."""

    log: Annotated[list[Event], Field(exclude=True)] = field(default_factory=list)
    """The events of the step that is being played."""
    rules_version: Annotated[int, Field(exclude=True)] = field(default=CURRENT_VERSION, compare=False)
    """The version of the step that is being played. It is not stored, so a loaded war plays under the current one."""

    @property
    def has_version_3_rules(self) -> bool:
        return self.setup_rules_version >= ALIEN_DEALS_VERSION

    @property
    def schedule(self) -> Schedule:
        return self.options.schedule if self.has_version_3_rules else FORCED_SCHEDULE

    @property
    def max_round(self) -> int:
        """The last round if the invasion starts as late as `schedule` allows."""
        return self.scenario.get_last_round(self.schedule)

    @property
    def scenario(self) -> Scenario:
        return SCENARIOS[self.options.scenario]

    @property
    def map_data(self) -> MapData:
        return load_map_data(self.scenario.map)

    @cached_property
    def map(self) -> Geography:
        return build_geography(self.map_data, frozenset(self.regrouped.items()), tuple(self.built_links))

    def invalidate_map(self) -> None:
        vars(self).pop("map", None)

    @property
    def phase(self) -> int:
        """1 until the Moon opens, 2 until the invasion, and then 3."""
        if self.invasion:
            return 3
        return 2 if self.scenario.has_space and self.round >= self.moon_opens else 1

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    def is_choosing(self, seat: int) -> bool:
        """Whether `seat` is the next to choose a nation."""
        return self.choosing[:1] == [seat]

    def is_to_move(self, nation: int) -> bool:
        return bool(self.turns) and self.turn.nation == nation and not self.turn.rebels and not self.turn.over

    @property
    def aliens(self) -> int:
        return len(self.nations) - 1

    def get_name(self, nation: int) -> str:
        return ALIENS_NAME if nation == self.aliens else self.map_data.nations[nation].name

    def get_origin(self, nation: int) -> str:
        return self.map_data.cells[self.map_data.nations[nation].capital].continent

    def list_free_nations(self) -> list[int]:
        """In turn order, and without the aliens."""
        return [nation for nation in self.order if self.nations[nation].status == "free"]

    def get_lands(self, *nations: int) -> set[int]:
        return {land for land, holder in self.holders.items() if holder in nations}

    def count_earth_lands(self, *nations: int) -> int:
        return len(self.get_lands(*nations) & self.map.earth)

    def get_border(self, *nations: int) -> set[int]:
        return {land for land, owner in self.borders.items() if owner in nations}

    def list_own_capitals(self, nation: int) -> list[int]:
        """The capitals that `nation` both owns and holds."""
        return sorted(land for land, owner in self.capitals.items() if owner == nation == self.holders.get(land))

    def list_occupied(self, *nations: int) -> list[int]:
        return [
            other
            for other in self.order
            if (nation_state := self.nations[other]).status == "occupied"
            and nation_state.capital is not None
            and self.holders.get(nation_state.capital) in nations
        ]

    def list_neighbors(self, lands: Collection[int]) -> list[int]:
        """The free nations that these lands are linked to, in turn order."""
        holders = {self.holders.get(land) for land in self.map.get_adjacent(lands)}
        return [nation for nation in self.order if nation in holders]

    def find_alliance(self, nation: int) -> Alliance | None:
        return next((alliance for alliance in self.alliances if nation in alliance.members), None)

    def get_team(self, nation: int) -> list[int]:
        """`nation` and its allies, in turn order."""
        alliance = self.find_alliance(nation)
        return alliance.members if alliance else [nation]

    def get_upkeep_homes(self, nation: int) -> set[str]:
        """The continents where `nation` pays home upkeep: its own and its allies'."""
        return {self.nations[member].home for member in self.get_team(nation)}

    def get_homes(self, nation: int) -> set[str]:
        """The continents that count as home for `nation`'s prices, footholds and continent bonuses."""
        if self.rules_version < OWN_HOME_VERSION:
            return self.get_upkeep_homes(nation)
        return {self.nations[nation].home}

    def list_subjects(self, *masters: int) -> list[int]:
        return [other for other, nation_state in enumerate(self.nations) if nation_state.master in masters]

    def list_friends(self, nation: int) -> list[int]:
        """`nation`'s team, its master, and its team's subjects."""
        team, master = self.get_team(nation), self.nations[nation].master
        return [*team, *self.list_subjects(*team), *([] if master is None else [master])]

    def list_truce_partners(self, nation: int) -> list[int]:
        """For the aliens, the nations that have a truce with them. For such a nation, the aliens."""
        if nation == self.aliens:
            return [other for other in self.order if self.nations[other].truce_until is not None]
        return [] if self.nations[nation].truce_until is None else [self.aliens]

    def list_at_peace(self, nation: int) -> list[int]:
        """The nations that `nation` cannot attack: its friends and its truce partners."""
        return self.list_friends(nation) + self.list_truce_partners(nation)

    def find_largest_alien_enemy(self) -> int | None:
        """The free nation with most territories, among those that the aliens may attack."""
        at_peace, sizes = self.list_at_peace(self.aliens), Counter(self.holders.values())
        enemies = [nation for nation in self.list_free_nations() if nation not in at_peace]
        return max(enemies, key=sizes.__getitem__, default=None)

    def list_alien_ships(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.owner == self.aliens]

    def has_spaceport(self, nation: int) -> bool:
        team = self.get_team(nation)
        return any(self.holders.get(land) in team for land in self.spaceports)

    def has_station(self, nation: int) -> bool:
        """A station counts only if `nation`'s team also has a spaceport."""
        team = self.get_team(nation)
        return any(station.owner in team for station in self.stations) and self.has_spaceport(nation)

    def find_seat(self, nation: int) -> int | None:
        """If several seats share a coalesced nation, returns the seat that played `nation` originally."""
        seats = [
            seat
            for seat, player in enumerate(self.players)
            if player.nation is not None and not player.resigned and self.get_successor(player.nation) == nation
        ]
        return min(seats, key=lambda seat: self.players[seat].nation != nation, default=None)

    def get_successor(self, nation: int) -> int:
        """The nation that `nation` coalesced into, or else `nation`."""
        into = self.nations[nation].coalesced_into
        return nation if into is None else self.get_successor(into)

    def allocate_serial(self) -> int:
        self.serial += 1
        return self.serial

    def log_event(
        self,
        kind: Kind,
        nation: int | None = None,
        other: int | None = None,
        place: int | None = None,
        amount: int = 0,
        detail: str = "",
    ) -> None:
        self.log.append(Event(kind, nation, other, place, amount, detail))


STATE_CODEC = JsonCodec[GameState](GameState)
