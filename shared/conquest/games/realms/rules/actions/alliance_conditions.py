"""Validates an alliance's conditions, and the orders that a common enemy forbids. Reads only public state."""

from conquest.core.errors import RequestError
from conquest.games.realms.definitions.pieces import NO_RESOURCES, AllianceConditions, RealmTerms
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.state import GameState


def validate_conditions(context: ActionContext, terms: RealmTerms) -> None:
    conditions = terms.conditions
    if conditions is None:
        return
    if context.state.discovery is None:
        raise RequestError("older_rules", "This game began under rules in which alliances have no conditions.")
    if terms.kind != "alliance":
        raise RequestError("invalid_conditions", "Only an alliance has conditions.")
    if conditions == AllianceConditions():
        raise RequestError("invalid_conditions", "Set at least one condition, or omit conditions.")
    if conditions.tribute and conditions.tribute.payer not in terms.realms:
        raise RequestError("invalid_conditions", "The tribute’s payer must be one of the two allies.")
    if conditions.tribute and conditions.tribute.amount == NO_RESOURCES:
        raise RequestError("invalid_conditions", "A tribute needs at least one Coin or Bean.")
    if conditions.common_enemy in terms.realms:
        raise RequestError("invalid_conditions", "The common enemy must be a third Realm.")
    if conditions.common_enemy is not None:
        context.require_other_realm(conditions.common_enemy)
    _validate_off_limits(context, conditions.off_limits)


def _validate_off_limits(context: ActionContext, territories: tuple[str, ...]) -> None:
    for territory in territories:
        context.require_territory(territory)
    if len(set(territories)) < len(territories):
        raise RequestError("invalid_conditions", "A territory is listed twice in off_limits.")


def find_enemy_conflict(state: GameState, terms: RealmTerms) -> str | None:
    """Returns why a common enemy, of `terms` or of another alliance, forbids `terms` next phase, or None."""
    next_phase = state.phase + 1
    first, second = terms.realms
    if second in state.find_common_enemies(first, next_phase) or first in state.find_common_enemies(second, next_phase):
        return "An alliance names one of you as its common enemy, so its members make no pact with that Realm."
    enemy = terms.conditions.common_enemy if terms.conditions else None
    if enemy is None:
        return None
    if not state.realms[enemy].is_playing:
        return "The common enemy has left the game."
    active_terms = (pact.terms for pact in state.pacts if pact.is_active_in(next_phase))
    if any(other.is_between(first, enemy) or other.is_between(second, enemy) for other in active_terms):
        return "One of you has a pact with the common enemy."
    return None


def require_not_common_enemy(context: ActionContext, recipient: int) -> None:
    if recipient in context.state.find_common_enemies(context.realm_index):
        raise RequestError("common_enemy", "That Realm is your alliance’s common enemy, so you can give it nothing.")
