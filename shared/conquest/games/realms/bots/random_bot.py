"""Chooses random legal Realms orders."""

from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import RandomBot
from conquest.games.realms.choices.builder import build_choices
from conquest.games.realms.choices.models import ForceChoices, PurchaseOption, RealmsChoices
from conquest.games.realms.definitions.pieces import AllianceConditions, AllianceTribute, Scroll
from conquest.games.realms.orders import (
    CedeLand,
    ForceMoves,
    ForceStays,
    ForceStrikes,
    ForceSupports,
    ImproveLand,
    Muster,
    Order,
    Parley,
    RoyalGift,
    SpecialOrder,
    UseScroll,
)
from conquest.games.realms.rules.actions.order_dispatch import apply_orders, has_pending_actions, is_allowed
from conquest.games.realms.state import GameState


def choose_random_orders(state: GameState, seat: int, day: DayInputs, rng: Random) -> list[Order]:
    """Returns one non-Force order, or orders for several Forces. Returns [] if the seat has no pending action."""
    if not has_pending_actions(state, seat):
        return []
    choices = build_choices(state, seat, [])
    answers = [parley for parley in choices.parleys if parley.type in ("sign", "refuse")]
    if answers and rng.random() < 0.5:
        return [rng.choice(answers)]
    if (other_orders := _list_non_force_orders(choices, rng)) and (not choices.forces or rng.random() < 0.5):
        return [_add_random_conditions(state, seat, rng.choice(other_orders), rng)]
    forces = [force for force in choices.forces if rng.random() < (0.9 if force in choices.unordered else 0.2)]
    # Only the first Force may make a Long Move, so the orders cannot overspend Riel.
    return [_choose_force_order(state, force, choices.forces[force], force == forces[0], rng) for force in forces]


def _add_random_conditions(state: GameState, seat: int, order: Order, rng: Random) -> Order:
    if not isinstance(order, Parley) or order.type != "propose":
        return order
    conditions = AllianceConditions(
        passage_only=rng.random() < 0.5,
        tribute=rng.choice([None, AllianceTribute(payer=rng.choice(order.terms.realms), coins=rng.randint(1, 60))]),
        common_enemy=rng.choice([None, rng.randrange(len(state.realms))]),
        off_limits=tuple(rng.sample(list(state.lands), rng.randrange(4))),
    )
    conditional = order.copy_with(terms=order.terms.copy_with(conditions=conditions))
    return conditional if is_allowed(apply_orders(state, seat, []), conditional) else order


def _choose_force_order(state: GameState, force: str, choices: ForceChoices, may_pay: bool, rng: Random) -> Order:
    routes = [route for route in choices.routes if may_pay or not route.riel]
    orders: list[tuple[Order, int]] = [
        (ForceStrikes(type="invade", force=force, target=rng.choice(choices.borders)), 20),
        (ForceStrikes(type="attack", force=force, target=rng.choice(choices.borders)), 8),
        (ForceStrikes(type="attack", force=force, target=state.forces[force].at), 1),
        (ForceStays(type="fortify", force=force), 2),
        (ForceStays(type="disband", force=force), 1),
    ]
    if state.forces[force].at in state.get_rumors():
        orders.append((ForceStays(type="investigate", force=force), 20))
    if routes:
        orders.append((ForceMoves(force=force, path=rng.choice(routes).path), 6))
    if choices.leaders:
        orders.append((ForceSupports(force=force, leader=rng.choice(choices.leaders)), 6))
    return rng.choices([order for order, _ in orders], [weight for _, weight in orders])[0]


def _list_non_force_orders(choices: RealmsChoices, rng: Random) -> list[Order]:
    wares = {ware.name: ware for ware in choices.wares if ware.targets and not ware.barred}
    if not choices.may_give_to:
        wares.pop("cede", None)
    other_orders = [_build_purchase_order(ware, choices, rng) for ware in wares.values()] + choices.crests
    if choices.casts_left:
        other_orders += [UseScroll(type="cast", scroll=scroll) for scroll in choices.scrolls]
    if choices.may_give_to and choices.treasury.coins:
        other_orders.append(RoyalGift(to=rng.choice(choices.may_give_to), coins=rng.randint(1, choices.treasury.coins)))
    if choices.parleys:
        other_orders.append(rng.choice(choices.parleys))
    return other_orders


def _build_purchase_order(ware: PurchaseOption, choices: RealmsChoices, rng: Random) -> Order:
    target = rng.choice(ware.targets)
    match ware.name:
        case "raise" | "build":
            return Muster(type=ware.name, territory=target)
        case "farm" | "market":
            return ImproveLand(type=ware.name, territory=target)
        case "levy" | "sabotage" | "portal":
            return SpecialOrder(type=ware.name, territory=target)
        case "cede":
            return CedeLand(territory=target, to=rng.choice(choices.may_give_to))
        case _:
            return UseScroll(type="inscribe", scroll=Scroll(spell=ware.name, target=target))


RANDOM_BOT: RandomBot[GameState, list[Order]] = choose_random_orders
