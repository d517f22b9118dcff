"""The special orders that a Realm learns by investigating a site."""

from conquest.core.errors import RequestError
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.discoveries import SPECIAL_ORDERS, SpecialOrderName
from conquest.games.realms.definitions.pieces import Resources
from conquest.games.realms.orders import SpecialOrder
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState

TARGET_RULES: dict[SpecialOrderName, str] = {
    "levy": "A Levy is raised on your own land.",
    "sabotage": "Sabotage needs hostile or unowned land that is not off limits, and a bordering Force of yours "
    "that has more than passage.",
    "portal": "A Portal is opened on your own land, where there is no Gateway.",
}


def list_known_orders(state: GameState, realm: int) -> list[SpecialOrderName]:
    kinds = {find.kind for find in state.discovery.list_finds(realm)} if state.discovery else set()
    return [name for name in SPECIAL_ORDERS if name in kinds]


def list_available_orders(state: GameState, realm: int) -> list[SpecialOrderName]:
    """Returns the special orders that `realm` knows and has not given this phase."""
    return [name for name in list_known_orders(state, realm) if not state.realms[realm].count_orders(name)]


def get_special_order_price(state: GameState, realm: int, name: SpecialOrderName) -> Resources:
    if name == "levy":
        return prices.get_raise_price(state.count_paid_forces(realm)) - prices.LEVY_DISCOUNT
    return prices.SABOTAGE if name == "sabotage" else prices.PORTAL


def list_special_order_targets(state: GameState, realm: int, name: SpecialOrderName) -> list[str]:
    if name != "sabotage":
        return [site for site in state.list_territories(realm) if name == "levy" or not state.lands[site].gateway]
    adjacency = state.get_adjacency()
    forces = (force for force in state.list_forces(realm) if not state.has_passage_only(force))
    in_reach = {territory for force in forces for territory in adjacency[state.forces[force].at]}
    in_reach -= state.find_off_limits(realm)
    return [
        territory
        for territory, land in state.lands.items()
        if territory in in_reach and (land.owner is None or state.is_hostile(realm, land.owner))
    ]


def give_special_order(context: ActionContext, order: SpecialOrder) -> None:
    state, realm_index = context.state, context.realm_index
    if order.type not in list_known_orders(state, realm_index):
        raise RequestError("unknown_order", "Your Realm has not found that special order.")
    context.require_crest("general")
    context.require_territory(order.territory)
    if context.realm.count_orders(order.type):
        raise RequestError("special_order_used", f"A Realm gives {order.type.title()} at most once a phase.")
    if order.territory not in list_special_order_targets(state, realm_index, order.type):
        raise RequestError("invalid_target", TARGET_RULES[order.type])
    context.pay_price(get_special_order_price(state, realm_index, order.type))
    context.seal_order(order)
