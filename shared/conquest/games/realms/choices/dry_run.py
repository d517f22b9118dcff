"""Resolves a copy of the phase with only one Realm's orders, for previews."""

from conquest.engine.dice import SeededDice
from conquest.games.realms.orders import ForceSupports
from conquest.games.realms.rules.actions.order_dispatch import list_unordered_forces
from conquest.games.realms.rules.resolution.context import Resolution
from conquest.games.realms.rules.resolution.step_order import resolve_orders
from conquest.games.realms.state import GameState


def resolve_dry_run(state: GameState, realm: int) -> Resolution:
    known = state.copy_visible_to(realm)
    has_no_orders = len(list_unordered_forces(state, realm)) == len(state.list_forces(realm))
    ordered = {order.force for order in state.realms[realm].force_orders}
    for realm_index in range(len(state.realms)):
        spare = [force for force in state.list_forces(realm_index) if force not in ordered]
        if spare and not (realm_index == realm and has_no_orders):
            # A Force that supports itself is a no-op, and disables its Realm's default Fortify.
            no_op_order = ForceSupports(force=spare[0], leader=spare[0])
            known.update_realm(realm_index, orders=(*known.realms[realm_index].orders, no_op_order))
    return resolve_orders(known, SeededDice(b""))
