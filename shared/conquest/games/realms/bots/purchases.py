"""Chooses a bot's purchases."""

from conquest.games.realms.bots.evaluation import Evaluator
from conquest.games.realms.definitions import prices
from conquest.games.realms.orders import ForceMoves, ForceStrikes, ImproveLand, Muster, Order, SpecialOrder
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.rules.actions.order_dispatch import is_allowed
from conquest.games.realms.rules.actions.purchases import get_next_force_price, is_being_ceded
from conquest.games.realms.rules.actions.special_orders import list_available_orders

IMPROVEMENT_PAYBACK_PHASES = 6
SCROLL_BEAN_RESERVE = 60
PORTAL_MIN_DISTANCE = 2


def choose_purchase(context: ActionContext, evaluator: Evaluator, buys_improvements: bool) -> Order | None:
    """Returns the next useful purchase that the seat's crests allow, or None."""
    if not evaluator.own_territories:
        return None
    if context.has_crest("general") and (
        order := _choose_muster(context, evaluator) or _choose_portal(context, evaluator)
    ):
        return order
    return _choose_improvement(context, evaluator) if buys_improvements and context.has_crest("monarch") else None


def _choose_muster(context: ActionContext, evaluator: Evaluator) -> Order | None:
    state, realm = context.state, context.realm
    mustering = [order.territory for order in realm.orders if isinstance(order, Muster) or order.type == "levy"]
    sites = [site for site in evaluator.own_territories if not is_being_ceded(context, site)]
    if not sites:
        return None
    strongholds = state.count_strongholds(context.realm_index) + realm.count_orders("build")

    def estimate_risk(territory: str) -> float:
        """Returns a positive value if one more Strength could stop an invasion of `territory`, else 0."""
        excess = evaluator.threat_counts[territory] - evaluator.get_strength(territory) - mustering.count(territory)
        return evaluator.territory_values[territory] / excess**2 if excess > 0 else 0

    can_build = realm.treasury.can_afford(prices.STRONGHOLD)
    has_no_forces = not state.count_paid_forces(context.realm_index)
    if can_build and not strongholds and not has_no_forces:
        return Muster(type="build", territory=min(sites, key=evaluator.threat_counts.__getitem__))
    raise_site = max(sites, key=lambda site: _score_raise_site(evaluator, site) + estimate_risk(site) / 20)
    if is_allowed(context, levy := SpecialOrder(type="levy", territory=raise_site)):
        return levy
    if realm.treasury.can_afford(get_next_force_price(state, context.realm_index)):
        return Muster(type="raise", territory=raise_site)
    exposed = max(sites, key=estimate_risk)
    if can_build and estimate_risk(exposed) and (evaluator.phases_left < 3 or (strongholds < 2 and state.phase > 4)):
        return Muster(type="build", territory=exposed)
    return None


def _choose_portal(context: ActionContext, evaluator: Evaluator) -> Order | None:
    """Opens a Gateway where a Force will be far from every target, if a weak target has a Gateway."""
    state = context.state
    if evaluator.phases_left < 2 or "portal" not in list_available_orders(state, context.realm_index):
        return None
    if not any(state.lands[target].gateway and evaluator.get_strength(target) < 2 for target in evaluator.targets):
        return None
    destinations = {
        order.force: order.target
        for order in context.realm.force_orders
        if isinstance(order, ForceMoves | ForceStrikes) and order.type != "attack"
    }
    locations = [destinations.get(force, state.forces[force].at) for force in state.list_forces(context.realm_index)]
    remote = (site for site in locations if evaluator.distances[site] >= PORTAL_MIN_DISTANCE)
    portals = (SpecialOrder(type="portal", territory=site) for site in remote)
    return next((portal for portal in portals if is_allowed(context, portal)), None)


def _score_raise_site(evaluator: Evaluator, territory: str) -> float:
    """Scores `territory` higher when it is near a target, and lower when a new Force there could be destroyed."""
    is_outnumbered = evaluator.threat_counts[territory] > evaluator.get_strength(territory) + 1
    return -evaluator.distances[territory] - 2 * is_outnumbered


def _choose_improvement(context: ActionContext, evaluator: Evaluator) -> Order | None:
    state, treasury = context.state, context.realm.treasury
    unimproved = [
        site
        for site in evaluator.own_territories
        if not state.lands[site].improvement and not evaluator.threat_counts[site]
    ]
    if not unimproved or evaluator.phases_left < IMPROVEMENT_PAYBACK_PHASES:
        return None
    safest = max(unimproved, key=evaluator.distances.__getitem__)
    reserve = SCROLL_BEAN_RESERVE if state.phase > 4 else 0
    if treasury.beans >= prices.IMPROVEMENTS["market"].beans + reserve:
        return ImproveLand(type="market", territory=safest)
    if (
        treasury.can_afford(prices.IMPROVEMENTS["farm"])
        and state.sum_output(context.realm_index).beans < SCROLL_BEAN_RESERVE
    ):
        return ImproveLand(type="farm", territory=safest)
    return None
