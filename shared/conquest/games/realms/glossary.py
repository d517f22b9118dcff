"""Static Realms reference data for the site."""

from conquest.core.model import Model
from conquest.games.realms.definitions import discoveries, geography, prices
from conquest.games.realms.definitions.continent import load_continent
from conquest.games.realms.definitions.map_layout import MapLayout, build_map_layout
from conquest.games.realms.definitions.pieces import (
    MAX_ALLIANCE_PHASES,
    MAX_OFF_LIMITS_COUNT,
    MAX_REALM_COUNT,
    MAX_TRIBUTE,
    Resources,
)
from conquest.games.realms.definitions.seasons import SEASONS
from conquest.games.realms.rules.scoring import count_land_to_win


class RealmsEntry(Model):
    name: str
    effect: str
    price: str = ""


class ContinentTerrain(Model):
    name: str
    territory_names: list[str]
    output: Resources


class ContinentSummary(Model):
    territory_count: int
    land_to_win: int
    terrains: list[ContinentTerrain]


class RealmsGlossary(Model):
    seasons: tuple[str, ...]
    names: dict[str, str]
    kinds: dict[str, str]
    outputs: dict[str, Resources]
    land_to_win: dict[int, int]
    """Keyed by the number of Realms."""
    longest_bond: int
    orders: dict[str, RealmsEntry]
    wares: dict[str, RealmsEntry]
    unknown_spells: tuple[str, ...]
    special_orders: tuple[str, ...]
    effects: dict[str, str]
    """Each completes a sentence that starts with the effect's name."""
    sites: dict[str, str]
    max_off_limits_count: int
    max_tribute: int

    def get_map_layout(self, realms: int, map_name: geography.MapName = "wheel") -> MapLayout:
        """Returns the layout for server-side templates. The browser receives the rendered map."""
        return build_map_layout(realms, map_name)

    def describe_continent(self) -> ContinentSummary:
        """A method, not a field, so that the wheel's pages neither load nor embed the continent."""
        names = load_continent().names
        terrains = [
            ContinentTerrain(
                name=name,
                territory_names=[names[territory] for territory in names if territory[0] == kind],
                output=geography.CONTINENT_OUTPUTS[kind],
            )
            for kind, name in geography.CONTINENT_KINDS.items()
        ]
        return ContinentSummary(
            territory_count=len(names), land_to_win=count_land_to_win(len(names)), terrains=terrains
        )


ORDERS = {
    "fortify": RealmsEntry(name="Fortify", effect="Adds 1 Strength where the Force stands."),
    "attack": RealmsEntry(name="Attack", effect="Takes 1 Strength off a bordering territory. The Force stays put."),
    "invade": RealmsEntry(name="Invade", effect="Enters and claims a bordering territory of Strength 0 or less."),
    "support": RealmsEntry(name="Support", effect="Backs another Force’s invasion against rivals who also enter."),
    "move": RealmsEntry(
        name="Move",
        effect="Enters your own land, an ally’s, or land of Strength 0 or less, and claims nothing.",
        price=f"{prices.get_move_price(2)} for each step after the first, up to {prices.MAX_MOVE_STEPS} steps",
    ),
    "pillage": RealmsEntry(
        name="Pillage",
        effect="An Attack where the Force stands. Takes the output once, and ruins it with any Improvement or Gateway.",
    ),
    "investigate": RealmsEntry(name="Investigate", effect="Searches the rumour where the Force stands."),
    "disband": RealmsEntry(
        name="Disband", effect=f"Removes the Force, and adds {prices.DISBAND_REFUND} to next phase’s collection."
    ),
}
PURCHASES: dict[str, RealmsEntry] = {
    "raise": RealmsEntry(
        name="Raise Force",
        effect="A new Force. It adds Strength at once and takes orders next phase.",
        price=f"{prices.get_raise_price(0)} × (your Forces + 1)",
    ),
    "build": RealmsEntry(
        name="Build Stronghold",
        effect="Adds 1 Strength for good. You need one to collect.",
        price=str(prices.STRONGHOLD),
    ),
    "cede": RealmsEntry(
        name="Cede",
        effect="Hands a territory to another Realm before anything moves.",
        price=f"{prices.CESSION_FEE} Coins + twice its Coins and Beans",
    ),
    **{
        str(name): RealmsEntry(
            name=name.title(),
            effect=f"Yields {prices.IMPROVEMENT_OUTPUTS[name]} more from next phase. Public at once.",
            price=str(price),
        )
        for name, price in prices.IMPROVEMENTS.items()
    },
    "ward": RealmsEntry(name="Ward", effect="Adds 1 Strength for a phase.", price=str(prices.SCROLLS["ward"])),
    "sunder": RealmsEntry(
        name="Sunder", effect="Takes 1 Strength off for a phase.", price=str(prices.SCROLLS["sunder"])
    ),
    "halt": RealmsEntry(
        name="Halt",
        effect="Gives any Force a Fortify order, which outranks a Move or Invade.",
        price=str(prices.SCROLLS["halt"]),
    ),
    **{
        str(spell): RealmsEntry(
            name=spell.title(), effect="Unknown until somebody casts it.", price=str(prices.UNKNOWN_SCROLL)
        )
        for spell in discoveries.UNKNOWN_SPELLS
    },
    "levy": RealmsEntry(
        name="Levy", effect="Raises a Force on your own land.", price=f"{prices.LEVY_DISCOUNT} less than Raise Force"
    ),
    "sabotage": RealmsEntry(
        name="Sabotage",
        effect="Counts as a Sunder, but not as a cast, on hostile or unowned land beside one of your Forces.",
        price=str(prices.SABOTAGE),
    ),
    "portal": RealmsEntry(name="Portal", effect="Opens a Gateway on your own land.", price=str(prices.PORTAL)),
}

GLOSSARY = RealmsGlossary(
    seasons=SEASONS,
    names=geography.WHEEL_NAMES,
    kinds=geography.KINDS | {"C": "Crown"},
    outputs=geography.OUTPUTS,
    land_to_win={
        realms: count_land_to_win(len(geography.list_territories(realms))) for realms in range(2, MAX_REALM_COUNT + 1)
    },
    longest_bond=MAX_ALLIANCE_PHASES,
    orders=ORDERS,
    wares=PURCHASES,
    unknown_spells=discoveries.UNKNOWN_SPELLS,
    special_orders=discoveries.SPECIAL_ORDERS,
    effects={str(effect): text for effect, text in discoveries.EFFECT_DESCRIPTIONS.items()},
    sites={str(kind): text for kind, text in discoveries.SITE_DESCRIPTIONS.items()},
    max_off_limits_count=MAX_OFF_LIMITS_COUNT,
    max_tribute=MAX_TRIBUTE,
)
