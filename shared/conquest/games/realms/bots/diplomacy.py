"""Chooses a bot's offers, answers and gifts."""

from random import Random

from conquest.games.realms.bots.evaluation import Evaluator
from conquest.games.realms.bots.offer_assessment import find_refusal_reason, has_dominant_lead
from conquest.games.realms.definitions.pieces import AllianceConditions, AllianceTribute, RealmTerms
from conquest.games.realms.orders import Parley, RoyalGift
from conquest.games.realms.rules.actions.context import ActionContext
from conquest.games.realms.rules.actions.diplomacy import list_pending_signers
from conquest.games.realms.rules.actions.order_dispatch import is_allowed
from conquest.games.realms.rules.scoring import compute_score
from conquest.games.realms.state import GameState

TRUCE_PHASES = 4
PROPOSAL_PROBABILITY = 0.2
TRIBUTE_COINS = 10
TRIBUTE_FORCE_LEAD = 2
GIFT_BEANS = 30
GIFT_MIN_BEANS = 100


def choose_offer_response(context: ActionContext) -> Parley | None:
    for offer in context.state.offers:
        if context.seat in list_pending_signers(context.state, offer):
            reason = find_refusal_reason(context.state, context.realm_index, offer.terms)
            return Parley(type="refuse" if reason else "sign", terms=offer.terms, reason=reason)
    return None


def choose_proposal(context: ActionContext, evaluator: Evaluator, rng: Random) -> Parley | None:
    """Returns an order that ends an unwanted alliance or, at random, proposes vassalage or an alliance."""
    state, realm_index = context.state, context.realm_index
    adjacent_territories = {
        neighbor for origin in evaluator.own_territories for neighbor in evaluator.adjacency[origin]
    }
    has_no_targets = adjacent_territories.isdisjoint(evaluator.targets) or len(state.list_active_realms()) == 2
    alliances = [
        pact.terms for pact in state.pacts if pact.terms.kind == "alliance" and realm_index in pact.terms.realms
    ]
    unwanted_alliances = [
        pact_terms
        for pact_terms in alliances
        if has_no_targets or has_dominant_lead(state, pact_terms.get_partner(realm_index), realm_index)
    ]
    parleys = [Parley(type="end", terms=pact_terms) for pact_terms in unwanted_alliances]
    if state.phase > 1 and evaluator.phases_left > 2 and rng.random() < PROPOSAL_PROBABILITY:
        owners = {state.lands[territory].owner for territory in adjacent_territories}
        rivals = [
            rival for rival in state.list_active_realms() if rival in owners and state.is_hostile(realm_index, rival)
        ]
        rng.shuffle(rivals)
        terms = [RealmTerms(kind="vassalage", realms=(realm_index, rival)) for rival in rivals]
        terms += [
            RealmTerms(kind="alliance", realms=(realm_index, rival), phases=TRUCE_PHASES, conditions=conditions)
            for rival in rivals
            for conditions in (_choose_conditions(state, realm_index, rival), None)
        ]
        parleys += [
            Parley(type="propose", terms=pact_terms)
            for pact_terms in terms
            if not find_refusal_reason(state, realm_index, pact_terms)
        ]
    return next((parley for parley in parleys if is_allowed(context, parley)), None)


def choose_gift(context: ActionContext) -> RoyalGift | None:
    """Gives spare Beans to a Vassal, or to an ally against a common enemy, that has a lower score."""
    state, realm = context.state, context.realm_index
    if context.realm.treasury.beans < GIFT_MIN_BEANS:
        return None
    friends = [vassal for vassal, overlord in state.get_overlords().items() if overlord == realm]
    friends += [ally for ally, conditions in state.list_conditions(realm) if conditions.common_enemy is not None]
    gifts = (
        RoyalGift(to=friend, beans=GIFT_BEANS)
        for friend in friends
        if compute_score(state, friend) < compute_score(state, realm)
    )
    return next((gift for gift in gifts if is_allowed(context, gift)), None)


def _choose_conditions(state: GameState, realm: int, partner: int) -> AllianceConditions | None:
    """Names the leader as the enemy. The weaker Realm pays tribute, and a weaker proposer guards its land."""
    if state.discovery is None:
        return None
    leader = max(state.list_active_realms(), key=lambda other: compute_score(state, other))
    force_lead = len(state.list_forces(realm)) - len(state.list_forces(partner))
    tribute = AllianceTribute(payer=partner if force_lead > 0 else realm, coins=TRIBUTE_COINS)
    home = state.realms[realm].home
    conditions = AllianceConditions(
        passage_only=force_lead < 0,
        tribute=tribute if abs(force_lead) >= TRIBUTE_FORCE_LEAD else None,
        common_enemy=None if leader in (realm, partner) else leader,
        off_limits=(home,) if force_lead <= 0 and state.lands[home].owner == realm else (),
    )
    return None if conditions == AllianceConditions() else conditions
