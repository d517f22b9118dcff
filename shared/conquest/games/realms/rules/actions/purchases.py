"""Special orders, Improvements and scrolls. The price is paid on submission and is never refunded."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from conquest.core.errors import RequestError
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.discoveries import UNKNOWN_SPELLS, SpecialOrderName
from conquest.games.realms.definitions.geography import NAMES
from conquest.games.realms.definitions.pieces import Crest, RealmLand, Resources, Scroll, Spell
from conquest.games.realms.events import LandImproved
from conquest.games.realms.orders import CedeLand, ImproveLand, Muster, UseScroll
from conquest.games.realms.rules.actions import special_orders
from conquest.games.realms.rules.actions.alliance_conditions import require_not_common_enemy
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState

PurchaseName = Literal["raise", "build", "farm", "market", Spell, "cede", SpecialOrderName]


class PurchaseCandidate(NamedTuple):
    name: PurchaseName
    price: Resources
    targets: list[str]
    required_crest: Crest | None = None


def list_purchase_candidates(context: ActionContext) -> Iterator[PurchaseCandidate]:
    state = context.state
    all_territories, own = list(state.lands), state.list_territories(context.realm_index)
    enemies = state.find_common_enemies(context.realm_index)
    muster_targets = [territory for territory, land in state.lands.items() if land.owner not in enemies]
    yield PurchaseCandidate("raise", get_next_force_price(state, context.realm_index), muster_targets, "general")
    yield PurchaseCandidate("build", prices.STRONGHOLD, muster_targets, "general")
    for improvement, price in prices.IMPROVEMENTS.items():
        yield PurchaseCandidate(improvement, price, [site for site in own if not state.lands[site].improvement])
    for name in special_orders.list_available_orders(state, context.realm_index):
        price = special_orders.get_special_order_price(state, context.realm_index, name)
        targets = special_orders.list_special_order_targets(state, context.realm_index, name)
        yield PurchaseCandidate(name, price, targets, "general")
    for spell in list_spells(state):
        targets = list(state.forces) if spell == "halt" else all_territories
        yield PurchaseCandidate(spell, prices.get_scroll_price(spell), targets)
    for territory in own:
        if not is_being_ceded(context, territory):
            yield PurchaseCandidate("cede", prices.get_cession_price(state.lands[territory]), [territory], "monarch")


def list_spells(state: GameState) -> list[Spell]:
    return [*prices.SCROLLS, *(UNKNOWN_SPELLS if state.discovery else ())]


def get_next_force_price(state: GameState, realm: int) -> Resources:
    return prices.get_raise_price(state.count_paid_forces(realm))


def is_being_ceded(context: ActionContext, territory: str) -> bool:
    return any(isinstance(order, CedeLand) and order.territory == territory for order in context.realm.orders)


def order_muster(context: ActionContext, order: Muster) -> None:
    context.require_crest("general")
    if (owner := context.require_territory(order.territory).owner) is not None:
        require_not_common_enemy(context, owner)
    context.pay_price(
        get_next_force_price(context.state, context.realm_index) if order.type == "raise" else prices.STRONGHOLD
    )
    context.seal_order(order)


def order_cession(context: ActionContext, order: CedeLand) -> None:
    context.require_crest("monarch")
    land = _require_own_land(context, order.territory)
    context.require_other_realm(order.to)
    require_not_common_enemy(context, order.to)
    if is_being_ceded(context, order.territory):
        raise RequestError("already_ceded", f"{NAMES[order.territory]} is already being ceded this phase.")
    context.pay_price(prices.get_cession_price(land))
    context.seal_order(order)


def improve_land(context: ActionContext, order: ImproveLand) -> None:
    land = _require_own_land(context, order.territory)
    if land.improvement:
        raise RequestError("already_improved", f"{NAMES[order.territory]} already has a {land.improvement.title()}.")
    context.pay_price(prices.IMPROVEMENTS[order.type])
    output = land.output + prices.IMPROVEMENT_OUTPUTS[order.type]
    context.state.update_land(order.territory, improvement=order.type, output=output)
    context.events.append(LandImproved(realm=context.realm_index, territory=order.territory, improvement=order.type))


def inscribe_scroll(context: ActionContext, scroll: Scroll) -> None:
    if scroll.spell not in list_spells(context.state):
        raise RequestError("older_rules", "This game began under rules with only Ward, Sunder and Halt.")
    if scroll.spell == "halt":
        context.require_force(scroll.target)
    else:
        context.require_territory(scroll.target)
    context.pay_price(prices.get_scroll_price(scroll.spell))
    context.state.update_realm(context.realm_index, scrolls=(*context.realm.scrolls, scroll))


def cast_scroll(context: ActionContext, order: UseScroll) -> None:
    scrolls = list(context.realm.scrolls)
    if order.scroll not in scrolls:
        raise RequestError("no_such_scroll", "You hold no such scroll. Its target is fixed when it is bought.")
    if context.realm.count_orders("cast") >= prices.MAX_CASTS_PER_PHASE:
        raise RequestError("too_many_casts", f"A Realm casts at most {prices.MAX_CASTS_PER_PHASE} scrolls a phase.")
    scrolls.remove(order.scroll)
    context.state.update_realm(context.realm_index, scrolls=tuple(scrolls))
    context.seal_order(order)


def _require_own_land(context: ActionContext, territory: str) -> RealmLand:
    land = context.require_territory(territory)
    if land.owner != context.realm_index:
        raise RequestError("not_your_land", f"{NAMES[territory]} is not yours.")
    return land
