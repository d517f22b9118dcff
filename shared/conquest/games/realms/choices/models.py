"""The response models that the order form renders."""

from conquest.core.model import Model
from conquest.games.realms.definitions.pieces import RealmTerms, Resources, Scroll
from conquest.games.realms.orders import AnySealedOrder, Parley, PassCrest
from conquest.games.realms.rules.actions.purchases import PurchaseName


class ForceRoute(Model):
    path: tuple[str, ...]
    riel: int


class ForceChoices(Model):
    """The options of one Force. Fortify, Disband and an Attack on its own territory are always available."""

    borders: tuple[str, ...]
    """The territories that the Force may Attack or Invade."""
    routes: list[ForceRoute]
    """The best route to each territory that the Force can afford to reach."""
    leaders: list[str]


class PurchaseOption(Model):
    name: PurchaseName
    price: Resources
    targets: list[str]
    barred: str | None
    """The reason that the purchase is unavailable, or None."""
    effect: str | None = None
    """What an unknown scroll does, once it has been cast."""


class StrengthForecast(Model):
    strength: int
    """The Strength under the Realm's own orders, with all other Realms idle."""
    sum: str
    """The terms of `strength` as text. Empty if there are none."""
    if_fortified: int
    advice: str
    bordering: list[str]
    """The adjacent Forces, of any Realm."""


class OrderPreview(Model):
    order: AnySealedOrder
    text: str
    doubtful: bool


class PactWarning(Model):
    terms: RealmTerms
    text: str


class RealmsChoices(Model):
    treasury: Resources
    """The balance after the draft, including the collection if the seat holds the Monarch's crest."""
    forces: dict[str, ForceChoices]
    wares: list[PurchaseOption]
    scrolls: tuple[Scroll, ...]
    casts_left: int
    may_give_to: list[int]
    parleys: list[Parley]
    """The allowed diplomatic orders. A listed alliance proposal may also be sent with `phases` and `conditions` set."""
    crests: list[PassCrest]
    forecasts: dict[str, StrengthForecast]
    outlooks: list[OrderPreview]
    """Previews of the submitted orders, followed by those of the draft."""
    unordered: list[str]
    warnings: list[str]
    pact_warnings: list[PactWarning]
    """The pacts that forfeit the game if they are sealed."""
    forfeit_warning: str
    """A warning if the sealed orders and the draft forfeit the game, else empty."""
