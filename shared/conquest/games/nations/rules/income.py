"""Calculates a section's itemized income."""

from collections import Counter
from collections.abc import Iterator

from conquest.engine.narration.text import format_count
from conquest.games.nations.definitions import income_brackets
from conquest.games.nations.definitions.costs import OCCUPATION, ceil_divide
from conquest.games.nations.definitions.income_brackets import Bracket
from conquest.games.nations.definitions.scenarios import TURNS_PER_ANTI_BONUS
from conquest.games.nations.definitions.state_models import AccountLine
from conquest.games.nations.rules.sections import find_sections
from conquest.games.nations.state import GameState

BORDER_PERCENT = 30
CUT_OFF_DIVISOR = OTHERS_BORDER_DIVISOR = 10
SPACEPORT_INCOME, ALIEN_SPACEPORT_INCOME = 2, 4
SHIP_DIVISOR = 8
ALIEN_SHIP_DIVISORS = {1: 5, 2: 4, None: 5}


def list_main_income(state: GameState, nation: int, section: set[int]) -> list[AccountLine]:
    lands = section - state.nations[nation].gifted
    if nation == state.aliens:
        return _drop_zero_bonuses([_build_base_entry(state, nation, lands), *_iter_alien_bonuses(state, lands)])
    return _drop_zero_bonuses(
        [
            _build_base_entry(state, nation, lands),
            *_iter_border_income(state, nation, lands),
            *_iter_bonuses(state, nation, lands),
        ]
    )


def list_cut_off_income(state: GameState, nation: int, section: set[int]) -> list[AccountLine]:
    lands = section - state.nations[nation].gifted
    if section & state.map.moon:
        return [AccountLine(format_count(len(lands), "lunar territory"), len(lands))]
    divisor = get_income_bracket(state, nation).divisor or CUT_OFF_DIVISOR
    return _drop_zero_bonuses([_build_divided_entry(len(lands), divisor), *_iter_border_income(state, nation, lands)])


def compute_stored_potential(state: GameState, nation: int, section: set[int]) -> int:
    """Excludes foothold bonuses, which depend on the main section at the time of reunion."""
    if section & state.map.moon:
        return len(section)
    divisor = get_income_bracket(state, nation).divisor
    return len(section) // divisor + sum_entries(list(_iter_border_income(state, nation, section))) if divisor else 0


def compute_income(state: GameState, nation: int) -> int:
    """What its main section would earn now, or its share of its alliance's."""
    main_section = find_sections(state, nation)[0]
    return ceil_divide(sum_entries(list_main_income(state, nation, main_section)), len(state.get_team(nation)))


def compute_anti_bonus(state: GameState, nation: int, turns_free: int) -> int:
    if nation == state.aliens:
        return 0
    if state.options.printed_anti_bonus:
        return turns_free - 1
    return 0 if state.phase == 3 else (turns_free - 1) // TURNS_PER_ANTI_BONUS


def get_income_bracket(state: GameState, nation: int) -> Bracket:
    table: tuple[Bracket, ...]
    if nation == state.aliens:
        table = income_brackets.ALIEN
    else:
        table = income_brackets.EARTH if state.phase == 1 else income_brackets.SPACE_AGE
    team_lands = state.get_lands(*state.get_team(nation))
    return income_brackets.find_bracket(table, _count_income_lands(state, nation, team_lands))


def get_footholds(state: GameState, nation: int, lands: set[int]) -> set[str]:
    continents = {state.map[land].continent for land in lands & state.map.earth}
    return continents - state.get_homes(nation)


def get_border_percent(nation_count: int) -> int:
    """The percentage is higher for a nation formed by coalescing."""
    return BORDER_PERCENT if nation_count == 1 else 40 + (nation_count - 1) // 2 * 10


def sum_entries(entries: list[AccountLine]) -> int:
    return sum(entry.amount for entry in entries)


def _count_income_lands(state: GameState, nation: int, lands: set[int]) -> int:
    station_count = sum(station.owner == nation for station in state.stations) if nation == state.aliens else 0
    return len((lands & state.map.earth) - state.nations[nation].gifted) + station_count


