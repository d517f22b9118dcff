"""Deals the unknown scrolls' effects and the hidden sites."""

from collections.abc import Iterator
from itertools import cycle, islice

from conquest.engine.dice import Dice, shuffle_items
from conquest.engine.graph import compute_distances
from conquest.games.realms.definitions.discoveries import (
    SPECIAL_ORDERS,
    SPELL_EFFECTS,
    UNKNOWN_SPELLS,
    DiscoveryState,
    SiteKind,
)
from conquest.games.realms.state import GameState

MIN_RUMORS_PER_REALM = 3
TERRITORIES_PER_RUMOR = 5
CANDIDATES_PER_RUMOR = 3


def deal_discoveries(state: GameState, dice: Dice) -> DiscoveryState:
    """`dice` must derive from the sealed seed. Each Realm gets the same number of rumours near its Home."""
    effects = dict(zip(UNKNOWN_SPELLS, shuffle_items(SPELL_EFFECTS, dice, "scrolls"), strict=True))
    adjacency = state.get_adjacency()
    nearest_first = [list(compute_distances([realm.home], adjacency.__getitem__)) for realm in state.realms]
    decks = [_shuffle_sites(state, dice) for _ in state.realms]
    sites: dict[str, SiteKind] = {}
    for kinds in zip(*decks, strict=True):
        for territories, kind in zip(nearest_first, kinds, strict=True):
            free = [name for name in territories if state.lands[name].owner is None and name not in sites]
            sites[free[dice.pick("sites:territory", min(len(free), CANDIDATES_PER_RUMOR))]] = kind
    # Sorted, because the dealing order would show which Realm's deck each rumour came from.
    return DiscoveryState(effects=effects, sites=dict(sorted(sites.items())), rumors=tuple(sorted(sites)))


def redeal_hidden_discoveries(state: GameState, known: DiscoveryState, dice: Dice) -> DiscoveryState:
    """Fills in what `known`, a result of `DiscoveryState.copy_visible_to`, omits with draws from `dice`."""
    spells = [spell for spell in UNKNOWN_SPELLS if spell not in known.effects]
    effects = shuffle_items(
        (effect for effect in SPELL_EFFECTS if effect not in known.effects.values()), dice, "scrolls"
    )
    sites = dict(zip(known.rumors, _generate_sites(state, dice), strict=False))
    return known.copy_with(
        effects=known.effects | dict(zip(spells, effects, strict=False)),
        sites=sites | {find.territory: find.kind for find in known.finds},
    )


def _generate_sites(state: GameState, dice: Dice) -> Iterator[SiteKind]:
    while True:
        yield from _shuffle_sites(state, dice)


def _shuffle_sites(state: GameState, dice: Dice) -> list[SiteKind]:
    """Returns one Realm's sites: a special order, a reward and nothing, repeated on a large map."""
    count = max(MIN_RUMORS_PER_REALM, len(state.lands) // (TERRITORIES_PER_RUMOR * len(state.realms)))
    groups: tuple[tuple[SiteKind, ...], ...] = (SPECIAL_ORDERS, ("hoard", "granary"), ("nothing",))
    kinds = [group[dice.pick("sites:kind", len(group))] for group in islice(cycle(groups), count)]
    return shuffle_items(kinds, dice, "sites:order")
