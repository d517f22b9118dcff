"""Builds the view of the state for a seat or for the public."""

from conquest.core.model import Model
from conquest.games.realms.definitions.discoveries import SiteFind, SiteKind, SpellEffect
from conquest.games.realms.definitions.geography import MapField
from conquest.games.realms.definitions.pieces import (
    Crest,
    RealmForce,
    RealmLand,
    RealmPact,
    RealmTerms,
    Resources,
    Scroll,
    UnknownSpell,
)
from conquest.games.realms.definitions.seasons import get_season, get_year
from conquest.games.realms.orders import AnySealedOrder
from conquest.games.realms.rules import scoring
from conquest.games.realms.rules.actions.diplomacy import list_pending_signers
from conquest.games.realms.state import GameState, RealmLetter, Victory


class PublicRealmView(Model):
    home: str
    playing: bool
    output: Resources
    strongholds: int
    tribute: int
    """The points received from Vassals."""
    coins: int | None
    """None until the game is over."""


class RealmOfferView(Model):
    terms: RealmTerms
    own_seats_awaited: list[int]
    """Only the viewer's own seats, because the other Realm's crest holder is secret."""


class PrivateRealmView(Model):
    realm: int
    seats: tuple[int, ...]
    crests: dict[Crest, int]
    treasury: Resources
    harvest: Resources | None
    scrolls: tuple[Scroll, ...]
    orders: tuple[AnySealedOrder, ...]
    ordered_by_others: list[str]
    offers: list[RealmOfferView]
    letters: tuple[RealmLetter, ...]


class DiscoveryView(Model):
    effects: dict[UnknownSpell, SpellEffect]
    """Of the scrolls that have been cast. Of all, once the war is over."""
    rumors: tuple[str, ...]
    finds: tuple[SiteFind, ...]
    """The viewer's own. All, once the war is over."""
    sites: dict[str, SiteKind]
    """Empty until the war is over."""


class RealmsView(Model):
    phase: int
    last_phase: int
    season: str
    year: int
    seats_a_realm: int
    land_to_win: int
    realms: list[PublicRealmView]
    lands: dict[str, RealmLand]
    forces: dict[str, RealmForce]
    pacts: list[RealmPact]
    treasure: bool
    victory: Victory | None
    victor: int | None
    own: PrivateRealmView | None
    discovery: DiscoveryView | None = None
    """None in a game that has no unknown scrolls, sites or alliance conditions."""
    map: MapField = "wheel"


def build_view(state: GameState, seat: int | None, *, is_revealed: bool = False) -> RealmsView:
    own = None if seat is None else _build_private_realm(state, seat)
    return RealmsView(
        phase=state.phase,
        last_phase=state.last_phase,
        season=get_season(state.phase),
        year=get_year(state.phase),
        seats_a_realm=state.seats_a_realm,
        land_to_win=scoring.count_land_to_win(len(state.lands)),
        realms=[_build_public_realm(state, realm) for realm in range(len(state.realms))],
        lands=state.lands,
        forces=state.forces,
        pacts=state.pacts,
        treasure=state.treasure,
        victory=state.victory,
        victor=state.victor,
        map=state.map,
        own=own,
        discovery=_build_discovery_view(state, own.realm if own else None, is_revealed),
    )


def _build_discovery_view(state: GameState, realm: int | None, is_revealed: bool) -> DiscoveryView | None:
    if state.discovery is None:
        return None
    known = state.discovery if is_revealed else state.discovery.copy_visible_to(realm)
    return DiscoveryView(effects=known.effects, rumors=known.rumors, finds=known.finds, sites=known.sites)


def _build_public_realm(state: GameState, realm_index: int) -> PublicRealmView:
    realm = state.realms[realm_index]
    return PublicRealmView(
        home=realm.home,
        playing=realm.is_playing,
        output=state.sum_output(realm_index),
        strongholds=state.count_strongholds(realm_index),
        tribute=scoring.compute_tribute(state, realm_index),
        coins=realm.treasury.coins if state.victory else None,
    )


def _build_private_realm(state: GameState, seat: int) -> PrivateRealmView | None:
    realm_index = state.get_realm_index(seat)
    realm = state.realms[realm_index]
    if seat not in realm.seats or not realm.is_playing:
        return None
    offers = [
        RealmOfferView(
            terms=offer.terms,
            own_seats_awaited=[signer for signer in list_pending_signers(state, offer) if signer in realm.seats],
        )
        for offer in state.offers
        if realm_index in offer.terms.realms
    ]
    return PrivateRealmView(
        realm=realm_index,
        seats=realm.seats,
        crests=realm.crests,
        treasury=realm.treasury,
        harvest=realm.harvest,
        scrolls=realm.scrolls,
        orders=realm.orders,
        ordered_by_others=state.list_forces_ordered_by_others(realm_index),
        offers=offers,
        letters=realm.letters,
    )