def _build_base_entry(state: GameState, nation: int, lands: set[int]) -> AccountLine:
    bracket, size = get_income_bracket(state, nation), _count_income_lands(state, nation, lands)
    if bracket.divisor:
        return _build_divided_entry(size, bracket.divisor)
    return AccountLine(f"An empire of {state.count_earth_lands(*state.get_team(nation))} territories", bracket.flat)


def _build_divided_entry(size: int, divisor: int) -> AccountLine:
    return AccountLine(f"{format_count(size, 'territory')} ÷ {divisor}", ceil_divide(size, divisor))


def _iter_border_income(state: GameState, nation: int, lands: set[int]) -> Iterator[AccountLine]:
    """Only a border that lies wholly within `lands` pays."""
    sizes = Counter(state.borders.values())
    held_counts = Counter(state.borders[land] for land in lands if land in state.borders)
    owners = sorted(owner for owner in held_counts if held_counts[owner] == sizes[owner])
    team = state.get_team(nation)
    team_owners = [owner for owner in owners if owner in team]
    team_income = sum(sizes[owner] * get_border_percent(state.nations[owner].made_of) for owner in team_owners) // 100
    yield AccountLine(f"Your whole border of {sum(sizes[owner] for owner in team_owners)}", team_income)
    for owner in owners:
        if owner not in team:
            amount = len(lands & state.map.earth) // OTHERS_BORDER_DIVISOR
            yield AccountLine(f"The whole border of the {state.get_name(owner)}", amount)


def _iter_bonuses(state: GameState, nation: int, lands: set[int]) -> Iterator[AccountLine]:
    team = state.get_team(nation)
    yield AccountLine("A shore", int(any(state.map[land].shore for land in lands)))
    yield _build_count_entry(_count_ports(state, lands), "port")
    yield _build_count_entry(len(get_footholds(state, nation, lands)), "foreign foothold")
    yield _build_count_entry(
        sum(state.forts.get(land, 0) for land in lands.intersection(state.capitals)), "capital fort"
    )
    yield _build_count_entry(len(lands & state.spaceports), "spaceport", SPACEPORT_INCOME)
    yield _build_count_entry(len(lands & state.map.moon), "lunar territory")
    for ship in state.ships:
        if ship.owner in team:
            yield AccountLine(f"A ship of {ship.hit_points} HP", ceil_divide(ship.hit_points, SHIP_DIVISOR))
    yield from _iter_continent_bonuses(state, nation, lands)


def _iter_alien_bonuses(state: GameState, lands: set[int]) -> Iterator[AccountLine]:
    for ship in state.ships:
        if ship.owner == state.aliens:
            yield AccountLine(
                f"A ship of {ship.hit_points} HP", ceil_divide(ship.hit_points, ALIEN_SHIP_DIVISORS[ship.wave])
            )
    yield _build_count_entry(_count_ports(state, lands), "port")
    yield _build_count_entry(sum(station.owner == state.aliens for station in state.stations), "station")
    yield _build_count_entry(len(lands & state.map.moon), "lunar territory")
    yield _build_count_entry(len(lands & state.spaceports), "spaceport", ALIEN_SPACEPORT_INCOME)
    yield from _iter_continent_bonuses(state, state.aliens, lands)


def _iter_continent_bonuses(state: GameState, nation: int, lands: set[int]) -> Iterator[AccountLine]:
    """A whole continent pays what occupying all its nations would cost."""
    for continent, continent_lands in state.map.continents.items():
        if not continent_lands <= lands:
            continue
        nation_count = sum(
            state.get_origin(other) == continent and state.nations[other].status != "eliminated" and other != nation
            for other in state.order
        )
        if continent in state.get_homes(nation):
            bonus = OCCUPATION.get_price("home") * max(nation_count, 1)
        else:
            bonus = OCCUPATION.get_price("foreign") * nation_count
        yield AccountLine(f"All of {continent}", bonus)


def _count_ports(state: GameState, lands: set[int]) -> int:
    fallout = state.nuclear.fallout
    return sum(
        any(end not in fallout for end in waters) for land in lands if (waters := state.map[land].water_neighbors)
    )


def _build_count_entry(count: int, noun: str, unit_income: int = 1) -> AccountLine:
    return AccountLine(format_count(count, noun), count * unit_income)


def _drop_zero_bonuses(entries: list[AccountLine]) -> list[AccountLine]:
    return [entries[0], *(entry for entry in entries[1:] if entry.amount)]
