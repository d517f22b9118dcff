"""The map graphs: the wheel, with one sector of seven territories per Realm, and the continent of the Hundred Realms.

A territory id is its kind and a number. Numbers are below 10 on the wheel and above 100 on the continent, so an id
identifies a name without the map. Both maps have the Crown.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Literal

from pydantic import Field

from conquest.games.realms.definitions.continent import MIN_CONTINENT_REALM_COUNT, load_continent
from conquest.games.realms.definitions.pieces import MAX_REALM_COUNT, Resources

MapName = Literal["wheel", "hundred-realms"]
MapField = Annotated[MapName, Field(exclude_if=lambda map_name: map_name == "wheel")]
"""Omitted from JSON for the wheel, so that its stored states and records do not depend on the release."""

CROWN = "Crown"
KINDS = {"H": "Home", "L": "Left", "R": "Right", "G": "Gate", "F": "Field", "M": "March", "V": "Vale"}
OUTPUTS = {
    "H": Resources(coins=20, beans=10),
    "L": Resources(coins=10, beans=5),
    "R": Resources(coins=10, beans=5),
    "G": Resources(coins=5, riel=1),
    "F": Resources(coins=20),
    "M": Resources(coins=10, beans=10),
    "V": Resources(coins=25, beans=5),
    "C": Resources(coins=40, beans=20, riel=1),
}
CONTINENT_KINDS = {"V": "Vale", "H": "Town", "F": "Field", "G": "Downs", "L": "Forest", "R": "Highland", "M": "Marsh"}
CONTINENT_OUTPUTS = {
    "V": Resources(coins=25, beans=5),
    "H": Resources(coins=20, beans=10),
    "F": Resources(coins=15),
    "G": Resources(coins=5, beans=5),
    "L": Resources(coins=5, beans=5),
    "R": Resources(coins=5),
    "M": Resources(beans=5),
    "C": OUTPUTS["C"],
}
"""Starting territories and Gateways have the wheel's outputs instead, whatever their kind."""
STARTING_KINDS = "HLR"
INTRA_SECTOR_BORDERS = ("HL", "HR", "RG", "FL", "FH", "FR", "MR", "MG", "MF", "VF", "VM")
NEXT_SECTOR_BORDERS = ("GL", "ML", "MF", "MV", "VV")

SECTOR_NAMES = (
    ("Aldermoot", "Ashholt", "Amber Tor", "Owlgate", "Barleigh", "Adder Fen", "Applevale"),
    ("Brightkeep", "Birchwold", "Black Fell", "Bellgate", "Oatlands", "Bittern", "Bramdale"),
    ("Corvane", "Cobwood", "Cold Crag", "Starport", "Cornmead", "Curlew", "Cloverdell"),
    ("Dunmarrow", "Deerholt", "Drake Tor", "Duskgate", "Ryefold", "Dank Moss", "Dovedale"),
    ("Eastmere", "Elmshaw", "Erne Fell", "Embergate", "Haywick", "Eelmarsh", "Evenvale"),
    ("Falconry", "Foxwood", "Flint Edge", "Frostgate", "Flaxley", "Fogmire", "Ferndale"),
    ("Greyhall", "Gallowood", "Goat Scar", "Moongate", "Goldacre", "Grebe Fen", "Gladvale"),
    ("Highmark", "Hazelhurst", "Hawk Tor", "Hollowgate", "Hopfield", "Heronsey", "Honeydale"),
)
WHEEL_NAMES = {CROWN: "The Crown"} | {
    f"{kind}{sector}": name
    for sector, names in enumerate(SECTOR_NAMES, 1)
    for kind, name in zip(KINDS, names, strict=True)
}

Adjacency = Mapping[str, tuple[str, ...]]


class _TerritoryNames(dict[str, str]):
    """Maps a territory id of either map to its name. Loads the continent on the first key that the wheel lacks."""

    def __missing__(self, territory: str) -> str:
        return load_continent().names[territory]


NAMES: Mapping[str, str] = _TerritoryNames(WHEEL_NAMES)


@dataclass(frozen=True)
class MapSetup:
    """The initial position on one map for one Realm count."""

    outputs: dict[str, Resources]
    """Has an entry for every territory."""
    starts: list[tuple[str, ...]]
    """The territories of each start, home first."""
    gateways: frozenset[str]


def format_territory_name(territory: str) -> str:
    """Returns the name of `territory` for use in the middle of a sentence."""
    return "the Crown" if territory == CROWN else NAMES[territory]


def list_territories(realm_count: int, map_name: MapName = "wheel") -> list[str]:
    if map_name != "wheel":
        return list(load_continent().names)
    return [*(f"{kind}{sector}" for sector in range(1, realm_count + 1) for kind in KINDS), CROWN]


def get_realm_counts(map_name: MapName) -> range:
    return range(2 if map_name == "wheel" else MIN_CONTINENT_REALM_COUNT, MAX_REALM_COUNT + 1)


def build_setup(realm_count: int, map_name: MapName) -> MapSetup:
    if map_name == "wheel":
        sectors = range(1, realm_count + 1)
        return MapSetup(
            {territory: OUTPUTS[territory[0]] for territory in list_territories(realm_count)},
            [tuple(f"{kind}{sector}" for kind in STARTING_KINDS) for sector in sectors],
            frozenset(f"G{sector}" for sector in sectors),
        )
    continent = load_continent()
    setup = continent.setups[realm_count]
    outputs = {territory: CONTINENT_OUTPUTS[territory[0]] for territory in continent.names}
    outputs |= dict.fromkeys(setup.gateways, OUTPUTS["G"])
    for start in setup.starts:
        outputs |= {territory: OUTPUTS[kind] for territory, kind in zip(start, STARTING_KINDS, strict=True)}
    return MapSetup(outputs, setup.starts, frozenset(setup.gateways))


@cache
def build_borders(realm_count: int, map_name: MapName = "wheel") -> frozenset[frozenset[str]]:
    if map_name != "wheel":
        return frozenset(map(frozenset, load_continent().borders))
    pairs = []
    for sector in range(1, realm_count + 1):
        pairs += [(f"{kinds[0]}{sector}", f"{kinds[1]}{sector}") for kinds in INTRA_SECTOR_BORDERS]
        pairs += [(f"{kinds[0]}{sector}", f"{kinds[1]}{sector % realm_count + 1}") for kinds in NEXT_SECTOR_BORDERS]
        pairs.append((f"V{sector}", CROWN))
    return frozenset(map(frozenset, pairs))


@lru_cache(maxsize=64)
def build_adjacency(realm_count: int, gateways: frozenset[str], map_name: MapName = "wheel") -> Adjacency:
    adjacency = {
        territory: set(gateways if territory in gateways else ())
        for territory in list_territories(realm_count, map_name)
    }
    for border in build_borders(realm_count, map_name):
        for territory in border:
            adjacency[territory] |= border
    return {territory: tuple(sorted(others - {territory})) for territory, others in adjacency.items()}
