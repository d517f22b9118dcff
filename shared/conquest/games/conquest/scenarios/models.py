"""One turn as a JSON document: what `conquest resolve` reads. See docs/scenarios.md."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, JsonValue, StrictBool, model_validator

from conquest.core.model import Model
from conquest.engine.news_inputs import Bonus, Border, DayInputs, Weather
from conquest.engine.scenarios.models import ScenarioDice
from conquest.games.conquest.definitions.economy_constants import FIRST_TARIFF, TariffNumber
from conquest.games.conquest.definitions.field_types import NonNegativeInt, ProvinceId
from conquest.games.conquest.definitions.teams import can_split_into_teams, validate_team_count
from conquest.games.conquest.orders import Orders
from conquest.games.conquest.rules.outcome import eliminate_seat
from conquest.games.conquest.scenarios.transcript import ScoredGeneral
from conquest.games.conquest.state import MAX_GENERAL_COUNT, GameState, General, Province

MAX_PROVINCE_COUNT = 2_000
MAX_BORDER_COUNT = 20_000
MAX_SOLDIER_COUNT = 250_000
"""The total on the board. Each round kills at least one soldier, so this bounds a turn's work."""
MAX_TURN_NUMBER = 1_000_000
MAX_BONUS_DAYS = 100
"""More than the number of days for which a win is stored."""

Turn = Annotated[int, Field(strict=True, ge=1, le=MAX_TURN_NUMBER)]
BonusDayCount = Annotated[int, Field(strict=True, ge=1, le=MAX_BONUS_DAYS)]
Borders = Annotated[tuple[Border, ...], Field(max_length=MAX_BORDER_COUNT)]


