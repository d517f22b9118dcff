"""Builds the choices that a seat can add to its draft orders."""

from collections.abc import Iterator

from conquest.core.errors import RequestError
from conquest.engine.narration.text import format_text, join_with_and, to_plain_text
from conquest.games.realms.choices.dry_run import resolve_dry_run
from conquest.games.realms.choices.forfeits import get_orders_warning, get_pact_warnings
from conquest.games.realms.choices.models import ForceChoices, ForceRoute, PurchaseOption, RealmsChoices
from conquest.games.realms.choices.order_previews import build_order_preview
from conquest.games.realms.choices.strength_forecasts import build_forecast
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.discoveries import describe_effect
from conquest.games.realms.definitions.geography import Adjacency
from conquest.games.realms.orders import Order
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.rules.actions.crests import list_crest_candidates
from conquest.games.realms.rules.actions.diplomacy import list_parley_candidates
from conquest.games.realms.rules.actions.force_orders import can_support, list_orderable_forces
from conquest.games.realms.rules.actions.order_dispatch import apply_orders, is_allowed, list_unordered_forces
from conquest.games.realms.rules.actions.purchases import (
    PurchaseCandidate,
    list_purchase_candidates,
)
from conquest.games.realms.state import GameState


def build_choices(before: GameState, seat: int, draft: list[Order]) -> RealmsChoices:
    context = apply_orders(before, seat, draft)
    state = context.state = context.state.copy_without_resigned()
    realm_index, realm = context.realm_index, context.realm
    dry_run = resolve_dry_run(state, realm_index)
    others = [other for other in state.list_active_realms() if other != realm_index]
    enemies = state.find_common_enemies(realm_index)
    forecasts = {territory: build_forecast(state, realm_index, dry_run, territory) for territory in state.lands}
    defended = {territory for territory, forecast in forecasts.items() if forecast.strength > 0}
    return RealmsChoices(
        treasury=realm.treasury,
        forces={
            force: _build_force_choices(context, dry_run.adjacency, defended, force)
            for force in list_orderable_forces(context)
        },
        wares=[_build_purchase_option(context, candidate) for candidate in list_purchase_candidates(context)],
        scrolls=realm.scrolls,
        casts_left=prices.MAX_CASTS_PER_PHASE - realm.count_orders("cast"),
        may_give_to=[other for other in others if other not in enemies] if context.has_crest("monarch") else [],
        parleys=[parley for parley in list_parley_candidates(context, others) if is_allowed(context, parley)],
        crests=[order for order in list_crest_candidates() if is_allowed(context, order)],
        forecasts=forecasts,
        outlooks=[build_order_preview(state, realm_index, dry_run, order) for order in realm.orders],
        unordered=list_unordered_forces(state, realm_index),
        warnings=list(_list_warnings(context)),
        pact_warnings=list(get_pact_warnings(state, realm_index)),
        forfeit_warning=get_orders_warning(state, realm_index, dry_run),
    )


def _build_force_choices(context: ActionContext, adjacency: Adjacency, defended: set[str], force: str) -> ForceChoices:
    state = context.state
    obstacles = defended.difference(state.list_territories(state.forces[force].realm))
    obstacles |= state.find_off_limits(state.forces[force].realm)
    max_steps = min(prices.MAX_MOVE_STEPS, context.realm.treasury.riel + 1)
    paths = _find_best_paths(adjacency, state.forces[force].at, max_steps, obstacles)
    return ForceChoices(
        borders=adjacency[state.forces[force].at],
        routes=[ForceRoute(path=path, riel=prices.get_move_price(len(path)).riel) for path in paths],
        leaders=[leader for leader in state.forces if can_support(state, adjacency, force, leader)],
    )


def _find_best_paths(adjacency: Adjacency, start: str, max_steps: int, obstacles: set[str]) -> list[tuple[str, ...]]:
    """Returns a path to each reachable territory, minimizing the obstacle count and then the length."""
    best: dict[str, tuple[int, tuple[str, ...]]] = {start: (0, ())}
    for _ in range(max_steps):
        for origin, (obstacle_count, path) in list(best.items()):
            for neighbor in adjacency[origin]:
                longer = (obstacle_count + (neighbor in obstacles), (*path, neighbor))
                if neighbor not in best or longer[0] < best[neighbor][0]:
                    best[neighbor] = longer
    return [path for _, path in best.values() if path]


def _build_purchase_option(context: ActionContext, candidate: PurchaseCandidate) -> PurchaseOption:
    name, price, targets, crest = candidate
    blocked_reason = None
    try:
        if crest:
            context.require_crest(crest)
        context.require_funds(price)
    except RequestError as error:
        blocked_reason = error.reason
    learned = context.state.discovery.get_learned_effects() if context.state.discovery else {}
    description = next((f"{describe_effect(effect)}." for spell, effect in learned.items() if spell == name), None)
    return PurchaseOption(name=name, price=price, targets=targets, barred=blocked_reason, effect=description)


def _list_warnings(context: ActionContext) -> Iterator[str]:
    state, realm_index = context.state, context.realm_index
    idle = list_unordered_forces(state, realm_index)
    if idle and len(idle) < len(state.list_forces(realm_index)):
        forces = join_with_and(force.upper() for force in idle)
        template = "{n:Force|Forces} {forces} will stand idle. Once any Force has an order, the rest do not Fortify."
        yield to_plain_text(format_text(template, n=len(idle), forces=forces))
    if not state.count_strongholds(realm_index) and not context.realm.count_orders("build"):
        yield "You hold no Stronghold, so you collect nothing until you build or capture one."
