"""What a game hides at setup: the effects of the unknown scrolls, and the sites behind the rumours."""

from typing import Literal, get_args

from conquest.core.model import Model
from conquest.games.realms.definitions.pieces import Resources, UnknownSpell

SpellEffect = Literal["bulwark", "quake", "mire", "rally", "bounty", "blight"]
SpecialOrderName = Literal["levy", "sabotage", "portal"]
SiteKind = Literal["nothing", "hoard", "granary", SpecialOrderName]

UNKNOWN_SPELLS: tuple[UnknownSpell, ...] = get_args(UnknownSpell)
SPELL_EFFECTS: tuple[SpellEffect, ...] = get_args(SpellEffect)
SPECIAL_ORDERS: tuple[SpecialOrderName, ...] = get_args(SpecialOrderName)

RALLY_BONUS = 2
BOUNTY_OUTPUT = Resources(coins=10)
SITE_REWARDS: dict[SiteKind, Resources] = {"hoard": Resources(coins=60), "granary": Resources(beans=40, riel=2)}

EFFECT_DESCRIPTIONS: dict[SpellEffect, str] = {
    "bulwark": "counts as two Wards",
    "quake": "counts as two Sunders",
    "mire": "Halts every Force in the territory",
    "rally": f"adds {RALLY_BONUS} to the caster’s side in an entry to the territory",
    "bounty": f"adds {BOUNTY_OUTPUT} to the territory’s output for good",
    "blight": "halves the territory’s Coins and Beans for good",
}
SITE_DESCRIPTIONS: dict[SiteKind, str] = {
    "nothing": "nothing",
    "hoard": f"a hoard of {SITE_REWARDS['hoard']}",
    "granary": f"a granary of {SITE_REWARDS['granary']}",
    **{name: f"the special order {name.title()}" for name in SPECIAL_ORDERS},
}


class SiteFind(Model):
    realm: int
    territory: str
    kind: SiteKind


class DiscoveryState(Model):
    effects: dict[UnknownSpell, SpellEffect]
    """Hidden, except for the keys in `learned`."""
    learned: tuple[UnknownSpell, ...] = ()
    """The unknown scrolls that have been cast. Every cast is public, so all Realms know the same ones."""
    sites: dict[str, SiteKind]
    """What each rumour of the setup holds, by territory. Hidden."""
    rumors: tuple[str, ...]
    """The keys of `sites` that nobody has investigated. Public."""
    finds: tuple[SiteFind, ...] = ()
    """Each is visible only to its Realm."""

    def get_learned_effects(self) -> dict[UnknownSpell, SpellEffect]:
        return {spell: self.effects[spell] for spell in self.learned}

    def list_finds(self, realm: int | None) -> tuple[SiteFind, ...]:
        return tuple(find for find in self.finds if find.realm == realm)

    def copy_visible_to(self, realm: int | None) -> "DiscoveryState":
        """Returns a copy without the data that is hidden from `realm` (None: the public)."""
        return self.copy_with(effects=self.get_learned_effects(), sites={}, finds=self.list_finds(realm))


def describe_effect(effect: SpellEffect) -> str:
    return f"{effect.title()}, which {EFFECT_DESCRIPTIONS[effect]}"