class Scenario(Model):
    turn: Turn = 1
    initiative: NonNegativeInt = 0
    classic: StrictBool = False
    tariff: TariffNumber = FIRST_TARIFF
    team_count: Annotated[int, BeforeValidator(validate_team_count)] = 0
    borders: Borders = ()
    sea_lanes: Borders = ()
    generals: Annotated[list[ScoredGeneral], Field(min_length=1, max_length=MAX_GENERAL_COUNT)]
    provinces: Annotated[dict[ProvinceId, Province], Field(max_length=MAX_PROVINCE_COUNT)] = Field(default_factory=dict)
    resigned: dict[int, list[str]] = Field(default_factory=dict)
    weather: Weather = Field(default_factory=Weather)
    bonuses: dict[int, list[Bonus]] = Field(default_factory=dict)
    """A bonus that is listed twice counts once."""
    bonus_days: dict[int, dict[Bonus, BonusDayCount]] = Field(default_factory=dict)
    """The number of days to pay for a bonus in `bonuses`. The default is 1."""
    orders: dict[int, Orders] = Field(default_factory=dict)
    dice: ScenarioDice = Field(default_factory=ScenarioDice)
    last_turn: Turn | None = None
    """The turn after which the war is scored. Only bots read it."""
    winner: NonNegativeInt | None = None
    ledger: list[JsonValue] = Field(default_factory=list)
    """Ignored, like `winner`, so that a result can be edited into the next scenario."""

    def to_state(self) -> GameState:
        """The state shares its provinces with the scenario. Like any state, it must be copied before a change."""
        state = GameState(
            [
                General(general.capital, general.money, general.energy, _normalize_seats(general.probes))
                for general in self.generals
            ],
            {id_: _normalize_province(province) for id_, province in self.provinces.items()},
            self.borders,
            self.sea_lanes,
            self.turn,
            self.initiative,
            self.classic,
            resigned=self.resigned,
            tariff=self.tariff,
            team_count=self.team_count,
        )
        for seat in set(range(len(self.generals))) - set(state.get_living_seats()):
            state = state.copy()
            eliminate_seat(state, seat)
        return state

    def to_day(self) -> DayInputs:
        bonuses = {
            seat: [bonus for bonus in dict.fromkeys(listed) for _ in range(self.bonus_days.get(seat, {}).get(bonus, 1))]
            for seat, listed in self.bonuses.items()
        }
        return DayInputs(weather=self.weather, bonuses=bonuses)

    @model_validator(mode="after")
    def _validate_references(self) -> Self:
        for field, ids in self._list_province_references():
            if unknown := set(ids).difference(self.provinces):
                raise ValueError(f"{field}: there is no province called {min(unknown)}")
        seat_count = len(self.generals)
        for field, seats in self._list_seat_references():
            for seat in seats:
                if not 0 <= seat < seat_count:
                    raise ValueError(f"{field}: there is no seat {seat}")
        return self

    @model_validator(mode="after")
    def _validate_consistency(self) -> Self:
        for field, pairs in (("borders", self.borders), ("sea_lanes", self.sea_lanes)):
            if loops := [a for a, b in pairs if a == b]:
                raise ValueError(f"{field}: {loops[0]} cannot border itself")
        for seat, day_counts in self.bonus_days.items():
            if unlisted := day_counts.keys() - self.bonuses.get(seat, ()):
                raise ValueError(f"bonus_days.{seat}: {min(unlisted)} is not in bonuses.{seat}")
        for seat, province_ids in self.resigned.items():
            if any(province.owner == seat for province in self.provinces.values()):
                raise ValueError(f"resigned.{seat}: a general who has resigned holds no province")
            if any(self.provinces[id_].owner is not None for id_ in province_ids):
                raise ValueError(f"resigned.{seat}: the provinces that a general leaves are neutral")
        if sum([province.soldiers for province in self.provinces.values()]) > MAX_SOLDIER_COUNT:
            raise ValueError(f"provinces: the units hold more than the limit of {MAX_SOLDIER_COUNT:,} soldiers in all")
        return self

    @model_validator(mode="after")
    def _validate_teams(self) -> Self:
        if not can_split_into_teams(len(self.generals), self.team_count):
            raise ValueError(
                f"team_count: {len(self.generals)} generals do not make {self.team_count} equal teams of two or more"
            )
        return self

    def _list_province_references(self) -> Iterator[tuple[str, Iterable[str]]]:
        yield "borders", chain.from_iterable(self.borders)
        yield "sea_lanes", chain.from_iterable(self.sea_lanes)
        yield "weather.heat", self.weather.heat
        for index, event in enumerate(self.weather.local):
            yield f"weather.local.{index}.province", [event.province]
        for seat, general in enumerate(self.generals):
            if general.capital is not None:
                yield f"generals.{seat}.capital", [general.capital]
        for seat, province_ids in self.resigned.items():
            yield f"resigned.{seat}", province_ids

    def _list_seat_references(self) -> Iterator[tuple[str, Iterable[int]]]:
        yield "initiative", [self.initiative]
        yield "bonus_days", self.bonus_days
        yield from (("orders", self.orders), ("bonuses", self.bonuses), ("resigned", self.resigned))
        for seat, general in enumerate(self.generals):
            if general.probes:
                yield f"generals.{seat}.probes", general.probes
        seat_count = len(self.generals)
        for id_, province in self.provinces.items():
            if province.owner and province.owner >= seat_count:
                yield f"provinces.{id_}.owner", [province.owner]
            if province.influence:
                yield f"provinces.{id_}.influence", province.influence
            if province.plots:
                yield f"provinces.{id_}.plots", province.plots


def _normalize_province(province: Province) -> Province:
    """Removes zero counts, and sorts and deduplicates seat lists, as the rules require."""
    if all(province.units.values()) and all(province.assets.values()) and not (province.influence or province.plots):
        return province
    units = {unit: count for unit, count in province.units.items() if count}
    assets = {asset: count for asset, count in province.assets.items() if count}
    influence, plots = _normalize_seats(province.influence), _normalize_seats(province.plots)
    return Province(province.owner, province.money, province.energy, units, assets, influence, plots)


def _normalize_seats(seats: tuple[int, ...]) -> tuple[int, ...]:
    return seats and tuple(sorted(set(seats)))
